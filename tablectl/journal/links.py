"""Finds the answer to a sensor's reading, and the readings behind an answer."""

from collections.abc import Iterator

from tablectl.journal.store import Journal
from tablectl.table.events import AnsweredThrow, Proposed, ReadingLink, ReadingNoted, reading_link

# A reading and its answer lie within this many events of each other.
NEARBY = 200


def answer_to(journal: Journal, reading: int) -> int | None:
    for link in _links_from(journal, reading):
        if link.reading == reading:
            return link.answer
    return None


def readings_of(journal: Journal, answer: int) -> list[Proposed | ReadingNoted]:
    seqs = {link.reading for link in _links_from(journal, answer) if link.answer == answer}
    events = map(journal.event, sorted(seqs))
    return [event for event in events if isinstance(event, Proposed | ReadingNoted)]


def _links_from(journal: Journal, first: int) -> Iterator[ReadingLink]:
    """A keyed roll disposes of every throw that waits, and each of those may bear on a dispute."""
    for seq in range(first, min(first + NEARBY, journal.seq) + 1):
        event = journal.event(seq)
        if link := reading_link(event):
            yield link
        if isinstance(event, AnsweredThrow):
            yield from (ReadingLink(waiting, seq) for waiting in event.answer.answers)
