"""Everything that can happen at the table. These types are the journal's format, and MQTT's.

A released field keeps its name and meaning for good. A new field needs a default, so that old
journals still open.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from tablectl.language.wording import Wording
from tablectl.rules.commands import Dice, GameCommand
from tablectl.rules.game import Game, Unfinished
from tablectl.rules.house import House
from tablectl.rules.results import Area, CommandResult, DrawResult, Outcome, Result, RollResult
from tablectl.rules.wire_hints import Flat, Key, Omissible, Private
from tablectl.table.commands import Cause, CountKind
from tablectl.table.play import Play

KEYPAD = "keypad"
# For each sensor, this says how far its reports are on record, so that a restart repeats none.
ResumePoints = Mapping[str, str]


class Acceptance(StrEnum):
    """How a throw came to count."""

    KEYED = "keyed"
    CONFIRMED = "confirmed"
    AUTO = "auto"


class Score(StrEnum):
    """A sensor's reading, against the crew's word."""

    AGREED = "agreed"
    MISREAD = "misread"
    UNSURE = "unsure"
    NO_ROLL = "no_roll"
    LATE = "late"
    NOT_OUT = "not_out"


@dataclass(frozen=True, kw_only=True)
class SureSighting:
    status: Literal["ok"] = "ok"
    source: str
    dice: Dice
    resume_points: Annotated[Private[ResumePoints], Key("marks")]


@dataclass(frozen=True, kw_only=True)
class UnsureSighting:
    status: Literal["unsure"] = "unsure"
    source: str
    # This is kept in the words that the crew was shown.
    reason: str
    wording: Omissible[Wording | None] = None
    guess: Private[Dice]
    resume_points: Annotated[Private[ResumePoints], Key("marks")]


Sighting = SureSighting | UnsureSighting


@dataclass(frozen=True, kw_only=True)
class Answer:
    """Who decided a throw, and which readings that disposed of."""

    source: str
    accepted: Acceptance
    # These are the proposals that no longer wait.
    answers: tuple[int, ...]
    # These two are the `seq` of the reading that a keyed throw answers, and how that reading did.
    reading: Omissible[int | None] = None
    score: Omissible[Score | None] = None
    # It was keyed while every sensor was out of order, so none of them has missed it.
    unwatched: Omissible[bool] = False
    # A reading that stands by itself has no proposal to carry these.
    resume_points: Annotated[Private[Omissible[ResumePoints | None]], Key("marks")] = None


class EvidenceKind(StrEnum):
    PICTURE = "picture"
    FILM = "film"


@dataclass(frozen=True)
class Seal:
    """The SHA-256 of the picture or film that is kept under this `seq`."""

    seq: int
    kind: EvidenceKind
    sha256: str


@dataclass(frozen=True, kw_only=True)
class Stamped:
    """What every event has. These are filled in as it is recorded."""

    seq: int = 0
    # This is the time in UTC. The clock may step, so order events by `seq`. The events of `tablectl
    # play` are not dated.
    at: Omissible[str | None] = None
    # These two say which station sent the command, and whose PIN it had.
    station: Omissible[str | None] = None
    supervisor: Omissible[str | None] = None
    # The table's hardware was simulated, so no real dice were thrown.
    simulated: Omissible[bool] = False
    # These files have been written since the event before. The chain then proves what they hold.
    seals: Omissible[tuple[Seal, ...]] = ()
    # Its money goes on the players' tabs. That of events from before there were tabs does not.
    on_tabs: Omissible[bool] = False
    # Only a published copy has this, when it was too large to be sent whole. Its reasons, and then
    # its longest lists, are cut short.
    abridged: Omissible[bool] = False


@dataclass(frozen=True, kw_only=True)
class Rolled(Stamped):
    """A roll stands."""

    type: Literal["roll"] = "roll"
    result: Flat[RollResult]
    answer: Flat[Answer]
    dice_set: Omissible[str | None] = None
    # Over six hours have passed since the roll before.
    begins_night: Omissible[bool] = False


@dataclass(frozen=True, kw_only=True)
class Drawn(Stamped):
    """One player's die in a draw stands."""

    result: Flat[DrawResult]
    answer: Flat[Answer]


