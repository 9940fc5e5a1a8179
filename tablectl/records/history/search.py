"""Finds the few events of a kind in a long journal, without reading all the others."""

from tablectl.journal.store import Journal
from tablectl.table.events import JournalRestored


class NotInJournalError(LookupError):
    """The journal has no such roll or session. The message says what it does have."""


def seqs_named(journal: Journal, *names: str) -> list[int]:
    """The events that the index has under one of these names, in order."""
    return [mark.seq for mark in journal.indexed().named(*names)]


def restores_in(journal: Journal) -> list[JournalRestored]:
    events = map(journal.event, seqs_named(journal, JournalRestored.type))
    return [event for event in events if isinstance(event, JournalRestored)]


def lost_numbers(journal: Journal) -> list[range]:
    """Each run of events that only hold the numbers which a restored journal lacks."""
    return [range(event.backup_ends + 1, event.seq) for event in restores_in(journal)]
