"""The areas of the layout that a roll decides or moves, in the order that a dealer works them."""

from typing import NamedTuple

from tablectl.rules.commands import Dice
from tablectl.rules.craps import pay
from tablectl.rules.craps.bet import Bet
from tablectl.rules.craps.catalogue import offered_bets
from tablectl.rules.craps.hand import Hand
from tablectl.rules.craps.pay import Decision
from tablectl.rules.house import House, once_for_a_house
from tablectl.rules.results import Area, Fate

# A dealer takes what lost, then pays in the catalogue's order, and then moves the come bets.
STAGE = {Fate.LOSE: 0, Fate.WIN: 1, Fate.PUSH: 1, Fate.MOVE: 2}


class DecidedArea(NamedTuple):
    # This comes first, so that areas sort into the dealer's order.
    order: int
    bet: Bet
    decision: Decision
    area: Area


class _Cloth(NamedTuple):
    """A house's bets, sorted by how much work each roll must do for them."""

    ranks: dict[str, int]
    # A long bet depends on more of the hand's history than its point.
    long_bets: list[Bet]
    short_bets: list[Bet]
    # The others go by the point and the dice alone, so each such case is worked out only once.
    short_areas: dict[tuple[int | None, Dice], list[DecidedArea]]


def decided_areas(house: House, hand: Hand, dice: Dice) -> list[DecidedArea]:
    cloth = _cloth(house)
    case = (hand.point, dice)
    if case not in cloth.short_areas:
        cloth.short_areas[case] = _decided(house, cloth.short_bets, hand, dice)
    areas = cloth.short_areas[case]
    # Most rolls decide no long bet, and then there is nothing to sort.
    long_bets = [bet for bet in cloth.long_bets if bet.judge(hand, dice)]
    if long_bets:
        areas = sorted(areas + _decided(house, long_bets, hand, dice))
    return [area for area in areas if area.bet.holds_chips(hand)]


def decided_area(
    house: House, bet: Bet, hand: Hand, dice: Dice, called_on: bool | None = None
) -> DecidedArea | None:
    decision = pay.decide(house, bet, hand, dice, called_on)
    if decision is None:
        return None
    ranks = _cloth(house).ranks
    order = STAGE[decision.result] * len(ranks) + ranks[bet.name]
    return DecidedArea(order, bet, decision, _area(decision, house.bets[bet.name].lamp))


@once_for_a_house
def _cloth(house: House) -> _Cloth:
    bets = offered_bets(house)
    return _Cloth(
        ranks={bet.name: rank for rank, bet in enumerate(bets)},
        long_bets=[bet for bet in bets if bet.chances],
        short_bets=[bet for bet in bets if not bet.chances],
        short_areas={},
    )


def _decided(house: House, bets: list[Bet], hand: Hand, dice: Dice) -> list[DecidedArea]:
    areas = (decided_area(house, bet, hand, dice) for bet in bets)
    return sorted(area for area in areas if area)


def _area(decision: Decision, lamp: str | None) -> Area:
    match decision.result:
        case Fate.WIN:
            return Area(Fate.WIN, pays=decision.rate, lamp=lamp)
        case Fate.LOSE:
            return Area(Fate.LOSE, loses=-decision.rate if decision.parts else None, lamp=lamp)
        case Fate.PUSH:
            return Area(Fate.PUSH)
        case Fate.MOVE:
            return Area(Fate.MOVE, to=decision.moves_to)