@dataclass(frozen=True, kw_only=True)
class NoRollCalled(Stamped):
    """The crew says that a throw does not count."""

    type: Literal["no_roll"] = "no_roll"
    reason: str
    cause: Omissible[Cause | None] = None
    answer: Flat[Answer]


@dataclass(frozen=True, kw_only=True)
class ReplayedRoll:
    """A roll as it stands once it has been played again, under the seq that it always had."""

    type: Literal["roll"] = "roll"
    seq: int
    result: Flat[RollResult]
    dice_set: Omissible[str | None] = None
    # A round that stands as it was played starts from this, whatever the round before it left.
    game_before: Private[Omissible[Game | None]] = None


@dataclass(frozen=True, kw_only=True)
class ReplayedCommand:
    """A bet or other command as it stands once it has been played again."""

    seq: int
    result: Flat[CommandResult | DrawResult]
    game_before: Private[Omissible[Game | None]] = None


Replayed = ReplayedRoll | ReplayedCommand


@dataclass(frozen=True, kw_only=True)
class Replay:
    """Play goes back to an earlier moment, and these moves stand from there on."""

    # Each roll and command is here as it now stands, under its old `seq`.
    replayed: tuple[Replayed, ...]
    # These two are the `timeline.Position` of that moment.
    back_to: Private[int]
    keeping: Private[Omissible[int | None]] = None
    restored: Private[Play]

    def play_after(self, count: int | None = None) -> Play:
        """How play stands after this many of the moves, or after them all."""
        play = self.restored
        for done, move in enumerate(self.replayed):
            if move.game_before:
                play = replace(play, game=move.game_before)
            if done == count:
                break
            if isinstance(move, ReplayedRoll):
                play = play.after_roll(move.seq, move.result)
            else:
                play = play.after(move.result)
        return play


@dataclass(frozen=True, kw_only=True)
class Played(Stamped):
    """The game has carried out one of its own commands."""

    result: Flat[CommandResult]
    # A supervisor let this bet in after the betting had closed.
    late: Omissible[bool] = False
    # A void or a correction had undone it, and it is made again as it was.
    remade: Omissible[bool] = False
    # A bet that is booked after its round's first throws takes its place ahead of them.
    replay: Private[Omissible[Replay | None]] = None


@dataclass(frozen=True)
class Adjustment:
    """What a player gains, or must give back, because a roll was taken back."""

    player: int
    net: int


@dataclass(frozen=True)
class Undone:
    """A command that followed a voided roll. It is `legal` if it would stand when sent again."""

    seq: int
    command: GameCommand
    # This commission goes back, and is not among the `adjustments`.
    refund: int
    legal: bool


@dataclass(frozen=True, kw_only=True)
class TakenBack:
    """What a void and a correction have in common."""

    reason: str
    cause: Omissible[Cause | None] = None
    # This is the roll's `seq`.
    voids: int
    voided_dice: Dice
    # This is given if a correction makes the roll another player's.
    was_thrown_by: Omissible[int | None] = None
    # The roll was a blank that had stood by itself, and this is the crew's first word on it.
    was_open: Omissible[bool] = False
    voided_areas: Omissible[Mapping[str, Area] | None] = None
    dice_set: Omissible[str | None] = None
    # These are the new roll's results less the old one's. A program that keeps balances adds these,
    # and not a correction's `settlements`.
    adjustments: tuple[Adjustment, ...]
    undone: tuple[Undone, ...]
    # These are the seqs of those among them that had been let in late.
    undone_late: Omissible[tuple[int, ...]] = ()
    # These two are the `timeline.Position` that play goes back to.
    back_to: Private[int]
    keeping: Private[Omissible[int | None]] = None
    restored: Private[Play]


@dataclass(frozen=True, kw_only=True)
class Voided(Stamped):
    """The latest roll no longer stands."""

    type: Literal["void"] = "void"
    taken_back: Flat[TakenBack]


