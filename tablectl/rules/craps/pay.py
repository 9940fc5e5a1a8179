"""What one roll does to one bet under a house's terms, and what that comes to in money."""

import math
from fractions import Fraction
from typing import NamedTuple

from tablectl.rules.commands import Dice
from tablectl.rules.craps.bet import Bet
from tablectl.rules.craps.catalogue import bets_of
from tablectl.rules.craps.hand import Hand
from tablectl.rules.craps.settings import Basis, Charged, Rounding, Terms
from tablectl.rules.craps.verdicts import Verdict
from tablectl.rules.house import House
from tablectl.rules.money import round_down
from tablectl.rules.results import Fate, Settlement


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
    if not works(house, bet, hand, called_on):
        # Odds that are off are handed back when their flat bet is decided.
        return PUSH if bet.flat else None
    return on_verdict(bet, house.bets[bet.name], verdict)


def works(house: House, bet: Bet, hand: Hand, called_on: bool | None) -> bool:
    """Whether the next roll can win or lose the bet."""
    if called_on is not None:
        return called_on
    return hand.point is not None or house.bets[bet.name].works_on_come_out


def on_verdict(bet: Bet, terms: Terms, verdict: Verdict) -> Decision:
    match verdict.result:
        case Fate.WIN:
            return won(terms, verdict.number)
        case Fate.LOSE:
            return LOSE
        case Fate.PUSH:
            return PUSH
        case Fate.MOVE:
            return Decision(Fate.MOVE, moves_to=f"{bet.name}_{verdict.number}")


def won(terms: Terms, number: int) -> Decision:
    """A win for which the pay table has no pay is a loss."""
    pays = terms.pays_for(number)
    return Decision(Fate.WIN, pays) if pays else LOSE


def _decide_split(house: House, bet: Bet, hand: Hand, dice: Dice) -> Decision:
    decisions = (decide(house, bets_of(house)[part], hand, dice) for part in bet.parts)
    parts = tuple(decision.rate for decision in decisions if decision)
    if all(part == LOSE.rate for part in parts):
        return LOSE
    rate = Fraction(sum(parts), len(parts))
    if rate == 0:
        return Decision(Fate.PUSH, parts=parts)
    return Decision(Fate.WIN if rate > 0 else Fate.LOSE, rate, parts=parts)


def settlement(house: House, bet: str, decision: Decision, player: int, stake: int) -> Settlement:
    terms = house.bets[bet]
    gain = net(house, terms, stake, decision)
    if decision.result is not Fate.WIN:
        return Settlement(player, bet, stake, decision.result, gain)
    charged = commission(house, terms, stake, Charged.ON_WIN)
    return Settlement(player, bet, stake, Fate.WIN, gain, charged, terms.stays_up)


def net(house: House, terms: Terms, stake: int, decision: Decision) -> int:
    """The player's gain or loss, after the cap and any commission on a win."""
    if decision.result is not Fate.WIN:
        return winnings(house, stake, decision)
    capped = within_cap(house, terms, winnings(house, stake, decision))
    return capped - commission(house, terms, stake, Charged.ON_WIN)


def cap(house: House, terms: Terms) -> int | None:
    """The most that one player's bet is paid."""
    return terms.maximum_payout or house.craps.maximum_payout


def within_cap(house: House, terms: Terms, cents: int) -> int:
    most = cap(house, terms)
    return min(cents, most) if most else cents


def winnings(house: House, stake: int, decision: Decision) -> int:
    """The player's gain or loss, before any cap or commission."""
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
    if not (stake and terms.commission_when is when and terms.commission):
        return 0
    exact = stake * commission_rate(terms, when)
    most = cap(house, terms)
    if most and terms.commission_of is Basis.WIN:
        # Nothing is charged on the part of a win that the cap would keep back.
        exact = min(exact, most * terms.commission)
    rules = house.craps
    step = rules.commission_step
    least = step if rules.minimum_commission is None else rules.minimum_commission
    return max(least, _rounded(exact / step, rules.commission_rounding) * step)


def _rounded(steps: Fraction, rounding: Rounding) -> int:
    match rounding:
        case Rounding.NEAREST:
            return math.floor(steps + Fraction(1, 2))
        case Rounding.UP:
            return math.ceil(steps)
        case Rounding.DOWN:
            return math.floor(steps)
