"""What the sender of a command is told: its upshot, and the view of the table afterwards."""

from dataclasses import replace

from tablectl.controller.sent import EventList, Handled, Previewed, Recorded, Repeated
from tablectl.journal.pictures import Picture
from tablectl.journal.rolls import RollList
from tablectl.language.wording import wording_of
from tablectl.mqtt.payloads import Accepted, FilePart, Preview, Refused, Reply
from tablectl.mqtt.setup_view import SetUpView
from tablectl.rules.craps.payout import Payout
from tablectl.rules.refusal import Refusal
from tablectl.table.same_throw import AlreadyAnswered
from tablectl.table.showing.recall import Recalled
from tablectl.table.showing.view import Conditions, Viewer, view
from tablectl.table.state import Table


def reply_to(handled: Handled, table: Table, conditions: Conditions, viewer: Viewer) -> Reply:
    sent_id = handled.sent_id
    upshot = handled.upshot
    if isinstance(upshot, Refusal):
        state = viewer.view(table, conditions)
        return Refused(
            id=sent_id,
            reason=upshot.reason,
            message=upshot.message,
            wording=wording_of(upshot.message),
            answered=upshot.earlier if isinstance(upshot, AlreadyAnswered) else None,
            state=state,
        )
    # Dice in the air are left out, so that a repeated id gets the same state as before.
    at_rest = replace(conditions, moving=False)
    if isinstance(upshot, Repeated):
        state = view(upshot.table_then, at_rest)
        return Accepted(id=sent_id, repeat=True, event=upshot.event, state=state)
    state = viewer.view(table, at_rest)
    match upshot:
        case Recorded(event):
            return Accepted(id=sent_id, event=event, state=state)
        case Previewed(event, table_after):
            preview = Preview(event, view(table_after, conditions))
            return Accepted(id=sent_id, preview=preview, state=state)
        case Payout():
            return Accepted(id=sent_id, payout=upshot, state=state)
        case EventList(events):
            return Accepted(id=sent_id, events=events, state=state)
        case RollList():
            return Accepted(id=sent_id, roll_list=upshot, state=state)
        case Recalled():
            return Accepted(id=sent_id, recalled=upshot, state=state)
        case Picture():
            return Accepted(id=sent_id, picture=upshot, state=state)
        case FilePart():
            return Accepted(id=sent_id, file=upshot, state=state)
        case SetUpView():
            return Accepted(id=sent_id, setup=upshot, state=state)