@dataclass(frozen=True, kw_only=True)
class Corrected(Stamped):
    """The latest roll is replaced by another."""

    type: Literal["correct"] = "correct"
    result: Flat[RollResult]
    taken_back: Flat[TakenBack]


@dataclass(frozen=True)
class Difference:
    """How one roll or command comes out differently after an amendment."""

    seq: int
    adjustments: tuple[Adjustment, ...]
    # These are a roll's old and new outcomes. One that is struck out has no new outcome.
    was: Omissible[Outcome | None] = None
    now: Omissible[Outcome | None] = None
    # This command could not have been carried out, and no longer stands.
    dropped: Omissible[GameCommand | None] = None


@dataclass(frozen=True)
class ChangedAreas:
    """One roll's areas before and after an amendment. A roll that is struck out now has none."""

    seq: int
    dice: Dice
    was: Mapping[str, Area]
    now: Mapping[str, Area]


@dataclass(frozen=True, kw_only=True)
class Amended(Stamped):
    """An older roll is replaced or struck out, and all that followed it is played again."""

    type: Literal["amend"] = "amend"
    reason: str
    cause: Omissible[Cause | None] = None
    # This is the roll's `seq`.
    amends: int
    was: Dice
    # There are no dice if the roll is struck out.
    dice: Omissible[Dice | None] = None
    # These two are given if the roll is now another player's.
    thrown_by: Omissible[int | None] = None
    was_thrown_by: Omissible[int | None] = None
    dice_set: Omissible[str | None] = None
    # These are all the money that moves, commissions included.
    adjustments: tuple[Adjustment, ...]
    differences: tuple[Difference, ...]
    changed_areas: Omissible[tuple[ChangedAreas, ...]] = ()
    replay: Flat[Replay]

    @property
    def struck(self) -> tuple[int, ...]:
        """The roll that it struck out, and the blanks of any round that it called off."""
        return tuple(row.seq for row in self.differences if row.was and not row.now)


@dataclass(frozen=True, kw_only=True)
class SlipUndone(Stamped):
    """A command that was keyed by mistake since the last throw no longer stands."""

    type: Literal["undo"] = "undo"
    reason: str
    undoes: int
    command: GameCommand
    # A supervisor allowed this after the betting had closed.
    late: Omissible[bool] = False
    # Nothing has been won or lost since, so these are only commissions.
    adjustments: tuple[Adjustment, ...]
    differences: tuple[Difference, ...]
    replay: Flat[Replay]


@dataclass(frozen=True, kw_only=True)
class NoteAdded(Stamped):
    """A supervisor's note, which may be about one roll."""

    type: Literal["note"] = "note"
    text: str
    roll: Omissible[int | None] = None


@dataclass(frozen=True, kw_only=True)
class Adjusted(Stamped):
    """A supervisor has paid or taken a sum that the rules did not decide."""

    type: Literal["adjust"] = "adjust"
    reason: str
    adjustments: tuple[Adjustment, ...]
    roll: Omissible[int | None] = None


@dataclass(frozen=True, kw_only=True)
class EvidenceHeld(Stamped):
    """A roll's picture and film are to be kept until they are released."""

    type: Literal["hold"] = "hold"
    roll: int
    reason: str


@dataclass(frozen=True, kw_only=True)
class EvidenceReleased(Stamped):
    """A roll's picture and film are held no longer, and will go in their turn."""

    type: Literal["release"] = "release"
    roll: int
    reason: str


@dataclass(frozen=True, kw_only=True)
class EvidenceSealed(Stamped):
    """No other event came within a minute to carry the latest `seals`, so this one does."""

    type: Literal["seal"] = "seal"


@dataclass(frozen=True, kw_only=True)
class SensorFailed(Stamped):
    """A sensor has been out of order for some seconds, and may miss throws."""

    type: Literal["sensor_down"] = "sensor_down"
    sensor: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class SensorRecovered(Stamped):
    """A sensor that was out of order has been working again for some seconds."""

    type: Literal["sensor_up"] = "sensor_up"
    sensor: str


@dataclass(frozen=True, kw_only=True)
class ClockStepped(Stamped):
    """The clock has jumped by these seconds, which are negative if it went back."""

    type: Literal["clock"] = "clock"
    by_s: int


