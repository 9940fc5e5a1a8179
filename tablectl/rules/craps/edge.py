"""Exact house edges, found by playing every roll through the same decisions that pay the table."""

from collections import defaultdict
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import NamedTuple

from tablectl.rules.craps import pay
from tablectl.rules.craps.bet import Bet, Memory
from tablectl.rules.craps.bets import BETS
from tablectl.rules.craps.hand import NUMBERS, Hand
from tablectl.rules.craps.settings import Charged
from tablectl.rules.house import House
from tablectl.rules.results import Fate

# A double comes up in one way of 36, and any other pair in two.
CHANCES = {
    dice: Fraction(len(set(dice)), 36) for dice in combinations_with_replacement(range(1, 7), 2)
}


class Position(NamedTuple):
    """A bet that is up, with as much of the hand as it depends on."""

    bet: str
    hand: Hand


# A position's worth is a weighted sum of the worth of others, plus the constant under None.
Equation = dict[Position | None, Fraction]


def house_edge(house: House, bet: Bet) -> Fraction:
    """The edge for each bet decided, on its stake and commission, before rounding.

    A push counts as decided. Odds on the line are made once the point is known, so their edge is
    the least over the points.
    """
    points = NUMBERS if bet.flat and bet.number is None else (None,)
    gain = max(_expected_gain(house, Position(bet.name, Hand(point))) for point in points)
    charged = pay.commission_rate(house.bets[bet.name], Charged.ON_BET)
    return (charged - gain) / (1 + charged)


def bets_without_edge(house: House) -> dict[str, Fraction]:
    """The bets on offer, other than odds, that leave the house nothing."""
    edges = {
        name: house_edge(house, bet)
        for name, bet in BETS.items()
        if house.offers(name) and not (bet.flat or bet.comes_from) and _may_lack_edge(house, bet)
    }
    return {name: edge for name, edge in edges.items() if edge <= 0}


def _may_lack_edge(house: House, bet: Bet) -> bool:
    """The long bets take seconds to solve on a Pi, and at the catalogue's pays have an edge."""
    terms = house.bets[bet.name]
    pays_differ = terms.pays != bet.terms.pays or terms.pays_on != bet.terms.pays_on
    return pays_differ or not bet.depends_on


def _equation(house: House, position: Position) -> Equation:
    """A position's worth in terms of what one more roll leads to."""
    bet = BETS[position.bet]
    commission = pay.commission_rate(house.bets[bet.name], Charged.ON_WIN)
    equation: Equation = defaultdict(Fraction)
    for dice, chance in CHANCES.items():
        decision = pay.decide(house, bet, position.hand, dice, called_on=True)
        if decision is None or decision.moves_to:
            moved_to = decision.moves_to if decision else None
            hand = _as_far_as_it_matters(bet, position.hand.after(sum(dice)))
            equation[Position(moved_to or bet.name, hand)] += chance
        elif decision.result is Fate.WIN:
            equation[None] += chance * (decision.rate - commission)
        else:
            equation[None] += chance * decision.rate
    return equation


def _as_far_as_it_matters(bet: Bet, hand: Hand) -> Hand:
    """Forgetting what the bet does not depend on keeps the number of positions small."""
    return Hand(
        point=hand.point if Memory.POINT in bet.depends_on else None,
        points_made=hand.points_made if Memory.POINTS_MADE in bet.depends_on else frozenset(),
        since_seven=hand.since_seven if Memory.SINCE_SEVEN in bet.depends_on else frozenset(),
    )


def _expected_gain(house: House, start: Position) -> Fraction:
    """Solves the equations of all the positions by substitution, deepest first."""
    equations: dict[Position, Equation] = {}
    being_solved: set[Position] = set()

    def solve(position: Position) -> Equation:
        """The position's worth, in terms of only those positions that are still being solved."""
        being_solved.add(position)
        if position not in equations:
            equations[position] = _equation(house, position)
        solved: Equation = defaultdict(Fraction)
        for onward, chance in equations[position].items():
            if onward is None or onward in being_solved:
                solved[onward] += chance
                continue
            for term, weight in solve(onward).items():
                solved[term] += chance * weight
        chance_of_leaving = 1 - solved.pop(position, Fraction(0))
        being_solved.remove(position)
        equations[position] = {term: weight / chance_of_leaving for term, weight in solved.items()}
        return equations[position]

    return solve(start)[None]
