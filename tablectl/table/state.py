"""The whole table at one moment. A checkpoint in the journal is one of these."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple, Protocol

from tablectl.language.message import Message
from tablectl.rules.commands import GameCommand
from tablectl.rules.game import Game, Unfinished
from tablectl.rules.games import DEFAULT_GAME, GAMES
from tablectl.rules.house import House
from tablectl.rules.wire_hints import Key, Omissible
from tablectl.table.commands import CountKind
from tablectl.table.corrections.undone_bets import UndoneBets
from tablectl.table.events import (
    Amended,
    Corrected,
    Event,
    NoRollCalled,
    Played,
    Proposed,
    ReadingNoted,
    ResumePoints,
    Rolled,
    Voided,
)
from tablectl.table.night import Night
from tablectl.table.play import Play
from tablectl.table.standard_house import standard_house
from tablectl.table.throws.readings import Expected

NO_FACES = (0, 0, 0, 0, 0, 0)
# These events tell the dealers what to do next.
DealersEvent = Rolled | NoRollCalled | Voided | Corrected | Amended | Played


@dataclass(frozen=True)
class Session:
    seq: int
    at: str | None
    crew: tuple[str, ...]
    software: str


@dataclass(frozen=True)
class WorkEvent:
    """An event that gave the dealers work, and the game on either side of it."""

    event: DealersEvent
    before: Game
    after: Game
    # Play has gone on to something new, such as the next round's bets.
    closed: bool = False


class Charge(NamedTuple):
    """The commission on a bet as it is made. It is negative for a refund."""

    seq: int
    player: int
    bet: str
    cents: int


@dataclass(frozen=True)
class KeyedMove:
    """A command that can still be undone."""

    seq: int
    command: GameCommand


@dataclass(frozen=True)
class Reminders:
    """What the dealers must know of recent play, and the game itself forgets."""

    # Unlike the table's `last`, this outlives a no-roll, so that its sums can be called back.
    work_event: Annotated[WorkEvent | None, Key("occasion")] = None
    # These have fallen due since that event.
    charges: tuple[Charge, ...] = ()
    undone_bets: UndoneBets | None = None
    # The draw may be decided, but the crew may still have to mend its last die.
    draw: Mapping[int, int] = field(default_factory=dict)
    to_undo: tuple[KeyedMove, ...] = ()
    # This is the seq of a blank that stood by itself, until play moves on from it.
    unchecked_blank: int | None = None


class StandingCount(NamedTuple):
    # A count that has been mended keeps the seq under which it was first recorded.
    seq: int
    kind: CountKind
    amount: int


@dataclass(frozen=True)
class CountSheet:
    """The counts of the latest session, or of one day at a table that opens none."""

    number: int = 0
    is_a_session: bool = False
    counts: tuple[StandingCount, ...] = ()


@dataclass(frozen=True)
class Table:
    seq: int = 0
    house: House = field(default_factory=standard_house)
    play: Play = field(default_factory=lambda: Play(GAMES[DEFAULT_GAME].opening(())))
    # This is a digest of the game and rules that the config last asked for.
    configured: str = ""
    # The crew has yet to answer these throws. The oldest is first.
    waiting: tuple[Proposed, ...] = ()
    # In shadow, this is the reading that the next keyed roll will score.
    shadowed: ReadingNoted | None = None
    dice_out: bool = False
    # The dice went out, and no roll has come of it yet. A tumble or a no-roll does not end this.
    roll_is_due: bool = False
    last: DealersEvent | None = None
    # The dealers are working on `last` until the dice go out again.
    showing: bool = False
    # The first release's checkpoints have none of these, and are the same table without them.
    reminders: Reminders = field(default_factory=Reminders, compare=False)
    resume_points: Annotated[ResumePoints, Key("marks")] = field(default_factory=dict)
    enrolled: tuple[str, ...] = ()
    session: Session | None = None
    # This is the seq of the event that last said that the journal had been restored.
    restored_at: int = 0
    # The table is closed while a supervisor sets it up.
    setting_up: Omissible[bool] = False
    # The record has these sensors as out of order.
    sensors_down: Omissible[tuple[str, ...]] = ()
    # An earlier release's checkpoints have neither of these, which then count from there on.
    night: Night = field(default_factory=Night, compare=False)
    count_sheet: CountSheet = field(default_factory=CountSheet, compare=False)
    tabs: Mapping[int, int] = field(default_factory=dict)
    # These players keep a lower minimum than the table's.
    kept_minimums: Mapping[int, int] = field(default_factory=dict)
    # Up to this event, bets may have been taken that today's limits would refuse.
    other_limits_until: int = 0
    dice_set: str = ""
    # For each set of dice, this is how often each face has shown.
    tallies: Mapping[str, tuple[int, ...]] = field(default_factory=dict)

    @property
    def game(self) -> Game:
        return self.play.game

    @property
    def work_event(self) -> WorkEvent | None:
        if self.reminders.work_event is None and self.showing and self.last:
            # An old checkpoint kept only the event, and not the bets that were up before it.
            return WorkEvent(self.last, self.game.opening(()), self.game)
        return self.reminders.work_event

    @property
    def proposal(self) -> Proposed | None:
        """The throw that the crew must answer next."""
        return self.waiting[0] if self.waiting else None

    @property
    def open_blank(self) -> Rolled | None:
        """A blank that stood by itself is open to the crew until the next throw is seen."""
        last = self.last
        if isinstance(last, Rolled) and last.seq == self.reminders.unchecked_blank:
            return None if self.waiting else last
        return None

    @property
    def tied_in_draw(self) -> tuple[int, ...]:
        """Those who drew the highest die, from then until the draw's next die."""
        dice = self.reminders.draw
        starts_again = self.game.draw and not any(self.game.draw.values())
        if not (starts_again and dice and all(dice.values())):
            return ()
        return tuple(player for player, die in dice.items() if die == max(dice.values()))

    def unfinished(self) -> dict[Unfinished, Message]:
        """Whatever is at stake, with the most important first."""
        unfinished = self.game.unfinished()
        if self.waiting:
            unfinished[Unfinished.THROW_WAITS] = Message("common.throw_waits")
        return unfinished

    def expected_of_sensors(self) -> Expected:
        return Expected(
            dice=self.game.dice_wanted,
            from_far_end=self.game.thrown_from_far_end,
            some_throws_stand=bool(self.game.unconfirmed_outcomes),
            enrolled=self.enrolled,
            resume_points=self.resume_points,
        )


class History(Protocol):
    """What deciding needs from the journal."""

    def event(self, seq: int) -> Event: ...

    def table_at(self, seq: int) -> Table: ...
