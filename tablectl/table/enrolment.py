"""Which electronic dice count at this table."""

from tablectl.rules.codec import Json
from tablectl.rules.refusal import Refusal
from tablectl.table.commands import MOST_ENROLLED, Enrol
from tablectl.table.state import Table


def enrol(table: Table, command: Enrol) -> Json:
    for die in set(command.remove) - set(table.enrolled):
        now = ", ".join(table.enrolled) or "none"
        raise Refusal("not_now", f"Die {die} is not enrolled; those that are: {now}.")
    for die in set(command.add) & set(table.enrolled):
        raise Refusal("not_now", f"Die {die} is enrolled already.")
    if not (command.add or command.remove):
        raise Refusal("invalid", "enrol needs a die to `add` or `remove`.")
    enrolled = sorted({*table.enrolled, *command.add} - set(command.remove))
    if len(enrolled) > MOST_ENROLLED:
        raise Refusal("not_now", f"At most {MOST_ENROLLED} dice can be enrolled; remove one.")
    changes = {"add": list(command.add), "remove": list(command.remove), "reason": command.reason}
    return {"type": "enrol", **changes, "enrolled": enrolled}
