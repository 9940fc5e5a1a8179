"""A command that says which state its sender saw is refused once that is no longer how things are.

Only a change that bears on the command counts. A dealer who is keying bets must not hold up the
dice, nor the other dealer.
"""

from tablectl.language.message import Message
from tablectl.rules.commands import Draw, GameCommand
from tablectl.rules.refusal import Reason, Refusal
from tablectl.table.commands import (
    AddNote,
    Adjust,
    ChangeDice,
    CloseSession,
    Command,
    Count,
    Hold,
    HousekeepingCommand,
    NoRoll,
    OpenSession,
    OpenSetUp,
    Release,
    Roll,
    SetLimits,
    SettleUp,
    ThrowCommand,
)
from tablectl.table.events import (
    Adjusted,
    Amended,
    AnsweredThrow,
    Corrected,
    CountRecorded,
    DiceChanged,
    Drawn,
    Event,
    JournalRestored,
    LimitsChanged,
    NoRollCalled,
    NoteAdded,
    Played,
    Proposed,
    Rolled,
    RulesChanged,
    SessionClosed,
    SessionOpened,
    SettledUp,
    SlipUndone,
    Voided,
)
from tablectl.table.state import History, Table

MOST_EVENTS_BEHIND = 500
# These mean the same whatever is rolled while a person is typing them.
ApartFromPlay = (
    HousekeepingCommand | AddNote | Adjust | Hold | Release | OpenSetUp | SetLimits | Count
)


def check_not_overtaken(table: Table, history: History, command: Command, seen: int) -> None:
    if not 0 <= table.seq - seen <= MOST_EVENTS_BEHIND:
        raise Refusal(Reason.STALE, Message("refusals.far_behind"))
    for seq in range(seen + 1, table.seq + 1):
        event = history.event(seq)
        if isinstance(command, ApartFromPlay):
            what = _change_of_record(event, command)
        else:
            what = _change_of_play(event) or _change_for(command, event, table)
        if what:
            raise Refusal(Reason.STALE, Message("refusals.overtaken", who=_who(event), what=what))


def _change_of_play(event: Event) -> Message | None:
    """Names the event if it bears on every command of play."""
    what = None
    match event:
        case Rolled(result=roll):
            what = Message("moves.roll", dice=roll.dice)
        case Drawn(result=draw):
            what = Message("moves.draw", die=draw.die)
        case NoRollCalled():
            what = Message("moves.no_roll")
        case Voided():
            what = Message("moves.void")
        case Corrected(result=roll):
            what = Message("moves.correct", dice=roll.dice)
        case Amended():
            what = Message("moves.amend")
        case RulesChanged():
            what = Message("moves.rules")
        case JournalRestored():
            what = Message("moves.restored")
        case _:
            pass
    return what


def _change_for(command: Command, event: Event, table: Table) -> Message | None:
    """Names the event if it bears on this command."""
    what = None
    match event, command:
        case Played(result=result), _ if _is_overtaken_by_move(command, event):
            what = result.describe(table.house.currency)
        case SlipUndone(command=slip), _ if not (
            slip.concerns and isinstance(command, ThrowCommand)
        ):
            what = Message("moves.undo")
        case SettledUp() | Adjusted(), SettleUp():
            what = Message("moves.tabs")
        case Proposed(), Roll(proposal=None) | NoRoll(proposal=None) if event != table.proposal:
            # The answer would dispose of every throw that waits, and was meant for one at most.
            what = Message("moves.reading")
        case _:
            pass
    return what


def _change_of_record(event: Event, command: ApartFromPlay) -> Message | None:
    what = None
    match event, command:
        case RulesChanged(), Adjust():
            what = Message("moves.rules")
        case SessionOpened(), OpenSession() | CloseSession() | ChangeDice():
            what = Message("moves.open_session")
        case SessionClosed(), OpenSession() | CloseSession():
            what = Message("moves.close_session")
        case DiceChanged(), OpenSession() | ChangeDice():
            what = Message("moves.change_dice")
        case Adjusted(adjustments=rows), Adjust(player) if any(
            row.player == player for row in rows
        ):
            what = Message("moves.adjust")
        case LimitsChanged() | RulesChanged(), SetLimits():
            what = Message("moves.rules")
        case CountRecorded(kind=kind), Count() if kind is command.kind:
            what = Message("moves.count")
        case NoteAdded(text=text), AddNote() if text == command.text:
            what = Message("moves.note")
        case _:
            pass
    return what


def _is_overtaken_by_move(command: Command, move: Played) -> bool:
    if move.result.moves_play_on:
        return True
    if isinstance(command, ThrowCommand | Draw):
        return False
    if isinstance(command, GameCommand) and command.concerns:
        return bool(move.result.command().touches & command.touches)
    return True


def _who(event: Event) -> str | Message:
    if event.station:
        return event.station
    if isinstance(event, AnsweredThrow):
        return event.answer.source
    if isinstance(event, Proposed):
        return event.sighting.source
    return Message("common.the_table")
