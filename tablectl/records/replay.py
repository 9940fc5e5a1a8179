"""Reads through a span. Each way does only as much work as its readers need."""

from collections.abc import Iterator

from tablectl.journal.store import EVENTS_AT_A_TIME, Journal
from tablectl.records.span import Span
from tablectl.table.apply import apply
from tablectl.table.events import Event, RulesChanged
from tablectl.table.state import Table


def with_tables(journal: Journal, span: Span) -> Iterator[tuple[Table, Event]]:
    """Each event, with the table as it stood before."""
    table = journal.table_at(span.after)
    for event in journal.read(span.after, span.until):
        yield table, event
        table = apply(table, event)


def with_currencies(journal: Journal, span: Span) -> Iterator[tuple[str, Event]]:
    """Each event, with the currency of its money."""
    currency = journal.table_at(span.after).house.currency
    for event in journal.read(span.after, span.until):
        yield currency, event
        if isinstance(event, RulesChanged):
            currency = event.house.currency


def stored_texts(journal: Journal, span: Span) -> Iterator[str]:
    """Each event's JSON, exactly as it was written and hashed."""
    for start in range(span.after, span.until, EVENTS_AT_A_TIME):
        yield from journal.texts(start, min(EVENTS_AT_A_TIME, span.until - start))


def stored_text(journal: Journal, seq: int) -> str:
    (text,) = journal.texts(seq - 1, 1)
    return text
