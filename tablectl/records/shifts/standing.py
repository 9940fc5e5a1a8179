"""Counts the rolls, hands and rounds of a span that stand."""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from functools import reduce
from typing import NamedTuple

from tablectl.records.history.corrections import ChangedMove, CorrectedResult
from tablectl.records.history.span import Span
from tablectl.records.history.times import moment
from tablectl.rules.game import Game
from tablectl.rules.results import RollResult
from tablectl.table.events import Played, Rolled
from tablectl.table.pace import Pace


class StandingThrow(NamedTuple):
    # This is the start of the hour in which it was first called.
    hour: datetime
    at: datetime
    dice_set: str


class StandingPlay:
    """Give it the span's play and corrections in order."""

    def __init__(self, span: Span) -> None:
        self._span = span
        # All of these are by the seq under which the roll or command was first recorded.
        self._throws: dict[int, StandingThrow] = {}
        self._hand_lengths: dict[int, int] = {}
        self._round_ends: set[int] = set()
        self._breaks: list[int] = []

    def gaps(self) -> Iterator[tuple[int, float]]:
        """Each roll that stands, with the seconds since the one before. They may be infinite."""
        previous = None
        for seq, throw in self._throws.items():
            breaks_before = bisect(self._breaks, seq)
            is_timed = previous and previous[0] == breaks_before
            yield (
                seq,
                (throw.at - previous[1]).total_seconds() if previous and is_timed else math.inf,
            )
            previous = breaks_before, throw.at

    @property
    def pace(self) -> Pace:
        return reduce(Pace.with_gap, (gap for _, gap in self.gaps()), Pace())

    def add_break(self, seq: int) -> None:
        """Nobody knows how long passed just before this event."""
        self._breaks.append(seq)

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
            at = moment(event)
            hour = at.replace(minute=0, second=0, microsecond=0)
            self._throws[event.seq] = StandingThrow(hour, at, event.dice_set or "")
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
