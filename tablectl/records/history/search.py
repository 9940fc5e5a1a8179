"""Finds the few events of a kind in a long journal, without reading all the others."""

import json

from tablectl.journal.store import Journal
from tablectl.table.events import Event, EventLost, name_of


class NotInJournalError(LookupError):
    """The journal has no such roll or session. The message says what it does have."""


def events_named(journal: Journal, *names: str) -> list[Event]:
    """The events whose `type` is one of these, in order."""
    candidates = {seq for name in names for seq in journal.containing(f'"type":"{name}"')}
    events = map(journal.event, sorted(candidates))
    return [event for event in events if name_of(event) in names]


def events_marked(journal: Journal, flag: str) -> list[int]:
    """The events in which this field is true, in order. People's text cannot pass for a field."""
    return sorted(journal.containing(f'"{flag}":true'))


def lost_numbers(journal: Journal) -> list[range]:
    """Each run of events that only hold the numbers which a restored journal lacks."""
    runs: list[range] = []
    for seq in sorted(journal.containing(f'"type":"{EventLost.type}"')):
        if runs and runs[-1].stop == seq:
            runs[-1] = range(runs[-1].start, seq + 1)
        elif json.loads(journal.texts(seq - 1, 1)[0])["type"] == EventLost.type:
            runs.append(range(seq, seq + 1))
    return runs
