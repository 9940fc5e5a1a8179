"""Reads through a span. Each way does only as much work as its readers need.

All of them pass over the events that only hold a number which was lost in a restore.
"""

from collections.abc import Iterator
from dataclasses import replace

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
    table = journal.table_at(span.after)
    for event in events_in(journal, span):
        if table.seq != event.seq - 1:
            table = replace(table, seq=event.seq - 1)
        yield table, event
        table = apply(table, event)


def with_currencies(journal: Journal, span: Span) -> Iterator[tuple[str, Event]]:
    """Each event, with the currency of its money."""
    currency = journal.table_at(span.after).house.currency
    for event in events_in(journal, span):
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
