"""Which bets a house offers, and which stakes it takes on them."""

from difflib import get_close_matches
from typing import NamedTuple

from tablectl.language.message import Message
from tablectl.rules.craps.bet import Bet
from tablectl.rules.craps.catalogue import bets_of
from tablectl.rules.house import House
from tablectl.rules.money import round_up
from tablectl.rules.refusal import Reason, Refusal


class Limits(NamedTuple):
    least: int
    most: int | None


NO_LIMITS = Limits(0, None)


def offered_bet(house: House, name: str) -> Bet:
    if house.offers(name):
        return bets_of(house)[name]
    nearest = get_close_matches(name, [bet for bet in house.bets if house.offers(bet)])
    if nearest:
        message = Message("craps.unknown_bet_but_near", bet=repr(name), nearest=tuple(nearest))
    else:
        message = Message("craps.unknown_bet", bet=repr(name))
    raise Refusal(Reason.UNKNOWN_BET, message)


def limits(house: House, bet: Bet) -> Limits:
    """Odds are capped only by their multiple, unless the house gives them a maximum too."""
    terms = house.bets[bet.name]
    tables_maximum = None if bet.flat else house.craps.maximum
    return Limits(terms.minimum or house.craps.minimum, terms.maximum or tables_maximum)


def stake_step(house: House, bet: Bet) -> int:
    """A split bet needs a whole chip for each of its parts."""
    return house.craps.chip * max(1, len(bet.parts))


def least_stake(house: House, bet: Bet) -> int:
    return round_up(limits(house, bet).least, stake_step(house, bet))


def check_stake(house: House, bet: Bet, stake: int) -> None:
    least, most = limits(house, bet)
    check_whole_chips(house, bet, stake, Limits(least, most))
    money = house.money
    if stake < least:
        message = Message("craps.too_low", bet=bet.label, least=money(least), stake=money(stake))
        raise Refusal(Reason.BELOW_MINIMUM, message)
    if most and stake > most:
        message = Message("craps.too_high", bet=bet.label, most=money(most), stake=money(stake))
        raise Refusal(Reason.ABOVE_MAXIMUM, message)


def check_whole_chips(house: House, bet: Bet, stake: int, within: Limits = NO_LIMITS) -> None:
    step = stake_step(house, bet)
    if stake % step == 0:
        return
    nearest = house.multiples_near(stake, step, *within)
    if bet.parts:
        message = Message(
            "craps.not_whole_parts",
            bet=bet.label,
            parts=len(bet.parts),
            step=house.money(step),
            nearest=nearest,
        )
    else:
        message = Message(
            "craps.not_whole_chips", bet=bet.label, step=house.money(step), nearest=nearest
        )
    raise Refusal(Reason.NOT_WHOLE_CHIPS, message)