@dataclass(frozen=True, kw_only=True)
class EventLost(Stamped):
    """This number was used by an event that a restored journal lacks, so it is not used again."""

    type: Literal["lost"] = "lost"


@dataclass(frozen=True, kw_only=True)
class JournalRestored(Stamped):
    """The journal was put back to an older copy. What followed that is lost, and no throw waits."""

    type: Literal["restored"] = "restored"
    backup_ends: int


@dataclass(frozen=True, kw_only=True)
class Proposed(Stamped):
    """A sensor's reading waits for the crew: `ok` with `dice`, or `unsure` with a `reason`."""

    type: Literal["proposal"] = "proposal"
    sighting: Flat[Sighting]
    # When too many throws wait, the oldest gives way.
    answers: Omissible[tuple[int, ...]] = ()
    # It could not be put to the crew when it was thrown.
    held: Omissible[bool] = False


@dataclass(frozen=True, kw_only=True)
class ReadingNoted(Stamped):
    """A sensor's reading is on record, but is not put to the crew."""

    type: Literal["reading"] = "reading"
    sighting: Flat[Sighting]
    # The crew had keyed this throw already, as this event.
    roll: Omissible[int | None] = None
    # In shadow there is none, because the next keyed roll will give it. It is `late` for a reading
    # that reached a shadow table late, and `not_out` for one that `serial.only_when_out` passed
    # over.
    score: Omissible[Score | None] = None


@dataclass(frozen=True, kw_only=True)
class DiceSentOut(Stamped):
    """The stickman has pushed the dice to the shooter."""

    type: Literal["dice_out"] = "dice_out"


@dataclass(frozen=True, kw_only=True)
class RulesChanged(Stamped):
    """The game and the house rules that are in force from here on. A journal begins with one."""

    type: Literal["rules"] = "rules"
    game: str
    house: House
    reason: str
    # Each is `no_house_edge:` and the name of a bet.
    warnings: Omissible[tuple[str, ...] | None] = None
    play: Private[Play]
    # This is set when it was the config that asked for the change.
    configured: Private[Omissible[str | None]] = None
    # This is the table's name. Older journals do not have it.
    table: Omissible[str | None] = None


@dataclass(frozen=True, kw_only=True)
class DiceEnrolled(Stamped):
    """The electronic dice that count have changed."""

    type: Literal["enrol"] = "enrol"
    add: tuple[str, ...]
    remove: tuple[str, ...]
    enrolled: tuple[str, ...]
    reason: str


@dataclass(frozen=True, kw_only=True)
class SessionOpened(Stamped):
    """A session begins. It has the hashes of the software and of the rules."""

    type: Literal["open_session"] = "open_session"
    crew: tuple[str, ...]
    dice_set: str
    software: str
    rules_hash: str
    # This is the table's name. Older journals do not have it.
    table: Omissible[str | None] = None


@dataclass(frozen=True, kw_only=True)
class SessionClosed(Stamped):
    """A session ends. Its `warnings` say what was still at stake."""

    type: Literal["close_session"] = "close_session"
    session: int
    reason: str
    warnings: tuple[Unfinished, ...]


@dataclass(frozen=True, kw_only=True)
class DiceChanged(Stamped):
    """Another set of dice is in play."""

    type: Literal["change_dice"] = "change_dice"
    dice_set: str
    was: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class CrewChanged(Stamped):
    """Another crew is dealing, in the same session."""

    type: Literal["change_crew"] = "change_crew"
    crew: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class LimitsChanged(Stamped):
    """These are the limits of the game in play, from here on."""

    type: Literal["limits"] = "limits"
    minimum: int | None
    maximum: int | None
    # These players keep a lower minimum, for as long as they stay seated.
    kept: Mapping[int, int]


@dataclass(frozen=True, kw_only=True)
class CountRecorded(Stamped):
    """Chips or cash have been counted."""

    type: Literal["count"] = "count"
    kind: CountKind
    amount: int
    currency: str
    denominations: Omissible[tuple[tuple[int, int], ...]] = ()
    # Counts with one number here belong together. It is their session's, or else the first one's.
    sheet: int
    # It takes the place of the count that was first recorded under this `seq`.
    mends: Omissible[int | None] = None
    reason: str


