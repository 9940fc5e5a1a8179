"""Where the dice stand: the point, and what has rolled that a bet may care about."""

from dataclasses import dataclass

from tablectl.rules.results import Outcome

NUMBERS = (4, 5, 6, 8, 9, 10)


class CrapsOutcome(Outcome):
    NATURAL = "natural"
    CRAPS = "craps"
    POINT_SET = "point_set"
    POINT_MADE = "point_made"
    SEVEN_OUT = "seven_out"
    NO_DECISION = "no_decision"


@dataclass(frozen=True)
class Hand:
    """One shooter's turn with the dice, which lasts until a seven-out."""

    point: int | None = None
    rolls: int = 0
    points_made: frozenset[int] = frozenset()
    # These are the numbers to which a Come bet could have moved, and on which it could still be.
    come_numbers: frozenset[int] = frozenset()
    since_seven: frozenset[int] = frozenset()

    def outcome(self, total: int) -> CrapsOutcome:
        if self.point is None:
            if total in NUMBERS:
                return CrapsOutcome.POINT_SET
            return CrapsOutcome.NATURAL if total in (7, 11) else CrapsOutcome.CRAPS
        if total == self.point:
            return CrapsOutcome.POINT_MADE
        return CrapsOutcome.SEVEN_OUT if total == 7 else CrapsOutcome.NO_DECISION

    def after(self, total: int) -> "Hand":
        if total == 7:
            return Hand() if self.point else Hand(None, self.rolls + 1, self.points_made)
        point = self.point
        points_made = self.points_made
        come_numbers = self.come_numbers
        if total in NUMBERS and point is None:
            # A Come bet on this number has just won, and no new one is allowed on a come-out.
            point = total
            come_numbers -= {total}
        elif total in NUMBERS:
            come_numbers |= {total}
            if total == point:
                point = None
                points_made |= {total}
        return Hand(point, self.rolls + 1, points_made, come_numbers, self.since_seven | {total})
