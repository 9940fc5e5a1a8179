"""Reads through a span. Each way does only as much work as its readers need.

All of them pass over the events that only hold a number which was lost in a restore.
"""

from collections.abc import Iterator

from tablectl.journal.store import EVENTS_AT_A_TIME, Journal
from tablectl.records.history.span import Span, kept_parts
from tablectl.table.apply import apply
from tablectl.table.events import Event, RulesChanged
from tablectl.table.state import Table


def events_in(journal: Journal, span: Span) -> Iterator[Event]:
    for part in kept_parts(journal, span):
        yield from journal.read(part.after, part.until)


def with_tables(journal: Journal, span: Span) -> Iterator[tuple[Table, Event]]:
    """Each event, with the table as it stood before."""
    for part in kept_parts(journal, span):
        table = journal.table_at(part.after)
        for event in journal.read(part.after, part.until):
            yield table, event
            table = apply(table, event)


def with_currencies(journal: Journal, span: Span) -> Iterator[tuple[str, Event]]:
    """Each event, with the currency of its money."""
    for part in kept_parts(journal, span):
        currency = journal.table_at(part.after).house.currency
        for event in journal.read(part.after, part.until):
            yield currency, event
            if isinstance(event, RulesChanged):
                currency = event.house.currency


def stored_texts(journal: Journal, span: Span) -> Iterator[str]:
    """Each event's JSON, exactly as it was written and hashed."""
    for part in kept_parts(journal, span):
        for start in range(part.after, part.until, EVENTS_AT_A_TIME):
            yield from journal.texts(start, min(EVENTS_AT_A_TIME, part.until - start))


def stored_text(journal: Journal, seq: int) -> str:
    (text,) = journal.texts(seq - 1, 1)
    return text
