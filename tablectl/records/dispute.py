"""Finds every event that bears on one roll."""

from dataclasses import dataclass

from tablectl.journal.store import Journal
from tablectl.records.search import NotInJournalError, corrections_of, rolls_taken_back
from tablectl.rules.commands import SecondShot
from tablectl.table.events import (
    AnsweredThrow,
    Corrected,
    Event,
    NoRollCalled,
    Played,
    Proposed,
    ReadingNoted,
    Rolled,
    TakingBack,
)
from tablectl.table.showing.words import event_line

# A reading and its answer lie within this many events of each other.
NEARBY = 200
NEIGHBOURS_ON_EACH_SIDE = 6


@dataclass(frozen=True, kw_only=True)
class Dispute:
    # This is the throw as it was first called.
    roll: Rolled | NoRollCalled
    readings: list[Proposed | ReadingNoted]
    corrections: list[TakingBack]
    # If the roll won a first half and the players stopped there, it is this that moved the money.
    stop_at_half: Played | None
    neighbours: list[Event]


def dispute_over(journal: Journal, seq: int) -> Dispute:
    """`seq` is the number of the roll, or else of its reading, void or correction."""
    roll = _original_roll(journal, seq)
    corrections = corrections_of(roll.seq, rolls_taken_back(journal))
    before_neighbours = max(0, roll.seq - NEIGHBOURS_ON_EACH_SIDE - 1)
    return Dispute(
        roll=roll,
        readings=_readings(journal, roll),
        corrections=corrections,
        stop_at_half=_stop_at_half(journal, corrections[-1] if corrections else roll),
        neighbours=journal.events(before_neighbours, 2 * NEIGHBOURS_ON_EACH_SIDE + 1),
    )


def _original_roll(journal: Journal, seq: int) -> Rolled | NoRollCalled:
    if not 1 <= seq <= journal.seq:
        raise NotInJournalError(f"there is no event {seq}; the journal ends at {journal.seq}")
    event = journal.event(seq)
    if isinstance(event, Proposed | ReadingNoted):
        event = _answer_to(journal, event) or event
    while isinstance(event, TakingBack):
        event = journal.event(event.taken_back.voids)
    if not isinstance(event, Rolled | NoRollCalled):
        raise NotInJournalError(
            f"event {seq} is not a roll, but: {event_line(event)}. "
            "`tablectl journal list --rolls` gives their numbers"
        )
    return event


def _answer_to(journal: Journal, reading: Proposed | ReadingNoted) -> Event | None:
    if isinstance(reading, ReadingNoted) and reading.roll is not None:
        return journal.event(reading.roll)
    for event in journal.events(reading.seq, NEARBY):
        if isinstance(event, AnsweredThrow) and reading.seq in _readings_named_by(event):
            return event
    return None


def _readings_named_by(event: AnsweredThrow) -> set[int]:
    named = set(event.answer.answers)
    if event.answer.reading is not None:
        named.add(event.answer.reading)
    return named


def _readings(journal: Journal, roll: Rolled | NoRollCalled) -> list[Proposed | ReadingNoted]:
    """A sensor may speak after the crew has keyed the roll, and its reading then names the roll."""
    named = map(journal.event, sorted(_readings_named_by(roll)))
    readings = [event for event in named if isinstance(event, Proposed | ReadingNoted)]
    for event in journal.events(roll.seq, NEARBY):
        if isinstance(event, ReadingNoted) and event.roll == roll.seq:
            readings.append(event)
    return readings


def _stop_at_half(journal: Journal, last_word: Event) -> Played | None:
    if not (isinstance(last_word, Rolled | Corrected) and last_word.result.awaits_choice):
        return None
    for event in journal.events(last_word.seq, NEARBY):
        if isinstance(event, Rolled | TakingBack):
            return None
        if isinstance(event, Played) and isinstance(event.result.command(), SecondShot):
            return event if event.result.ends_round else None
    return None
