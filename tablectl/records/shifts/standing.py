"""Counts the rolls, hands and rounds of a span that stand."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple

from tablectl.records.history.corrections import ChangedMove, CorrectedResult
from tablectl.records.history.span import Span
from tablectl.records.history.times import moment
from tablectl.rules.game import Game
from tablectl.rules.results import RollResult
from tablectl.table.events import Played, Rolled


class StandingThrow(NamedTuple):
    # This is the start of the hour in which it was first called.
    hour: datetime
    dice_set: str


class StandingPlay:
    """Give it the span's play and corrections in order."""

    def __init__(self, span: Span) -> None:
        self._span = span
        # All of these are by the seq under which the roll or command was first recorded.
        self._throws: dict[int, StandingThrow] = {}
        self._hand_lengths: dict[int, int] = {}
        self._round_ends: set[int] = set()

    @property
    def rolls_by_hour(self) -> Counter[datetime]:
        return Counter(throw.hour for throw in self._throws.values())

    @property
    def dice_sets(self) -> set[str]:
        return {throw.dice_set for throw in self._throws.values()}

    @property
    def hand_lengths(self) -> list[int]:
        """A hand is counted once it has ended."""
        return [length for _, length in sorted(self._hand_lengths.items())]

    @property
    def rounds(self) -> int:
        return len(self._round_ends)

    def add(self, game_before: Game, event: Rolled | Played) -> None:
        if isinstance(event, Rolled):
            hour = moment(event).replace(minute=0, second=0, microsecond=0)
            self._throws[event.seq] = StandingThrow(hour, event.dice_set or "")
        self._count(event.seq, CorrectedResult(event.result, game_before))

    def correct(self, change: ChangedMove) -> None:
        if change.origin not in self._span:
            # An earlier shift has counted it, and keeps it.
            return
        self._hand_lengths.pop(change.origin, None)
        self._round_ends.discard(change.origin)
        if change.new:
            self._count(change.origin, change.new)
        else:
            self._throws.pop(change.origin, None)

    def _count(self, origin: int, standing: CorrectedResult) -> None:
        result, game_before = standing
        if result.ends_round:
            self._round_ends.add(origin)
        if isinstance(result, RollResult) and (rolls := game_before.hand_ended_by(result)):
            self._hand_lengths[origin] = rolls
