"""The ways in which a roll decides a bet. The catalogue in `bets` is built from these."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from tablectl.rules.commands import Dice
from tablectl.rules.craps.hand import NUMBERS, Hand
from tablectl.rules.results import Fate


@dataclass(frozen=True)
class Verdict:
    result: Fate
    # For a win, this is the key into the bet's pay table. For a move, it is the destination.
    number: int = 0


WIN = Verdict(Fate.WIN)
LOSE = Verdict(Fate.LOSE)
PUSH = Verdict(Fate.PUSH)
# A judge gives None while the bet stays up.
Judge = Callable[[Hand, Dice], Verdict | None]


def before_seven(number: int) -> Judge:
    verdicts = {number: Verdict(Fate.WIN, number), 7: LOSE}
    return lambda _, dice: verdicts.get(sum(dice))


def seven_before(number: int) -> Judge:
    verdicts = {7: Verdict(Fate.WIN, number), number: LOSE}
    return lambda _, dice: verdicts.get(sum(dice))


def first_roll(*, wins: Collection[int], loses: Collection[int], moves: bool) -> Judge:
    """A line or come bet before it has a number. Twelve is a push if it is in neither list."""
    verdicts = {12: PUSH} | dict.fromkeys(wins, WIN) | dict.fromkeys(loses, LOSE)
    if moves:
        verdicts |= {number: Verdict(Fate.MOVE, number) for number in NUMBERS}
    return lambda _, dice: verdicts.get(sum(dice))


def line(come_out: Judge, with_point: Callable[[int], Judge]) -> Judge:
    judges = {None: come_out} | {number: with_point(number) for number in NUMBERS}
    return lambda hand, dice: judges[hand.point](hand, dice)


def one_roll(*totals: int) -> Judge:
    verdicts = {total: Verdict(Fate.WIN, total) for total in totals}
    return lambda _, dice: verdicts.get(sum(dice), LOSE)


def hop(low: int, high: int) -> Judge:
    ways = {(low, high), (high, low)}
    return lambda _, dice: WIN if dice in ways else LOSE


def hardway(number: int) -> Judge:
    double = (number // 2, number // 2)

    def judge(_hand: Hand, dice: Dice) -> Verdict | None:
        if dice == double:
            return WIN
        return LOSE if sum(dice) in (7, number) else None

    return judge


def all_before_seven(totals: frozenset[int]) -> Judge:
    def judge(hand: Hand, dice: Dice) -> Verdict | None:
        if sum(dice) == 7:
            return LOSE
        return WIN if totals - hand.since_seven == {sum(dice)} else None

    return judge


def points_made(hand: Hand, dice: Dice) -> Verdict | None:
    """Hot Dice. A count of points that the house's table does not pay loses."""
    if hand.point and sum(dice) == 7:
        return Verdict(Fate.WIN, len(hand.points_made))
    if sum(dice) == hand.point and len(hand.points_made | {hand.point}) == len(NUMBERS):
        return Verdict(Fate.WIN, len(NUMBERS))
    return None


def undecided(_hand: Hand, _dice: Dice) -> None:
    return None
