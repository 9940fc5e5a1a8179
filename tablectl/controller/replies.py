"""What the sender of a command is told: its outcome, and the view of the table afterwards."""

from dataclasses import replace

from tablectl.controller.sent import EventList, Handled, Previewed, Recorded, Repeated
from tablectl.journal.evidence.pictures import Picture
from tablectl.journal.rolls import RollList
from tablectl.language.wording import wording_of
from tablectl.mqtt.payloads import Accepted, FilePart, Preview, Refused, Reply
from tablectl.mqtt.setup_view import SetUpView
from tablectl.rules.payout import Payout
from tablectl.rules.refusal import Refusal
from tablectl.table.showing.recall import Recalled
from tablectl.table.showing.view import Conditions, Viewer, view
from tablectl.table.state import Table
from tablectl.table.throws.same_throw import AlreadyAnswered


def reply_to(handled: Handled, table: Table, conditions: Conditions, viewer: Viewer) -> Reply:
    sent_id = handled.sent_id
    outcome = handled.outcome
    if isinstance(outcome, Refusal):
        state = viewer.view(table, conditions)
        return Refused(
            id=sent_id,
            reason=outcome.reason,
            message=outcome.message,
            wording=wording_of(outcome.message),
            answered=outcome.earlier if isinstance(outcome, AlreadyAnswered) else None,
            state=state,
        )
    # Dice in the air are left out, so that a repeated id gets the same state as before.
    at_rest = replace(conditions, moving=False)
    if isinstance(outcome, Repeated):
        state = view(outcome.table_then, at_rest)
        return Accepted(id=sent_id, repeat=True, event=outcome.event, state=state)
    state = viewer.view(table, at_rest)
    match outcome:
        case Recorded(event):
            return Accepted(id=sent_id, event=event, state=state)
        case Previewed(event, table_after):
            preview = Preview(event, view(table_after, conditions))
            return Accepted(id=sent_id, preview=preview, state=state)
        case Payout():
            return Accepted(id=sent_id, payout=outcome, state=state)
        case EventList(events):
            return Accepted(id=sent_id, events=events, state=state)
        case RollList():
            return Accepted(id=sent_id, roll_list=outcome, state=state)
        case Recalled():
            return Accepted(id=sent_id, recalled=outcome, state=state)
        case Picture():
            return Accepted(id=sent_id, picture=outcome, state=state)
        case FilePart():
            return Accepted(id=sent_id, file=outcome, state=state)
        case SetUpView():
            return Accepted(id=sent_id, setup=outcome, state=state)
