"""The areas of the layout that a roll decides or moves, in the order that a dealer works them."""

from typing import NamedTuple

from tablectl.rules.codec import Json
from tablectl.rules.commands import Dice
from tablectl.rules.craps import pay
from tablectl.rules.craps.bets import BETS, Bet
from tablectl.rules.craps.hand import Hand
from tablectl.rules.craps.pay import Decision
from tablectl.rules.house import House
from tablectl.rules.money import to_one

# A dealer takes what lost, then pays in the catalogue's order, then moves the come bets.
STAGE = {"lose": 0, "win": 1, "push": 1, "move": 2}
RANK = {name: rank for rank, name in enumerate(BETS)}
LONG_BETS = [bet for bet in BETS.values() if set(bet.watches) - {"point"}]
SHORT_BETS = [bet for bet in BETS.values() if bet not in LONG_BETS]


class Area(NamedTuple):
    order: tuple[int, int]
    bet: Bet
    decision: Decision
    shown: Json


def areas(house: House, hand: Hand, dice: Dice) -> list[Area]:
    """Most bets go by the point and the dice alone, so those are worked out once for a house."""
    if (short := house.worked_out.get((hand.point, dice))) is None:
        short = house.worked_out[hand.point, dice] = _decided(house, SHORT_BETS, hand, dice)
    decided = sorted(short + _decided(house, LONG_BETS, hand, dice))
    return [area for area in decided if area.bet.holds_chips(hand)]


def place(name: str, result: str) -> tuple[int, int]:
    return STAGE[result], RANK[name]


def _decided(house: House, bets: list[Bet], hand: Hand, dice: Dice) -> list[Area]:
    return sorted(
        Area(place(bet.name, decision.result), bet, decision, _shown(decision))
        for bet in bets
        if house.offers(bet.name) and (decision := pay.decide(house, bet, hand, dice))
    )


def _shown(decision: Decision) -> Json:
    if decision.result == "win":
        return {"result": "win", "pays": to_one(decision.rate)}
    if decision.result == "move":
        return {"result": "move", "to": decision.to}
    if decision.result == "lose" and decision.parts:
        return {"result": "lose", "loses": to_one(-decision.rate)}
    return {"result": decision.result}
