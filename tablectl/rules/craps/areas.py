"""The areas of the layout that a roll decides or moves, in the order that a dealer works them."""

from typing import NamedTuple

from tablectl.rules.commands import Dice
from tablectl.rules.craps import pay
from tablectl.rules.craps.bet import Bet, Memory
from tablectl.rules.craps.bets import BETS
from tablectl.rules.craps.hand import Hand
from tablectl.rules.craps.pay import Decision
from tablectl.rules.house import House, once_for_a_house
from tablectl.rules.results import Area, Fate

# A dealer takes what lost, then pays in the catalogue's order, and then moves the come bets.
STAGE = {Fate.LOSE: 0, Fate.WIN: 1, Fate.PUSH: 1, Fate.MOVE: 2}
RANK = {name: rank for rank, name in enumerate(BETS)}
# A long bet depends on more of the hand's history than its point.
LONG_BETS = [bet for bet in BETS.values() if set(bet.depends_on) - {Memory.POINT}]
SHORT_BETS = [bet for bet in BETS.values() if bet not in LONG_BETS]


class DecidedArea(NamedTuple):
    # This comes first, so that areas sort into the dealer's order.
    order: int
    bet: Bet
    decision: Decision
    area: Area


def decided_areas(house: House, hand: Hand, dice: Dice) -> list[DecidedArea]:
    known = _short_areas_so_far(house)
    if (hand.point, dice) not in known:
        known[hand.point, dice] = _decided(house, SHORT_BETS, hand, dice)
    areas = known[hand.point, dice] + _decided(house, LONG_BETS, hand, dice)
    return [area for area in sorted(areas) if area.bet.holds_chips(hand)]


def decided_area(
    house: House, bet: Bet, hand: Hand, dice: Dice, called_on: bool | None = None
) -> DecidedArea | None:
    decision = pay.decide(house, bet, hand, dice, called_on)
    if decision is None:
        return None
    order = STAGE[decision.result] * len(RANK) + RANK[bet.name]
    return DecidedArea(order, bet, decision, _area(decision))


@once_for_a_house
def _short_areas_so_far(_house: House) -> dict[tuple[int | None, Dice], list[DecidedArea]]:
    """Most bets go by the point and the dice alone, so each such case is worked out only once."""
    return {}


def _decided(house: House, bets: list[Bet], hand: Hand, dice: Dice) -> list[DecidedArea]:
    areas = (decided_area(house, bet, hand, dice) for bet in bets if house.offers(bet.name))
    return sorted(area for area in areas if area)


def _area(decision: Decision) -> Area:
    match decision.result:
        case Fate.WIN:
            return Area(Fate.WIN, pays=decision.rate)
        case Fate.LOSE:
            return Area(Fate.LOSE, loses=-decision.rate if decision.parts else None)
        case Fate.PUSH:
            return Area(Fate.PUSH)
        case Fate.MOVE:
            return Area(Fate.MOVE, to=decision.moves_to)
