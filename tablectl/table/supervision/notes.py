"""What a supervisor adds to the record by hand: a note, a hold, or a sum that no rule decided."""

from tablectl.language.message import Message
from tablectl.rules.refusal import Reason, Refusal
from tablectl.table.commands import AddNote, Adjust, Hold, Release
from tablectl.table.events import (
    Adjusted,
    Adjustment,
    Corrected,
    EvidenceHeld,
    EvidenceReleased,
    NoRollCalled,
    NoteAdded,
    Rolled,
)
from tablectl.table.state import History, Table


def add_note(table: Table, history: History, command: AddNote) -> NoteAdded:
    _check_is_a_roll(table, history, command.roll)
    return NoteAdded(text=command.text, roll=command.roll)


def adjust(table: Table, history: History, command: Adjust) -> Adjusted:
    """It is no part of play, so no void or amendment undoes it. Another adjustment can."""
    _check_is_a_roll(table, history, command.roll)
    adjustment = Adjustment(command.player, command.net)
    return Adjusted(reason=command.reason, adjustments=(adjustment,), roll=command.roll)


def hold_or_release(
    table: Table, history: History, command: Hold | Release
) -> EvidenceHeld | EvidenceReleased:
    _check_is_a_roll(table, history, command.roll)
    kind = EvidenceHeld if isinstance(command, Hold) else EvidenceReleased
    return kind(roll=command.roll, reason=command.reason)


def _check_is_a_roll(table: Table, history: History, seq: int | None) -> None:
    if seq is None:
        return
    is_recorded = 1 <= seq <= table.seq
    if not (is_recorded and isinstance(history.event(seq), Rolled | Corrected | NoRollCalled)):
        raise Refusal(Reason.INVALID, Message("refusals.not_a_roll", seq=seq))
