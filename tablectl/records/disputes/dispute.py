"""Finds every event that bears on one roll."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from tablectl.journal.links import answer_to, readings_of
from tablectl.journal.store import Journal
from tablectl.records.history.corrections import ChangedMove, Correction
from tablectl.records.history.replay import events_in
from tablectl.records.history.search import NotInJournalError
from tablectl.records.history.span import Span, latest_events
from tablectl.records.ledger import Ledger
from tablectl.records.shifts.late_bets import LateBets
from tablectl.table.events import (
    Adjusted,
    Event,
    NoRollCalled,
    NoteAdded,
    Played,
    Proposed,
    ReadingNoted,
    Rolled,
)
from tablectl.table.showing.words import event_line

NEIGHBOURS_ON_EACH_SIDE = 6


@dataclass(frozen=True, kw_only=True)
class Dispute:
    ledger: Ledger
    # This is the throw as it was first called.
    roll: Rolled | NoRollCalled
    readings: list[Proposed | ReadingNoted]
    late_bets: list[Played]
    # These are in order: its corrections, its notes and adjustments, and each stop at half, which
    # is what moves the money for a roll that won a first half.
    later_events: list[Event]
    # By the seq of each correction among those, this is what it did to the roll.
    changes: dict[int, ChangedMove]
    neighbours: list[Event]


def dispute_over(journal: Journal, seq: int) -> Dispute:
    """`seq` is the number of the roll, or else of any event that is about it."""
    ledger = Ledger(journal)
    roll = _original_roll(journal, ledger, seq)
    corrections = _corrections_of(ledger, roll.seq)
    stops: dict[int, Played] = {}
    for start in roll.seq, *corrections:
        stops |= _stops_after(journal, start)
    remarks = [
        journal.event(mark.seq)
        for mark in journal.indexed().named(NoteAdded.type, Adjusted.type)
        if mark.roll is not None and ledger.corrections.first_called(mark.roll) == roll.seq
    ]
    later_events = [
        event for event in [*stops.values(), *remarks] if ledger.roll_of(event) == roll.seq
    ]
    for event in later_events:
        if isinstance(event, Played):
            # An amendment may change the money of a stop, and leave the roll itself as it was.
            corrections |= _corrections_of(ledger, event.seq)
    before = latest_events(journal, NEIGHBOURS_ON_EACH_SIDE + 1, roll.seq)
    return Dispute(
        ledger=ledger,
        roll=roll,
        readings=readings_of(journal, roll.seq),
        late_bets=LateBets(journal, ledger.corrections).before(roll.seq),
        later_events=sorted([*later_events, *corrections.values()], key=lambda event: event.seq),
        changes={
            event.seq: change
            for event in corrections.values()
            for change in ledger.corrections.changes(event)
            if change.origin == roll.seq
        },
        neighbours=[
            *events_in(journal, before),
            *islice(_following(journal, roll.seq), NEIGHBOURS_ON_EACH_SIDE),
        ],
    )


def _original_roll(journal: Journal, ledger: Ledger, seq: int) -> Rolled | NoRollCalled:
    if not 1 <= seq <= journal.seq:
        raise NotInJournalError(f"there is no event {seq}; the journal ends at {journal.seq}")
    event = journal.event(seq)
    if isinstance(event, Proposed | ReadingNoted):
        event = journal.event(answer_to(journal, seq) or seq)
    event = journal.event(ledger.roll_of(event) or event.seq)
    if not isinstance(event, Rolled | NoRollCalled):
        raise NotInJournalError(
            f"event {seq} is not a roll, but: {event_line(event)}. "
            "`tablectl journal list --rolls` gives their numbers"
        )
    return event


def _following(journal: Journal, seq: int) -> Iterator[Event]:
    return events_in(journal, Span(seq, journal.seq))


def _corrections_of(ledger: Ledger, seq: int) -> dict[int, Correction]:
    return {event.seq: event for event in ledger.corrections.affecting(range(seq, seq + 1))}


def _stops_after(journal: Journal, seq: int) -> dict[int, Played]:
    """The commands that ended a round between this event and the next roll."""
    stops = {}
    for event in _following(journal, seq):
        if isinstance(event, Rolled):
            break
        if isinstance(event, Played) and event.result.ends_round:
            stops[event.seq] = event
    return stops
