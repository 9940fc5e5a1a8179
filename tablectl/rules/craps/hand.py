"""Where the dice stand: the point, and what has rolled that a bet may care about."""

from dataclasses import dataclass

NUMBERS = (4, 5, 6, 8, 9, 10)


@dataclass(frozen=True)
class Hand:
    point: int | None = None
    rolls: int = 0
    points_made: frozenset[int] = frozenset()
    come_numbers: frozenset[int] = frozenset()  # where a Come bet could have moved and be up
    since_seven: frozenset[int] = frozenset()

    def outcome(self, total: int) -> str:
        if self.point is None:
            return "point_set" if total in NUMBERS else "natural" if total in (7, 11) else "craps"
        return {self.point: "point_made", 7: "seven_out"}.get(total, "no_decision")

    def after(self, total: int) -> "Hand":
        if total == 7:
            return Hand() if self.point else Hand(None, self.rolls + 1, self.points_made)
        point, made, come = self.point, self.points_made, self.come_numbers
        if total in NUMBERS and point is None:
            point, come = total, come - {total}
        elif total in NUMBERS:
            come |= {total}
            if total == point:
                point, made = None, made | {total}
        return Hand(point, self.rolls + 1, made, come, self.since_seven | {total})
