"""Exact house edges, found by playing every roll through the same decisions that pay the table."""

from collections import defaultdict
from fractions import Fraction
from itertools import combinations_with_replacement

from tablectl.rules.craps import pay
from tablectl.rules.craps.bets import BETS, Bet
from tablectl.rules.craps.hand import NUMBERS, Hand
from tablectl.rules.house import House

ROLLS = {
    dice: Fraction(len(set(dice)), 36) for dice in combinations_with_replacement(range(1, 7), 2)
}

Position = tuple[str, Hand]
Equation = dict[Position | None, Fraction]  # a position's worth: None holds the constant


def house_edge(house: House, bet: Bet) -> Fraction:
    """Per decided bet, of stake plus commission, before rounding. A push counts as decided.

    Odds on the line are made once the point is known, so theirs is the least over the points.
    """
    points = NUMBERS if bet.flat and bet.number is None else (None,)
    gain = max(_expected_gain(house, (bet.name, Hand(point))) for point in points)
    charged = pay.commission_rate(house.bets[bet.name], "bet")
    return (charged - gain) / (1 + charged)


def edgeless(house: House) -> dict[str, Fraction]:
    """The bets on offer, other than odds, that leave the house nothing."""
    edges = {
        name: house_edge(house, bet)
        for name, bet in BETS.items()
        if house.offers(name) and not (bet.flat or bet.comes_from) and _may_differ(house, bet)
    }
    return {name: edge for name, edge in edges.items() if edge <= 0}


def _may_differ(house: House, bet: Bet) -> bool:
    """The long bets take seconds to solve on a Pi, and at the catalogue's pays have an edge."""
    terms = house.bets[bet.name]
    return not bet.watches or (terms.pays, terms.pays_on) != (bet.terms.pays, bet.terms.pays_on)


def _equation(house: House, position: Position) -> Equation:
    (name, hand), equation = position, defaultdict[Position | None, Fraction](Fraction)
    bet = BETS[name]
    for dice, chance in ROLLS.items():
        decision = pay.decide(house, bet, hand, dice, called_on=True)
        if decision is None or decision.to:
            after = hand.after(sum(dice))
            watched = Hand(**{field: getattr(after, field) for field in bet.watches})
            equation[decision.to if decision else name, watched] += chance
        elif decision.result == "win":
            equation[None] += chance * (
                decision.rate - pay.commission_rate(house.bets[name], "win")
            )
        else:
            equation[None] += chance * decision.rate
    return equation


def _expected_gain(house: House, start: Position) -> Fraction:
    """Solves the chain of positions by substitution, deepest first."""
    equations: dict[Position, Equation] = {}
    open_: set[Position] = set()

    def solve(position: Position) -> Equation:
        """The position's worth, in terms of only those positions that are still being solved."""
        open_.add(position)
        if position not in equations:
            equations[position] = _equation(house, position)
        solved = defaultdict[Position | None, Fraction](Fraction)
        for onward, chance in equations[position].items():
            terms = {onward: Fraction(1)} if onward is None or onward in open_ else solve(onward)
            for term, weight in terms.items():
                solved[term] += chance * weight
        leaves = 1 - solved.pop(position, 0)
        open_.remove(position)
        equations[position] = {term: weight / leaves for term, weight in solved.items()}
        return equations[position]

    return solve(start)[None]
