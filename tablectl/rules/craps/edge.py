"""Exact house edges, from the chance of each way in which a bet can end."""

from collections import Counter, defaultdict
from fractions import Fraction
from typing import NamedTuple

from tablectl.rules.craps import pay
from tablectl.rules.craps.bet import Bet, Section
from tablectl.rules.craps.catalogue import bets_of, offered_bets
from tablectl.rules.craps.definitions import THROWS
from tablectl.rules.craps.hand import Hand
from tablectl.rules.craps.limits import least_stake
from tablectl.rules.craps.pay import Decision
from tablectl.rules.craps.settings import Charged
from tablectl.rules.house import House
from tablectl.rules.results import Fate


class BetPosition(NamedTuple):
    """A bet that is up. Only a bet on the line has a point."""

    bet: str
    point: int | None = None


class Ending(NamedTuple):
    # A Come bet ends under the name of the number that it moved to.
    bet: str
    decision: Decision


def house_edge(house: House, bet: Bet) -> Fraction:
    """The edge for each bet decided, on its stake and commission, before rounding or any cap.

    A push counts as decided. Odds on the line are made once the point is known, so their edge is
    the least over the points.
    """
    gain = max(
        sum(chance * _rate(house, ending) for ending, chance in _endings(house, start).items())
        for start in _starts(house, bet)
    )
    charged = pay.commission_rate(house.bets[bet.name], Charged.ON_BET)
    return (charged - gain) / (1 + charged)


def edge_at_minimum(house: House, bet: Bet) -> Fraction:
    """The edge on the least stake, as it is really paid. For odds on the line it is the worst."""
    stake = least_stake(house, bet)
    gain = min(
        sum(
            chance * pay.net(house, house.bets[ending.bet], stake, ending.decision)
            for ending, chance in _endings(house, start).items()
        )
        for start in _starts(house, bet)
    )
    charged = pay.commission(house, house.bets[bet.name], stake, Charged.ON_BET)
    return Fraction(charged - gain, stake + charged)


def bets_without_edge(house: House) -> dict[str, Fraction]:
    """The bets on offer, other than odds, that leave the house nothing."""
    bets = (bet for bet in offered_bets(house) if not (bet.flat or bet.comes_from))
    edges = {bet.name: house_edge(house, bet) for bet in bets}
    return {name: edge for name, edge in edges.items() if edge <= 0}


def _starts(house: House, bet: Bet) -> list[BetPosition]:
    if bet.flat and bet.section is Section.LINE:
        return [BetPosition(bet.name, point) for point in house.craps.points]
    return [BetPosition(bet.name)]


def _rate(house: House, ending: Ending) -> Fraction:
    rate = ending.decision.rate
    if ending.decision.result is Fate.WIN:
        return rate - pay.commission_rate(house.bets[ending.bet], Charged.ON_WIN)
    return rate


def _endings(house: House, position: BetPosition) -> dict[Ending, Fraction]:
    bet = bets_of(house)[position.bet]
    endings = defaultdict[Ending, Fraction](Fraction)
    if bet.chances:
        for number, chance in bet.chances().items():
            endings[Ending(bet.name, pay.won(house.bets[bet.name], number))] += chance
        endings[Ending(bet.name, pay.LOSE)] += 1 - sum(endings.values())
        return endings
    ways = _ways_onward(house, bet, position)
    for onward, count in ways.items():
        chance = Fraction(count, ways.total())
        if isinstance(onward, Ending):
            endings[onward] += chance
            continue
        for ending, later_chance in _endings(house, onward).items():
            endings[ending] += chance * later_chance
    return endings


def _ways_onward(house: House, bet: Bet, position: BetPosition) -> Counter[Ending | BetPosition]:
    """Puts each throw through the decisions that pay the table, and drops those that do nothing."""
    hand = Hand(position.point)
    ways = Counter[Ending | BetPosition]()
    for dice in THROWS:
        decision = pay.decide(house, bet, hand, dice, called_on=True)
        onward: Ending | BetPosition = position
        if decision and decision.moves_to:
            onward = BetPosition(decision.moves_to)
        elif decision:
            onward = Ending(bet.name, decision)
        elif bet.section is Section.LINE:
            onward = BetPosition(bet.name, hand.after(sum(dice), house.craps.points).point)
        # A double comes up in one way of 36, and any other pair in two.
        ways[onward] += len(set(dice))
    del ways[position]
    return ways
