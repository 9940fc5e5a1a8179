"""Which part of a journal a record covers."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from tablectl.journal.index import EVENTS_IN_A_BLOCK, SET_BACK, time_in
from tablectl.journal.store import Journal
from tablectl.records.history.search import NotInJournalError, lost_numbers, seqs_named
from tablectl.table.events import ClockStepped, SessionClosed, SessionOpened

MOST_SESSIONS_SUGGESTED = 10


@dataclass(frozen=True)
class Span:
    """The events that follow `after`, up to and including `until`."""

    after: int
    until: int
    # These are left out, because the clock was wrong and put them outside the time asked for.
    gaps: tuple[range, ...] = ()

    @property
    def seqs(self) -> range:
        """This runs from the first event to the last, over any gaps."""
        return range(self.after + 1, self.until + 1)

    def __contains__(self, seq: int) -> bool:
        return seq in self.seqs and not any(seq in gap for gap in self.gaps)


def whole(journal: Journal) -> Span:
    return Span(0, journal.seq)


def kept_parts(journal: Journal, span: Span) -> list[Span]:
    """The span without its gaps, or the numbers lost in a restore, which may be very many."""
    parts = []
    after = span.after
    for gap in sorted([*lost_numbers(journal), *span.gaps], key=lambda gap: gap.start):
        if gap:
            parts.append(Span(after, min(gap.start - 1, span.until)))
            after = max(after, gap.stop - 1)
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
    for seq, name, _ in journal.indexed().named(SessionOpened.type, SessionClosed.type):
        if name == SessionOpened.type:
            opened = seq
        # Only one session is open at a time, so it is the latest that closes.
        spans[opened] = Span(opened - 1, seq if name == SessionClosed.type else journal.seq)
    return spans


def latest_session(journal: Journal) -> Span:
    """If no session was ever opened, this is the whole journal."""
    return next(reversed(sessions(journal).values()), whole(journal))


def clock_steps(journal: Journal) -> list[int]:
    """The events at which the clock is known to have stepped."""
    return seqs_named(journal, ClockStepped.type, SET_BACK)


def chosen(
    journal: Journal, session: int | None, since: datetime | None, until: datetime | None
) -> Span:
    """The times are local. It has every event whose time is in range, whatever the clock did."""
    span = whole(journal) if session is None else _session(journal, session)
    if since is None and until is None:
        return span
    start = since.timestamp() if since else -math.inf
    end = until.timestamp() if until else math.inf
    runs = list(_runs_between(journal, span, start, end))
    if not runs:
        return Span(span.after, span.after)
    last = runs[-1].stop - 1
    gaps = [range(one.stop, next_one.start) for one, next_one in pairwise(runs)]
    if last < span.until and last + 1 in clock_steps(journal):
        # It was a step that ended the span, so the record must tell of that too.
        last += 1
        gaps.append(range(last, last + 1))
    return Span(runs[0].start - 1, last, tuple(gap for gap in gaps if gap))


def _session(journal: Journal, number: int) -> Span:
    known = sessions(journal)
    if number not in known:
        numbers = list(known)[-MOST_SESSIONS_SUGGESTED:]
        latest = ", ".join(map(str, numbers)) or "none"
        raise NotInJournalError(f"there is no session {number}; the latest are: {latest}")
    return known[number]


def _runs_between(journal: Journal, span: Span, start: float, end: float) -> Iterator[range]:
    """Only a block that lies partly in the time has to be read."""
    for number, (earliest, latest) in enumerate(journal.indexed().blocks):
        after = max(span.after, number * EVENTS_IN_A_BLOCK)
        until = min(span.until, (number + 1) * EVENTS_IN_A_BLOCK)
        if after >= until or latest < start or earliest >= end:
            continue
        if start <= earliest and latest < end:
            yield range(after + 1, until + 1)
            continue
        for seq, text in enumerate(journal.texts(after, until - after), after + 1):
            if start <= time_in(text) < end:
                yield range(seq, seq + 1)
