"""The figures of a shift, as they stood when it ended. What was mended since is kept apart."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from tablectl.journal.store import Journal
from tablectl.records.history.corrections import Correction
from tablectl.records.history.replay import with_tables
from tablectl.records.history.span import Span, kept_parts
from tablectl.records.ledger import Ledger
from tablectl.records.scoring.scores import FinalScore, ScoredThrow, Scorer
from tablectl.records.shifts.counts import CountedSheet, counted_sheets
from tablectl.records.shifts.standing import StandingPlay
from tablectl.records.shifts.stints import Stint, stint_at
from tablectl.records.shifts.takings import LaterAdjustment, Takings, adjustments_since
from tablectl.rules.commands import Turn
from tablectl.table.events import (
    ClockStepped,
    Event,
    EvidenceSealed,
    HousekeepingEvent,
    JournalRestored,
    MoneyEvent,
    NoRollCalled,
    Played,
    RecordEvent,
    Rolled,
    RulesChanged,
    Score,
    SlipUndone,
    is_late,
)
from tablectl.table.state import Table


class ListedEvent(NamedTuple):
    event: Event
    currency: str

    @property
    def is_keyed_over_sure_reading(self) -> bool:
        return _is_keyed_over_sure_reading(self.event)


@dataclass
class Shift:
    first: Event
    last: Event
    table_at_end: Table
    play: StandingPlay
    takings: Takings
    adjusted_later: list[LaterAdjustment]
    count_sheets: list[CountedSheet]
    # Each begins at the event with that seq, and lasts until the next.
    stints: dict[int, Stint] = field(default_factory=dict)
    # The key is the reason in lower case, which is empty if none was given.
    no_rolls: Counter[str] = field(default_factory=Counter)
    overrides_and_changes: list[ListedEvent] = field(default_factory=list)
    late_bets: list[ListedEvent] = field(default_factory=list)
    scores: list[ScoredThrow] = field(default_factory=list)

    @property
    def overrides(self) -> list[Event]:
        return [event for event, _ in self.overrides_and_changes if _is_override(event)]

    @property
    def score_counts(self) -> Counter[FinalScore]:
        return Counter(throw.score for throw in self.scores)

    @property
    def wrong_readings(self) -> list[ScoredThrow]:
        return [throw for throw in self.scores if throw.score.is_wrong]


def shift_of(journal: Journal, span: Span) -> Shift:
    """The span must hold at least one event that was not lost."""
    ledger = Ledger(journal)
    scorer = Scorer()
    parts = kept_parts(journal, span)
    shift = Shift(
        first=journal.event(parts[0].after + 1),
        last=journal.event(parts[-1].until),
        table_at_end=journal.table_at(span.until),
        play=StandingPlay(span),
        takings=Takings(ledger, span),
        adjusted_later=adjustments_since(journal, ledger, span),
        count_sheets=counted_sheets(journal, span),
    )
    previous = shift.first
    for table, event in with_tables(journal, span):
        scorer.add(event)
        shift.takings.add(table, event)
        if isinstance(event, Correction):
            scorer.correct(ledger.corrections.first_called(event.seq), event)
            for change in ledger.corrections.changes(event):
                shift.play.correct(change)
        elif isinstance(event, Rolled | Played):
            shift.play.add(table.game, event)
        elif isinstance(event, NoRollCalled):
            shift.no_rolls[event.reason.strip().lower()] += 1
        if is_late(event):
            shift.late_bets.append(ListedEvent(event, table.house.currency))
        elif _is_override(event) or _is_change(event):
            shift.overrides_and_changes.append(ListedEvent(event, table.house.currency))
        if isinstance(event, JournalRestored | ClockStepped) or event.seq != previous.seq + 1:
            shift.play.add_break(event.seq)
        stint = stint_at(table, event)
        if stint != next(reversed(shift.stints.values()), None):
            shift.stints[event.seq] = stint
        previous = event
    shift.scores = scorer.scores()
    return shift


def _is_keyed_over_sure_reading(event: Event) -> bool:
    return isinstance(event, Rolled) and event.answer.score is Score.MISREAD


def _is_override(event: Event) -> bool:
    return isinstance(event, Correction) or _is_keyed_over_sure_reading(event)


def _is_change(event: Event) -> bool:
    if isinstance(event, Played):
        return isinstance(event.result.command(), Turn)
    if isinstance(event, EvidenceSealed):
        return False
    return isinstance(
        event, HousekeepingEvent | MoneyEvent | RecordEvent | RulesChanged | SlipUndone
    )
