"""Which part of a journal a record covers."""

from bisect import bisect_left
from datetime import datetime
from typing import NamedTuple

from tablectl.journal.store import Journal
from tablectl.records.history.search import NotInJournalError, events_named, lost_numbers
from tablectl.records.history.times import moment
from tablectl.table.events import SessionClosed, SessionOpened

MOST_SESSIONS_SUGGESTED = 10


class Span(NamedTuple):
    """The events that follow `after`, up to and including `until`."""

    after: int
    until: int

    @property
    def seqs(self) -> range:
        return range(self.after + 1, self.until + 1)


def whole(journal: Journal) -> Span:
    return Span(0, journal.seq)


def kept_parts(journal: Journal, span: Span) -> list[Span]:
    """The span without the numbers that were lost in a restore, of which there may be very many."""
    parts = []
    after = span.after
    for lost in lost_numbers(journal):
        parts.append(Span(after, min(lost.start - 1, span.until)))
        after = max(after, lost.stop - 1)
    parts.append(Span(after, span.until))
    return [part for part in parts if part.seqs]


def latest_events(journal: Journal, count: int, until: int) -> Span:
    """The span that ends at `until` and holds this many events, apart from any that were lost."""
    after = until
    for part in reversed(kept_parts(journal, Span(0, until))):
        if count:
            after = max(part.after, part.until - count)
            count -= part.until - after
    return Span(after, until)


def sessions(journal: Journal) -> dict[int, Span]:
    """Each session by its number, which is the seq of the event that opened it."""
    spans = {}
    for event in events_named(journal, SessionOpened.type, SessionClosed.type):
        if isinstance(event, SessionClosed):
            spans[event.session] = Span(event.session - 1, event.seq)
        else:
            spans[event.seq] = Span(event.seq - 1, journal.seq)
    return spans


def latest_session(journal: Journal) -> Span:
    """If no session was ever opened, this is the whole journal."""
    return next(reversed(sessions(journal).values()), whole(journal))


def chosen(
    journal: Journal, session: int | None, since: datetime | None, until: datetime | None
) -> Span:
    """The times are local."""
    span = whole(journal) if session is None else _session(journal, session)
    return Span(
        after=_last_before(journal, span, since) if since else span.after,
        until=_last_before(journal, span, until) if until else span.until,
    )


def _session(journal: Journal, number: int) -> Span:
    known = sessions(journal)
    if number not in known:
        numbers = list(known)[-MOST_SESSIONS_SUGGESTED:]
        latest = ", ".join(map(str, numbers)) or "none"
        raise NotInJournalError(f"there is no session {number}; the latest are: {latest}")
    return known[number]


def _last_before(journal: Journal, span: Span, time: datetime) -> int:
    """This search by halves assumes that the clock was never set back."""
    lost = lost_numbers(journal)

    def time_of(seq: int) -> datetime:
        # A lost event has no time of its own, so it goes with the restore that follows it.
        dated = next((min(run.stop, journal.seq) for run in lost if seq in run), seq)
        return moment(journal.event(dated)).replace(tzinfo=None)

    return span.after + bisect_left(span.seqs, time, key=time_of)
