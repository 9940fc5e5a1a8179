"""The exact chances of the bets that follow a whole run of rolls.

To walk through every state of such a bet would hold up a table that is changing its rules.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cache

from tablectl.rules.craps.definitions import CountBeforeSeven, Counted, PointsMade, SetBeforeSeven

# Each chance is listed under its key in the bet's pay table, which is 0 if the bet has none.
Chances = Mapping[int, Fraction]
SEVENS = 6


def ways(total: int) -> int:
    """How many of the 36 throws make this total."""
    return 6 - abs(total - 7)


def of_count(shape: CountBeforeSeven) -> Chances:
    hits = sum(map(ways, shape.totals))
    return {0: Fraction(hits, hits + SEVENS) ** shape.times}


def of_set(shape: SetBeforeSeven) -> Chances:
    """It uses inclusion and exclusion over the totals that a 7 could come before."""
    # The subsets are gathered by their number of ways, and those of odd size count against.
    subsets = Counter({0: 1})
    for total in shape.totals:
        subsets.subtract({hits + ways(total): count for hits, count in subsets.items()})
    terms = (Fraction(count * SEVENS, hits + SEVENS) for hits, count in subsets.items())
    return {0: sum(terms, Fraction(0))}


@cache
def of_points(shape: PointsMade, points: tuple[int, ...]) -> Chances:
    at_least = _chances_of_reaching(shape, points)
    chances = {count: at_least[count] - at_least[count + 1] for count in range(shape.up_to)}
    return chances | {shape.up_to: at_least[shape.up_to]}


def _chances_of_reaching(shape: PointsMade, points: tuple[int, ...]) -> list[Fraction]:
    """A come-out that neither adds to the count nor ends the hand can be disregarded."""
    made = [Fraction(ways(point) ** 2, ways(point) + SEVENS) for point in points]
    seven_out = sum(map(ways, points)) - sum(made, Fraction(0))
    if shape.counts is Counted.DIFFERENT_POINTS:
        return _chances_of_different_points(tuple(sorted(made)), seven_out)
    adds = sum(made, Fraction(0))
    if shape.counts is Counted.LINE_WINS:
        adds += sum(ways(natural) for natural in (7, 11) if natural not in points)
    return [(adds / (adds + seven_out)) ** count for count in range(shape.up_to + 1)]


@cache
def _chances_of_different_points(made: tuple[Fraction, ...], seven_out: Fraction) -> list[Fraction]:
    """Points that are equally likely need not be told apart, which keeps the states few."""
    at_least = []
    still_to_make = {made: Fraction(1)}
    while still_to_make:
        at_least.append(sum(still_to_make.values(), Fraction(0)))
        onward = defaultdict[tuple[Fraction, ...], Fraction](Fraction)
        for left, chance in still_to_make.items():
            share = chance / (sum(left) + seven_out)
            for index, weight in enumerate(left):
                onward[left[:index] + left[index + 1 :]] += share * weight
        still_to_make = onward
    return at_least
