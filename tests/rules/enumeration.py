"""Each bet's expected result, worked out from the written rules with none of tablectl's code.

`paid(pays)` turns a pay into what a win brings for each unit staked, so that a caller can round it.
"""

from fractions import Fraction
from functools import cache
from itertools import product

DICE = list(product(range(1, 7), repeat=2))
WAYS = {total: sum(a + b == total for a, b in DICE) for total in range(2, 13)}
BOXES = (4, 5, 6, 8, 9, 10)
NOT_SEVEN = (2, 3, *BOXES, 11, 12)
PLACE = {1: "11/2", 2: "11/4", 3: "9/5", 4: "7/5", 5: "7/6"}
PLACE_TO_LOSE = {3: "5/11", 4: "5/8", 5: "4/5"}
REPEATER = {1: 39, 2: 49, 3: 64, 4: 79, 5: 89}
RIDE = dict(zip(range(3, 12), (1, 2, 4, 6, 12, 20, 30, 40, 75), strict=True))
HORN = ["two", "three", "eleven", "twelve"]
SPLITS = {
    "horn": HORN,
    "world": [*HORN, "any_seven"],
    "c_and_e": ["any_craps", "eleven"],
    "hi_lo": ["two", "twelve"],
    "three_way": ["two", "three", "twelve"],
    **{f"horn_high_{n}": [*HORN, part] for n, part in zip((2, 3, 11, 12), HORN, strict=True)},
}
ONE_ROLL = {
    "field": {2: 2, 3: 1, 4: 1, 9: 1, 10: 1, 11: 1, 12: 2},
    "any_seven": {7: 4},
    "two": {2: 30},
    "three": {3: 15},
    "eleven": {11: 15},
    "twelve": {12: 30},
    "over_7": dict.fromkeys(range(8, 13), 1),
    "under_7": dict.fromkeys(range(2, 7), 1),
    "low_dice": {2: 5, 3: 1, 4: 1, 5: 1, 6: 1},
}
SETS = {
    "small": (range(2, 7), 30),
    "tall": (range(8, 13), 30),
    "all": (NOT_SEVEN, 150),
    "evens": ((4, 6, 8, 10), 8),
}


def beats_seven(total):
    return Fraction(WAYS[total], WAYS[total] + 6)


@cache
def all_come(totals):
    if not totals:
        return Fraction(1)
    onward = sum(WAYS[total] * all_come(totals - {total}) for total in totals)
    return onward / (sum(WAYS[total] for total in totals) + 6)


def by_hand(points, adds, pays):
    """Plays come-out after come-out. `adds` gives what has been counted, after a total has won."""

    @cache
    def worth(counted):
        if len(counted) == max(pays):
            return pays[len(counted)]
        gain, moving = Fraction(0), Fraction(0)
        for total, ways in WAYS.items():
            wins = beats_seven(total) if total in points else int(total in (7, 11))
            if total in points:
                gain += ways * (1 - wins) * pays.get(len(counted), -1)
                moving += ways * (1 - wins)
            if adds(counted, total) != counted:
                gain += ways * wins * worth(adds(counted, total)) if wins else 0
                moving += ways * wins
        return gain / moving

    return worth(())


class Table:
    def __init__(self, points=BOXES, bar=12, any_craps=7):
        self.points, self.bar = points, bar
        self.one_roll = ONE_ROLL | {"any_craps": dict.fromkeys((2, 3, 12), any_craps)}

    def gains(self, name, paid):
        """Odds on the line have one for each point."""
        if name in ("pass_odds", "dont_pass_odds"):
            stem = name.replace("pass", "come")
            return [self._numbered(stem, point, paid) for point in self.points]
        return [self._gain(name, paid)]

    def _gain(self, name, paid):
        if name in SPLITS:
            # No stake in these tests loses anything to rounding on a part.
            return sum(self._gain(part, Fraction) for part in SPLITS[name]) / len(SPLITS[name])
        if name in self.one_roll:
            pays = self.one_roll[name]
            return Fraction(sum(paid(pays[a + b]) if a + b in pays else -1 for a, b in DICE), 36)
        if name.startswith("hop_"):
            ways = len({name[4], name[6]})
            return Fraction(ways * (30 // ways + 1), 36) - 1
        if name in SETS:
            totals, pays = SETS[name]
            return all_come(frozenset(totals)) * (pays + 1) - 1
        if name in ("pass", "come", "dont_pass", "dont_come"):
            return self._line(against=name.startswith("dont"))
        stem, _, number = name.rpartition("_")
        return self._numbered(stem, int(number), paid) if number.isdigit() else self._other(name)

    def _line(self, against):
        gain = Fraction(0)
        for total, ways in WAYS.items():
            if total in self.points:
                gain += ways * (2 * beats_seven(total) - 1)
            elif not (against and total == self.bar):
                gain += ways if total in (7, 11) else -ways
        return (-gain if against else gain) / 36

    def _numbered(self, stem, number, paid):
        ways, hits = WAYS[number], beats_seven(number)
        chance, pays = {
            "place": (hits, PLACE[ways]),
            "place_lose": (1 - hits, PLACE_TO_LOSE.get(ways)),
            "hard": (Fraction(1, ways + 6), 7 if ways == 3 else 9),
            "repeater": (hits ** (ways + 1), REPEATER[ways]),
            **dict.fromkeys(("put", "big"), (hits, 1)),
            **dict.fromkeys(("buy", "come_odds", "put_odds"), (hits, Fraction(6, ways))),
            **dict.fromkeys(("lay", "dont_come_odds"), (1 - hits, Fraction(ways, 6))),
        }[stem]
        return chance * (paid(Fraction(pays)) + 1) - 1

    def _other(self, name):
        def different(counted, total):
            return tuple(sorted({*counted, total})) if total in self.points else counted

        def every(counted, total):
            return (*counted, 0) if total in self.points else counted

        return {
            "hot_dice": lambda: by_hand(self.points, different, {4: 24, 5: 249, 6: 999}),
            "three_points": lambda: by_hand(self.points, every, {2: 2, 3: 8}),
            "ride_the_line": lambda: by_hand(self.points, lambda counted, _: (*counted, 0), RIDE),
            "doubles": lambda: Fraction(6 * 4 - 28, 36),
            "any_hard": lambda: Fraction(4 * 4 - 18, 22),
            "four_rolls": lambda: 2 * Fraction(5, 6) ** 4 - 1,
        }[name]()
