"""Finds the few events of a kind in a long journal, without reading all the others."""

from tablectl.journal.store import Journal
from tablectl.table.events import Corrected, Event, TakingBack, Voided, name_of


class NotInJournalError(LookupError):
    """The journal has no such roll or session. The message says what it does have."""


def events_named(journal: Journal, *names: str) -> list[Event]:
    """The events whose `type` is one of these, in order."""
    candidates = {seq for name in names for seq in journal.containing(f'"type":"{name}"')}
    events = map(journal.event, sorted(candidates))
    return [event for event in events if name_of(event) in names]


def rolls_taken_back(journal: Journal) -> dict[int, TakingBack]:
    """The void or correction of each roll that has one, wherever in the journal that is."""
    events = events_named(journal, Voided.type, Corrected.type)
    return {event.taken_back.voids: event for event in events if isinstance(event, TakingBack)}


def corrections_of(roll: int, taken_back: dict[int, TakingBack]) -> list[TakingBack]:
    """A roll's void or correction, then that correction's own, and so on."""
    corrections = []
    while roll in taken_back:
        corrections.append(taken_back[roll])
        roll = taken_back[roll].seq
    return corrections