class TabPayment(NamedTuple):
    """The payer and the payee are each a player, or 0 for the house."""

    payer: int
    payee: int
    cents: int


@dataclass(frozen=True, kw_only=True)
class SettledUp(Stamped):
    """These payments clear these players' tabs. Nobody gains or loses by them."""

    type: Literal["settle_up"] = "settle_up"
    players: tuple[int, ...]
    payments: tuple[TabPayment, ...]


@dataclass(frozen=True, kw_only=True)
class SoftwareChanged(Stamped):
    """tablectl was upgraded during a session."""

    type: Literal["software"] = "software"
    software: str


@dataclass(frozen=True, kw_only=True)
class SetUpOpened(Stamped):
    """The table is closed for set-up, and no throw is recorded until that ends."""

    type: Literal["open_setup"] = "open_setup"


@dataclass(frozen=True, kw_only=True)
class SettingsChanged(Stamped):
    """The table's files were changed. Each change is a line of English, with no secret in it."""

    type: Literal["settings"] = "settings"
    changes: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class SetUpClosed(Stamped):
    """The table is open again. If no station is named, the page had gone or the service stopped."""

    type: Literal["close_setup"] = "close_setup"


AnsweredThrow = Rolled | Drawn | NoRollCalled
TakingBack = Voided | Corrected
PlayEvent = Rolled | Drawn | Played | Voided | Corrected | Amended | SlipUndone
ThrowEvent = Proposed | ReadingNoted | NoRollCalled | DiceSentOut
HousekeepingEvent = (
    DiceEnrolled | SessionOpened | SessionClosed | DiceChanged | CrewChanged | SoftwareChanged
)
MoneyEvent = LimitsChanged | CountRecorded | SettledUp
SetUpEvent = SetUpOpened | SettingsChanged | SetUpClosed
EvidenceEvent = EvidenceHeld | EvidenceReleased | EvidenceSealed
MachineEvent = SensorFailed | SensorRecovered | ClockStepped
RecordEvent = (
    NoteAdded | Adjusted | EventLost | JournalRestored | SetUpEvent | EvidenceEvent | MachineEvent
)
Event = PlayEvent | ThrowEvent | HousekeepingEvent | MoneyEvent | RecordEvent | RulesChanged


def result_of(event: Event | None) -> Result | None:
    """What the game said of this event, if it had a say."""
    if isinstance(event, Rolled | Drawn | Played | Corrected):
        return event.result
    return None


def dice_of(event: Event | None) -> Dice:
    """The dice that this event made to stand. There are none for most events."""
    if isinstance(event, Drawn):
        return (event.result.die,)
    if isinstance(event, Rolled | Corrected):
        return event.result.dice
    return ()


class ReadingLink(NamedTuple):
    """Which reading belongs to which answer. A throw's picture and film go by the reading."""

    reading: int
    answer: int


def reading_link(event: Event) -> ReadingLink | None:
    """The later of the two events names the earlier. A roll that stood by itself is both."""
    if isinstance(event, ReadingNoted) and event.roll is not None:
        return ReadingLink(event.seq, event.roll)
    if not isinstance(event, AnsweredThrow):
        return None
    match event.answer.accepted:
        case Acceptance.AUTO:
            return ReadingLink(event.seq, event.seq)
        case Acceptance.CONFIRMED:
            return ReadingLink(event.answer.answers[0], event.seq)
        case Acceptance.KEYED:
            reading = event.answer.reading
            return None if reading is None else ReadingLink(reading, event.seq)


def replay_of(event: Event) -> Replay | None:
    return event.replay if isinstance(event, Amended | SlipUndone | Played) else None


def is_late(event: Event) -> bool:
    return isinstance(event, Played) and event.late


def name_of(event: Event) -> str:
    """The event's `type`, as it is published."""
    if isinstance(event, Drawn | Played):
        return event.result.type
    return event.type
