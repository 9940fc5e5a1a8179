"""What lamps and displays show. It follows from the table alone, so a restart needs no replay."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal

from tablectl.rules.showing import GameView, Progress, Signal, Signals, Step
from tablectl.rules.wire_hints import Flat, Omissible, Without
from tablectl.table.events import Proposed, SureSighting
from tablectl.table.play import RecentRoll
from tablectl.table.shorthand import bets_to_remake, bets_to_repeat
from tablectl.table.showing.calls import call_code
from tablectl.table.showing.dice_watch import DiceWatch, dice_watch
from tablectl.table.showing.sheet import Sheet, sheet_due
from tablectl.table.showing.signals import for_the_crew, on_the_bonus_board, on_the_layout
from tablectl.table.showing.work import (
    AmendedRoll,
    Due,
    amended_rolls,
    dues,
    steps,
    steps_to_reverse,
)
from tablectl.table.state import (
    NO_FACES,
    Charge,
    DealersEvent,
    KeyedMove,
    Session,
    StandingCount,
    Table,
)
from tablectl.table.throws.observe import Accept

# A display needs none of these from an event. It has `work` in place of the areas.
IN_BRIEF = Without(
    frozenset(
        {"restored", "replayed", "game", "hand", "marks", "areas", "voided_areas", "changed_areas"}
    )
)


class ThrowStage(StrEnum):
    """Where the dice are, from one roll to the next."""

    CENTRE = "centre"
    OUT = "out"
    MOVING = "moving"
    PROPOSED = "proposed"
    UNSURE = "unsure"


@dataclass(frozen=True)
class Conditions:
    """What a display must know that is not in the journal."""

    accept: Accept = Accept.CONFIRM
    simulated: bool = False
    moving: bool = False
    supervised: bool = False
    language: str | None = None


@dataclass(frozen=True)
class NightView:
    """These are of the rolls that stand, since the session opened or six hours passed idle."""

    # This is how often each total has come.
    totals: Mapping[int, int]
    # This is the number of rolls in the longest hand that has ended.
    longest_hand: int


@dataclass(frozen=True, kw_only=True)
class View:
    """All that a display needs. It is the `state` topic, and the `state` in each reply."""

    version: Literal[1] = 1
    # This is the number of the latest event.
    seq: int
    players: tuple[int, ...]
    game: Flat[GameView]
    throw: ThrowStage
    # These two are the oldest throw that has not been answered, and how many there are.
    proposal: Annotated[Proposed | None, IN_BRIEF]
    waiting: int
    # This is the latest roll, no-roll, void, correction, amendment or stop at half, in brief.
    last: Annotated[DealersEvent | None, IN_BRIEF]
    # This is the catalogue's code for `last`'s call. A house's own call has none.
    call_code: Omissible[str | None] = None
    # The dealers have still to act on `last`.
    showing: bool
    # These are the areas that `last` decided, in the dealer's order.
    work: tuple[Step, ...]
    # This was done for a roll that no longer stands, and must be undone.
    reverse: tuple[Step, ...]
    # After an amendment, these are the rolls whose areas now differ.
    amended_rolls: Omissible[tuple[AmendedRoll, ...]] = ()
    # These are each player's totals. After a correction they are the difference, with any refund.
    dues: tuple[Due, ...]
    # This is every sum that is due for `last`, so draw a dealer's screen from it. It is null once
    # the dice go out, or Barbudi's play goes on.
    sheet: Sheet | None
    # These are the commissions on the last 48 bets that have been charged since then.
    charges: tuple[Charge, ...]
    # This is how many bets `remake` would make.
    to_remake: int
    # This is how many bets `same_again` would make.
    to_repeat: int
    # These are the last 12 commands that `undo` could take back, oldest first.
    to_undo: tuple[KeyedMove, ...]
    # This is `last`'s seq, while that is a blank which the crew may still answer.
    open_blank: Omissible[int | None] = None
    # These players tied in the draw. They are given until its next die.
    tied: Omissible[tuple[int, ...]] = ()
    # These are each player's keyed bets that will not work on the next roll.
    off: Mapping[int, tuple[str, ...]]
    # This is each player's die, or 0, in the draw that is under way or has just ended.
    draw: Mapping[int, int]
    # These two are the `seq` that a void would take back, and the last 20 rolls that stand.
    standing: int | None
    recent: tuple[RecentRoll, ...]
    # This has each offered bet that lasts a run of rolls, whether or not anyone has keyed it.
    progress: Mapping[str, Progress]
    night: NightView
    # This is what each player has gained at Barbudi since he last settled up, if anything.
    tabs: Mapping[int, int]
    # These players keep a lower minimum than the layout's.
    kept_minimums: Mapping[int, int]
    # These are the latest session's counts of chips and cash, as they now stand.
    counts: tuple[StandingCount, ...]
    # These are the puck's lamps, the winning areas' and, in Barbudi, the thrower's side.
    lamps: tuple[str, ...]
    # This has every lamp that is not dark.
    signals: Signals
    # These are the ids of the electronic dice that count.
    enrolled: tuple[str, ...]
    session: Session | None
    dice_set: str
    dice_watch: DiceWatch
    rules: str
    currency: str
    accept: Accept
    simulated: bool
    supervised: bool
    # The table is closed, while a supervisor sets it up.
    setting_up: Omissible[bool] = False
    # This is the house's choice, for a screen that has made none of its own.
    language: Omissible[str | None] = None
    # Only a published copy has this, when the view was too large to be sent whole.
    abridged: Omissible[bool] = False


class Viewer:
    """Remembers the latest view, which the loop asks for many times between one event and the next.

    Any thread may use it, because what it remembers is replaced in one step.
    """

    def __init__(self) -> None:
        self._latest: tuple[Table, Conditions, View] | None = None

    def view(self, table: Table, conditions: Conditions) -> View:
        if self._latest:
            known_table, known_conditions, known_view = self._latest
            if known_table is table and known_conditions == conditions:
                return known_view
        new_view = view(table, conditions)
        self._latest = (table, conditions, new_view)
        return new_view


def view(table: Table, conditions: Conditions) -> View:
    to_work_on = table.last if table.showing else None
    return View(
        seq=table.seq,
        players=table.game.seats,
        game=table.game.view(),
        throw=_throw_stage(table, conditions),
        proposal=table.proposal,
        waiting=len(table.waiting),
        last=table.last,
        call_code=call_code(table.house, table.last),
        showing=table.showing,
        work=steps(table.house, table.game, to_work_on),
        reverse=steps_to_reverse(table.house, table.game, to_work_on),
        amended_rolls=amended_rolls(table.house, table.game, to_work_on),
        dues=dues(to_work_on),
        sheet=sheet_due(table),
        charges=table.reminders.charges,
        to_remake=bets_to_remake(table),
        to_repeat=bets_to_repeat(table),
        to_undo=table.reminders.to_undo,
        open_blank=table.open_blank.seq if table.open_blank else None,
        tied=table.tied_in_draw,
        off=table.game.bets_off(table.house),
        draw=table.reminders.draw or table.game.draw,
        standing=table.play.standing,
        recent=table.play.recent,
        progress=table.game.progress(table.house),
        night=NightView(table.night.totals, table.night.longest_hand),
        tabs=table.tabs,
        kept_minimums=table.kept_minimums,
        counts=table.count_sheet.counts,
        lamps=_lit_steadily(table, conditions),
        signals=signals(table, conditions),
        enrolled=table.enrolled,
        session=table.session,
        dice_set=table.dice_set,
        dice_watch=dice_watch(table.tallies.get(table.dice_set, NO_FACES)),
        rules=table.house.name,
        currency=table.house.currency,
        accept=conditions.accept,
        simulated=conditions.simulated,
        supervised=conditions.supervised,
        setting_up=table.setting_up,
        language=conditions.language,
    )


def signals(table: Table, conditions: Conditions) -> Signals:
    """In shadow the lamps stay dark, so that nothing hints at what a sensor read."""
    if conditions.accept is Accept.SHADOW:
        return {}
    moving = conditions.moving
    layout = on_the_layout(table, moving=moving) | on_the_bonus_board(table)
    return layout | for_the_crew(table, moving=moving)


def _lit_steadily(table: Table, conditions: Conditions) -> tuple[str, ...]:
    if conditions.accept is Accept.SHADOW:
        return ()
    layout = on_the_layout(table, moving=conditions.moving)
    return tuple(lamp for lamp, signal in layout.items() if signal in (Signal.POINT, Signal.WIN))


def _throw_stage(table: Table, conditions: Conditions) -> ThrowStage:
    if table.proposal:
        sure = isinstance(table.proposal.sighting, SureSighting)
        return ThrowStage.PROPOSED if sure else ThrowStage.UNSURE
    if conditions.moving:
        return ThrowStage.MOVING
    return ThrowStage.OUT if table.dice_out else ThrowStage.CENTRE
