"""Where the dice stand: the point, and what has rolled that a bet may care about."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from tablectl.rules.results import Outcome
from tablectl.rules.wire_hints import Omissible

NUMBERS = (4, 5, 6, 8, 9, 10)
# These are points too at a crapless table.
EXTREMES = (2, 3, 11, 12)
ALL_POINTS = tuple(sorted(NUMBERS + EXTREMES))
TOTALS = range(2, 13)


class CrapsOutcome(Outcome):
    NATURAL = "natural"
    CRAPS = "craps"
    POINT_SET = "point_set"
    POINT_MADE = "point_made"
    SEVEN_OUT = "seven_out"
    NO_DECISION = "no_decision"


class Counts(NamedTuple):
    """More of a hand's history. It is kept only where the house has a bet that needs it."""

    # This is how often each total, from 2 to 12, has come since the last 7.
    since_seven: tuple[int, ...] = (0,) * len(TOTALS)
    points: int = 0
    naturals: int = 0
    # This is the point that was last made, unless a 7 has come since.
    last_point: int | None = None

    def times_rolled(self, totals: Collection[int]) -> int:
        return sum([self.since_seven[total - TOTALS.start] for total in totals])

    def after(self, total: int, outcome: CrapsOutcome) -> "Counts":
        if outcome is CrapsOutcome.SEVEN_OUT:
            return Counts()
        naturals = self.naturals + (outcome is CrapsOutcome.NATURAL)
        if total == 7:
            return Counts(points=self.points, naturals=naturals)
        rolled = list(self.since_seven)
        rolled[total - TOTALS.start] += 1
        if outcome is CrapsOutcome.POINT_MADE:
            return Counts(tuple(rolled), self.points + 1, naturals, total)
        return Counts(tuple(rolled), self.points, naturals, self.last_point)


NO_COUNTS = Counts()


@dataclass(frozen=True)
class Hand:
    """One shooter's turn with the dice, which lasts until a seven-out."""

    point: int | None = None
    rolls: int = 0
    points_made: frozenset[int] = frozenset()
    # These are the numbers to which a Come bet could have moved, and on which it could still be.
    come_numbers: frozenset[int] = frozenset()
    since_seven: frozenset[int] = frozenset()
    counts: Omissible[Counts] = NO_COUNTS

    def outcome(self, total: int, points: Collection[int]) -> CrapsOutcome:
        if self.point is None:
            if total in points:
                return CrapsOutcome.POINT_SET
            return CrapsOutcome.NATURAL if total in (7, 11) else CrapsOutcome.CRAPS
        if total == self.point:
            return CrapsOutcome.POINT_MADE
        return CrapsOutcome.SEVEN_OUT if total == 7 else CrapsOutcome.NO_DECISION

    def after(self, total: int, points: Collection[int]) -> "Hand":
        """The `counts` are left to the caller, who knows whether the house needs them."""
        if total == 7:
            return Hand() if self.point else Hand(None, self.rolls + 1, self.points_made)
        point = self.point
        points_made = self.points_made
        come_numbers = self.come_numbers
        if total in points and point is None:
            # A Come bet on this number has just won, and no new one is allowed on a come-out.
            point = total
            come_numbers -= {total}
        elif total in points:
            come_numbers |= {total}
            if total == point:
                point = None
                points_made |= {total}
        return Hand(point, self.rolls + 1, points_made, come_numbers, self.since_seven | {total})
