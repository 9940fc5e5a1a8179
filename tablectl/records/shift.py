"""The figures of a shift. Its rolls count as they stand today, after any void or correction."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from tablectl.journal.store import Journal
from tablectl.records.money import Takings
from tablectl.records.replay import with_tables
from tablectl.records.scores import FinalScore, ScoredThrow, Scorer
from tablectl.records.search import rolls_taken_back
from tablectl.records.span import Span
from tablectl.records.times import moment
from tablectl.rules.commands import Turn
from tablectl.rules.craps.game import Craps
from tablectl.rules.craps.hand import CrapsOutcome
from tablectl.table.events import (
    Corrected,
    Event,
    HousekeepingEvent,
    NoRollCalled,
    Played,
    Rolled,
    RulesChanged,
    Score,
    TakingBack,
)
from tablectl.table.state import Table


@dataclass
class Shift:
    first: Event
    last: Event
    table_at_end: Table
    # The key is the start of each hour.
    rolls_by_hour: Counter[datetime] = field(default_factory=Counter)
    # A hand is counted once it has ended.
    hand_lengths: list[int] = field(default_factory=list)
    rounds: int = 0
    takings: Takings = field(default_factory=Takings)
    # The key is the reason in lower case, which is empty if none was given.
    no_rolls: Counter[str] = field(default_factory=Counter)
    overrides_and_changes: list[Event] = field(default_factory=list)
    dice_sets: set[str] = field(default_factory=set)
    scores: list[ScoredThrow] = field(default_factory=list)

    @property
    def overrides(self) -> int:
        return sum(map(_is_override, self.overrides_and_changes))

    @property
    def score_counts(self) -> Counter[FinalScore]:
        return Counter(throw.score for throw in self.scores)

    @property
    def wrong_readings(self) -> list[ScoredThrow]:
        return [throw for throw in self.scores if throw.score.is_wrong]


def shift_of(journal: Journal, span: Span) -> Shift:
    """The span must hold at least one event."""
    taken_back = rolls_taken_back(journal)
    scorer = Scorer(taken_back)
    shift = Shift(
        first=journal.event(span.after + 1),
        last=journal.event(span.until),
        table_at_end=journal.table_at(span.until),
    )
    for table, event in with_tables(journal, span):
        scorer.add(event)
        shift.takings.add(table, event)
        match event:
            case Rolled() | Corrected() if event.seq not in taken_back:
                _count_roll(shift, table, event)
            case NoRollCalled():
                shift.no_rolls[event.reason.strip().lower()] += 1
            case Played() if event.result.ends_round:
                shift.rounds += 1
        if _is_override(event) or _is_change(event):
            shift.overrides_and_changes.append(event)
    shift.scores = scorer.scores()
    return shift


def is_keyed_over_sure_reading(event: Event) -> bool:
    return isinstance(event, Rolled) and event.answer.score is Score.MISREAD


def _is_override(event: Event) -> bool:
    return isinstance(event, TakingBack) or is_keyed_over_sure_reading(event)


def _is_change(event: Event) -> bool:
    if isinstance(event, Played):
        return isinstance(event.result.command(), Turn)
    return isinstance(event, HousekeepingEvent | RulesChanged)


def _count_roll(shift: Shift, table: Table, event: Rolled | Corrected) -> None:
    if isinstance(event, Corrected):
        game_before = event.taken_back.restored.game
        dice_set = event.taken_back.dice_set
    else:
        game_before = table.game
        dice_set = event.dice_set
    hour = moment(event).replace(minute=0, second=0, microsecond=0)
    shift.rolls_by_hour[hour] += 1
    shift.dice_sets.add(dice_set or "")
    if event.result.ends_round:
        shift.rounds += 1
    if event.result.outcome is CrapsOutcome.SEVEN_OUT:
        assert isinstance(game_before, Craps), "No other game has this outcome."
        shift.hand_lengths.append(game_before.state.hand.rolls + 1)
