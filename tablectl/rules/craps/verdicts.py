"""The ways in which a roll decides a bet. Every bet is built from these."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from tablectl.rules.commands import Dice
from tablectl.rules.craps.definitions import Counted, PointsMade
from tablectl.rules.craps.hand import CrapsOutcome, Hand
from tablectl.rules.results import Fate


class Verdict(NamedTuple):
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


def first_roll(
    *, wins: Collection[int], loses: Collection[int], points: Collection[int], moves: bool
) -> Judge:
    """A line or come bet before it has a number. A total that is in no list is a push."""
    verdicts: dict[int, Verdict | None] = {
        **dict.fromkeys(wins, WIN),
        **dict.fromkeys(loses, LOSE),
        **{point: Verdict(Fate.MOVE, point) if moves else None for point in points},
    }
    return lambda _, dice: verdicts.get(sum(dice), PUSH)


def line(come_out: Judge, with_point: Callable[[int], Judge], points: Collection[int]) -> Judge:
    judges = {None: come_out} | {point: with_point(point) for point in points}
    return lambda hand, dice: judges[hand.point](hand, dice)


def one_roll(wins: Collection[Dice], pushes: Collection[Dice]) -> Judge:
    verdicts = _by_throw(wins, pushes, PUSH)
    return lambda _, dice: verdicts.get(dice, LOSE)


def race(wins: Collection[Dice], loses: Collection[Dice]) -> Judge:
    verdicts = _by_throw(wins, loses, LOSE)
    return lambda _, dice: verdicts.get(dice)


def _by_throw(
    wins: Collection[Dice], others: Collection[Dice], verdict: Verdict
) -> dict[Dice, Verdict]:
    """The dice may be read in either order."""
    verdicts = dict.fromkeys(others, verdict)
    verdicts |= {throw: Verdict(Fate.WIN, sum(throw)) for throw in wins}
    return verdicts | {throw[::-1]: verdicts[throw] for throw in verdicts}


def count_before_seven(totals: frozenset[int], times: int) -> Judge:
    def judge(hand: Hand, dice: Dice) -> Verdict | None:
        total = sum(dice)
        if total in totals and hand.counts.times_rolled(totals) + 1 == times:
            return WIN
        return LOSE if total == 7 else None

    return judge


def all_before_seven(totals: frozenset[int]) -> Judge:
    def judge(hand: Hand, dice: Dice) -> Verdict | None:
        if sum(dice) == 7:
            return LOSE
        return WIN if totals - hand.since_seven == {sum(dice)} else None

    return judge


def points_made(shape: PointsMade, points: tuple[int, ...]) -> Judge:
    """A count that the house's table does not pay loses."""

    def judge(hand: Hand, dice: Dice) -> Verdict | None:
        total = sum(dice)
        outcome = hand.outcome(total, points)
        if outcome is CrapsOutcome.SEVEN_OUT:
            return Verdict(Fate.WIN, count_so_far(shape.counts, hand, points))
        if not _adds_to_count(shape.counts, hand, total, outcome):
            return None
        count = count_so_far(shape.counts, hand, points) + 1
        return Verdict(Fate.WIN, count) if count == shape.up_to else None

    return judge


def count_so_far(counts: Counted, hand: Hand, points: tuple[int, ...]) -> int:
    match counts:
        case Counted.DIFFERENT_POINTS:
            # The hand may have begun under rules that had other points.
            return len(hand.points_made.intersection(points))
        case Counted.ALL_POINTS:
            return hand.counts.points
        case Counted.LINE_WINS:
            return hand.counts.points + hand.counts.naturals


def _adds_to_count(counts: Counted, hand: Hand, total: int, outcome: CrapsOutcome) -> bool:
    if outcome is CrapsOutcome.POINT_MADE:
        return counts is not Counted.DIFFERENT_POINTS or total not in hand.points_made
    return outcome is CrapsOutcome.NATURAL and counts is Counted.LINE_WINS


def undecided(_hand: Hand, _dice: Dice) -> None:
    return None
