"""The journal's events and sessions, a line for each."""

import json
from collections.abc import Iterator
from typing import get_args

from tablectl.journal.evidence.holds import Holds
from tablectl.journal.index import MISREAD
from tablectl.journal.rolls import ListedEvent
from tablectl.journal.store import Journal
from tablectl.language.catalogue import say
from tablectl.language.message import Message
from tablectl.records.history.replay import stored_texts, with_currencies
from tablectl.records.history.span import Span, sessions
from tablectl.records.history.times import local_time
from tablectl.records.output.notices import SIMULATED, record_line, was_simulated
from tablectl.table.events import JournalRestored, SessionClosed
from tablectl.table.showing.words import event_line

ROLL_TYPES = tuple(kind.type for kind in get_args(ListedEvent))


def event_lines(journal: Journal, span: Span, *, only_rolls: bool) -> Iterator[str]:
    if was_simulated(journal, span):
        yield say(SIMULATED)
    for currency, event in with_currencies(journal, span):
        if isinstance(event, ListedEvent | JournalRestored) or not only_rolls:
            yield f"{event.seq:7}  {local_time(event)}  {record_line(event, currency)}"


def json_lines(journal: Journal, span: Span, *, only_rolls: bool) -> Iterator[str]:
    """No event is decoded, so this lists even those that only a later tablectl understands."""
    for text in stored_texts(journal, span):
        if not only_rolls or json.loads(text)["type"] in ROLL_TYPES:
            yield text


def hold_lines(journal: Journal) -> Iterator[str]:
    for roll, mark in Holds(journal.indexed().marks).by_roll():
        event = journal.event(mark.seq)
        currency = journal.table_at(mark.seq).house.currency
        line = event_line(event, currency)
        if mark.name == MISREAD:
            line = say(Message("records.misread", what=line))
        yield f"{roll:7}  {local_time(event)}  {line}"


def session_lines(journal: Journal) -> Iterator[str]:
    for number, span in sessions(journal).items():
        opened = journal.event(number)
        last = journal.event(span.until)
        closed = local_time(last) if isinstance(last, SessionClosed) else "still open"
        line = event_line(opened)
        if was_simulated(journal, span):
            line = say(Message("records.simulated_session", what=line))
        yield f"{number:7}  {local_time(opened)} to {closed:19}  {line}"
