"""Which electronic dice count at this table."""

from tablectl.language.message import Message
from tablectl.rules.refusal import Reason, Refusal, not_now
from tablectl.table.commands import MOST_ENROLLED, Enrol
from tablectl.table.events import DiceEnrolled
from tablectl.table.state import Table


def enrol(table: Table, command: Enrol) -> DiceEnrolled:
    if not (command.add or command.remove):
        raise Refusal(Reason.INVALID, Message("refusals.enrol_needs_a_die"))
    for die in command.remove:
        if die not in table.enrolled:
            others = table.enrolled or Message("common.none")
            raise not_now(Message("refusals.not_enrolled", die=die, enrolled=others))
    for die in command.add:
        if die in table.enrolled:
            raise not_now(Message("refusals.enrolled_already", die=die))
    enrolled = {*table.enrolled, *command.add}.difference(command.remove)
    if len(enrolled) > MOST_ENROLLED:
        raise not_now(Message("refusals.too_many_enrolled", most=MOST_ENROLLED))
    return DiceEnrolled(
        add=command.add,
        remove=command.remove,
        enrolled=tuple(sorted(enrolled)),
        reason=command.reason,
    )
