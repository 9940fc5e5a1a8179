"""Inside, outside and across: one sum, shared between several place bets as a dealer would."""

from collections.abc import Mapping
from math import gcd

from tablectl.language.message import Message
from tablectl.rules.craps.hand import EXTREMES, NUMBERS
from tablectl.rules.craps.limits import limits, offered_bet
from tablectl.rules.house import House
from tablectl.rules.money import MOST_CENTS, round_up
from tablectl.rules.refusal import Reason, Refusal

USUAL_WEIGHT = 5
SPREADS = {
    "inside": (5, 6, 8, 9),
    "outside": (4, 5, 9, 10),
    "across": NUMBERS,
    "extremes": EXTREMES,
}


def place_bets(spread: str) -> tuple[str, ...]:
    return tuple(f"place_{number}" for number in SPREADS.get(spread, ()))


def offered_spreads(house: House) -> list[str]:
    return [spread for spread in SPREADS if all(map(house.offers, place_bets(spread)))]


def weight(number: int | None) -> int:
    return 6 if number in (6, 8) else USUAL_WEIGHT


def shares(house: House, spread: str, amount: int, left_out: int | None) -> Mapping[str, int]:
    """The 6 and the 8 take six chips for every five on another number, so that they pay evenly."""
    offered = offered_spreads(house)
    if spread not in offered:
        known = tuple(offered) or Message("craps.no_spreads")
        message = Message("craps.unknown_spread", spread=repr(spread), known=known)
        raise Refusal(Reason.UNKNOWN_BET, message)
    numbers = [number for number in SPREADS[spread] if number != left_out]
    weights = {f"place_{number}": weight(number) for number in numbers}
    whole = sum(weights.values())
    step = whole // gcd(*weights.values()) * house.craps.chip
    if amount % step:
        allowed = [
            (limits(house, offered_bet(house, bet)), share) for bet, share in weights.items()
        ]
        least = max(round_up(each.least * whole, share) // share for each, share in allowed)
        most = min((each.most or MOST_CENTS) * whole // share for each, share in allowed)
        message = Message(
            "craps.not_whole_chips",
            bet=spread.capitalize(),
            step=house.money(step),
            nearest=house.multiples_near(amount, step, least, most),
        )
        raise Refusal(Reason.NOT_WHOLE_CHIPS, message)
    return {bet: amount * share // whole for bet, share in weights.items()}
