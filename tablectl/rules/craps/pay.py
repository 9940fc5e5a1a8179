"""What one roll does to one bet under a house's terms, and what that comes to in money."""

import math
from fractions import Fraction
from typing import NamedTuple

from tablectl.rules.commands import Dice
from tablectl.rules.craps.bet import Bet
from tablectl.rules.craps.bets import BETS
from tablectl.rules.craps.hand import Hand
from tablectl.rules.craps.settings import Basis, Charged, Terms
from tablectl.rules.house import House
from tablectl.rules.money import round_down
from tablectl.rules.results import Fate


class Decision(NamedTuple):
    result: Fate
    # This is the player's gain or loss for each unit staked.
    rate: Fraction = Fraction(0)
    moves_to: str | None = None
    # A split bet has a rate for each of its parts, because each is rounded by itself.
    parts: tuple[Fraction, ...] = ()


LOSE = Decision(Fate.LOSE, Fraction(-1))
PUSH = Decision(Fate.PUSH)


def decide(
    house: House, bet: Bet, hand: Hand, dice: Dice, called_on: bool | None = None
) -> Decision | None:
    """Gives None if the bet stays up. `called_on` is the player's call, if there is one."""
    if bet.parts:
        return _decide_split(house, bet, hand, dice)
    verdict = bet.judge(hand, dice)
    if verdict is None:
        return None
    terms = house.bets[bet.name]
    working = called_on
    if working is None:
        working = hand.point is not None or terms.works_on_come_out
    if not working:
        # Odds that are off are handed back when their flat bet is decided.
        return PUSH if bet.flat else None
    match verdict.result:
        case Fate.WIN:
            pays = terms.pays_for(verdict.number)
            return Decision(Fate.WIN, pays) if pays else LOSE
        case Fate.LOSE:
            return LOSE
        case Fate.PUSH:
            return PUSH
        case Fate.MOVE:
            return Decision(Fate.MOVE, moves_to=f"{bet.name}_{verdict.number}")


def _decide_split(house: House, bet: Bet, hand: Hand, dice: Dice) -> Decision:
    decisions = (decide(house, BETS[part], hand, dice) for part in bet.parts)
    parts = tuple(decision.rate for decision in decisions if decision)
    if all(part == LOSE.rate for part in parts):
        return LOSE
    rate = Fraction(sum(parts), len(parts))
    if rate == 0:
        return Decision(Fate.PUSH, parts=parts)
    return Decision(Fate.WIN if rate > 0 else Fate.LOSE, rate, parts=parts)


def winnings(house: House, stake: int, decision: Decision) -> int:
    """The player's gain or loss, before any commission."""
    if decision is LOSE:
        return -stake
    step = house.craps.winnings_step
    if not decision.parts:
        return round_down(stake, decision.rate, step)
    share = stake // len(decision.parts)
    return sum(-share if rate < 0 else round_down(share, rate, step) for rate in decision.parts)


def commission_rate(terms: Terms, when: Charged) -> Fraction:
    """The commission that is due at this moment for each unit staked, before rounding."""
    if terms.commission_when is not when:
        return Fraction(0)
    if terms.commission_of is Basis.WIN:
        return terms.commission * (terms.pays or 1)
    return terms.commission


def commission(house: House, terms: Terms, stake: int, when: Charged) -> int:
    """It is rounded to the nearest step, with halves going up, and is never less than one step."""
    if not (stake and terms.commission_when is when and terms.commission):
        return 0
    step = house.craps.commission_step
    steps = math.floor(stake * commission_rate(terms, when) / step + Fraction(1, 2))
    return max(1, steps) * step
