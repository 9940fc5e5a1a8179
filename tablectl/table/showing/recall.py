"""Calls back the work of an earlier roll, for a dealer who was still paying it."""

from dataclasses import dataclass
from typing import Annotated

from tablectl.language.message import Message
from tablectl.rules.refusal import not_now
from tablectl.rules.showing import Step
from tablectl.rules.wire_hints import Omissible
from tablectl.table.showing.calls import call_code
from tablectl.table.showing.sheet import Sheet, sheet
from tablectl.table.showing.view import IN_BRIEF
from tablectl.table.showing.work import (
    AmendedRoll,
    Due,
    amended_rolls,
    dues,
    steps,
    steps_to_reverse,
)
from tablectl.table.state import Charge, DealersEvent, History, Table, WorkEvent

# This bounds how long one request can hold up the table.
MOST_PASSED_OVER = 25


@dataclass(frozen=True)
class Recalled:
    """These are the view's fields of the same names, as they were for that event."""

    last: Annotated[DealersEvent, IN_BRIEF]
    sheet: Sheet
    charges: tuple[Charge, ...]
    work: tuple[Step, ...]
    reverse: tuple[Step, ...]
    amended_rolls: tuple[AmendedRoll, ...]
    dues: tuple[Due, ...]
    call_code: Omissible[str | None] = None


def recall(table: Table, history: History, before: int | None) -> Recalled:
    """A throw that gave the dealers nothing to do is passed over."""
    for _ in range(MOST_PASSED_OVER):
        if before is not None and before <= table.seq:
            table = history.table_at(max(0, before - 1))
        work_event = table.work_event
        if work_event is None:
            break
        if table.last is None:
            # The game or its rules have changed since, so the work goes by those of its own time.
            table = history.table_at(work_event.event.seq)
        found = _recalled(table, work_event)
        has_areas = found.work or found.reverse or found.amended_rolls
        if found.sheet.lines or found.sheet.cut is not None or has_areas:
            return found
        before = work_event.event.seq
    raise not_now(Message("refusals.no_earlier_sheet"))


def _recalled(table: Table, work_event: WorkEvent) -> Recalled:
    event = work_event.event
    return Recalled(
        last=event,
        sheet=sheet(work_event, table.game),
        charges=table.reminders.charges,
        work=steps(table.house, table.game, event),
        reverse=steps_to_reverse(table.house, table.game, event),
        amended_rolls=amended_rolls(table.house, table.game, event),
        dues=dues(event),
        call_code=call_code(table.house, event),
    )
