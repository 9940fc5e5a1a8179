"""Which part of a journal a record covers."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from tablectl.journal.store import Journal
from tablectl.records.words import moment
from tablectl.table.apply import apply
from tablectl.table.state import Table
from tablectl.wire.codec import Json


class NotInJournalError(LookupError):
    pass


class Span(NamedTuple):
    after: int
    until: int


def of_type(journal: Journal, *kinds: str) -> list[Json]:
    found = sorted(seq for kind in kinds for seq in journal.having(f'"type":"{kind}"'))
    return [event for event in map(journal.event, found) if event["type"] in kinds]


def sessions(journal: Journal) -> dict[int, Span]:
    """By number, which is the seq of the event that opened it."""
    spans = {}
    for event in of_type(journal, "open_session", "close_session"):
        number: int = event["session" if "session" in event else "seq"]
        spans[number] = Span(number - 1, event["seq"] if "session" in event else journal.seq)
    return spans


def chosen(
    journal: Journal, session: int | None, since: datetime | None, until: datetime | None
) -> Span:
    """Times are local, and are taken to run forward."""
    span = Span(0, journal.seq)
    if session is not None:
        if session not in (known := sessions(journal)):
            latest = ", ".join(map(str, list(known)[-10:])) or "none"
            raise NotInJournalError(f"there is no session {session}; the latest are: {latest}")
        span = known[session]

    def before(time: datetime) -> int:
        seqs = range(span.after + 1, span.until + 1)
        return span.after + bisect_left(
            seqs, time, key=lambda seq: moment(journal.event(seq)).replace(tzinfo=None)
        )

    return Span(before(since) if since else span.after, before(until) if until else span.until)


def replay(journal: Journal, span: Span) -> Iterator[tuple[Table, Json]]:
    """Each event, with the table as it stood before."""
    table = journal.table_at(span.after)
    for event in journal.read(*span):
        yield table, event
        table = apply(table, event)


def taken_back(journal: Journal) -> dict[int, Json]:
    """The void or correction of each roll that has one, wherever in the journal that is."""
    return {event["voids"]: event for event in of_type(journal, "void", "correct")}
