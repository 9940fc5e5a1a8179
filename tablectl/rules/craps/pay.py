"""What one roll does to one bet under a house's terms, and what that comes to in money."""

from fractions import Fraction
from typing import NamedTuple

from tablectl.rules.commands import Dice
from tablectl.rules.craps.bets import BETS, Bet
from tablectl.rules.craps.hand import Hand
from tablectl.rules.house import House, Terms
from tablectl.rules.money import round_down


class Decision(NamedTuple):
    result: str
    rate: Fraction = Fraction(0)  # the player's gain or loss for each unit staked
    to: str = ""  # where a moving bet goes
    parts: tuple[Fraction, ...] = ()  # of a split bet, each part's rate


LOSE, PUSH = Decision("lose", Fraction(-1)), Decision("push")


def decide(
    house: House, bet: Bet, hand: Hand, dice: Dice, called_on: bool | None = None
) -> Decision | None:
    if bet.parts:
        decisions = (decide(house, BETS[part], hand, dice) for part in bet.parts)
        parts = tuple(decision.rate for decision in decisions if decision)
        if parts.count(LOSE.rate) == len(parts):
            return LOSE
        rate = Fraction(sum(parts), len(parts))
        return Decision("win" if rate > 0 else "lose" if rate else "push", rate, parts=parts)
    verdict = bet.judge(hand, dice)
    if verdict is None:
        return None
    terms = house.bets[bet.name]
    if not (bool(hand.point or terms.works_on_come_out) if called_on is None else called_on):
        return PUSH if bet.flat else None  # odds that are off go back with their flat bet
    if verdict.result == "move":
        return Decision("move", to=f"{bet.name}_{verdict.number}")
    if verdict.result == "win" and (pays := pays_on(terms, verdict.number)):
        return Decision("win", pays)
    return PUSH if verdict.result == "push" else LOSE


def pays_on(terms: Terms, number: int) -> Fraction | None:
    return terms.pays_on.get(number, terms.pays)


def winnings(house: House, stake: int, decision: Decision) -> int:
    """The player's gain or loss, before any commission."""
    if decision is LOSE:
        return -stake
    if decision.parts:
        share = stake // len(decision.parts)
        parts = (LOSE if rate < 0 else Decision("win", rate) for rate in decision.parts)
        return sum(winnings(house, share, part) for part in parts)
    return round_down(stake, decision.rate, house.craps.round_winnings_to or house.craps.chip)


def commission_rate(terms: Terms, when: str) -> Fraction:
    """The commission due `when` ("bet" or "win") for each unit staked, unrounded."""
    if terms.commission_when != when:
        return Fraction(0)
    return (
        terms.commission * (terms.pays or 1) if terms.commission_of == "win" else terms.commission
    )


def commission(house: House, terms: Terms, stake: int, when: str) -> int:
    if not (terms.commission and stake and terms.commission_when == when):
        return 0
    step = house.craps.round_commission_to or house.craps.chip
    return max(1, (stake * commission_rate(terms, when) / step + Fraction(1, 2)) // 1) * step
