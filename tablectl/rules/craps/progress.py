"""How far each bet that lasts a run of rolls has come, whether or not anyone has keyed it."""

from collections.abc import Iterator

from tablectl.rules.craps.bet import Bet
from tablectl.rules.craps.catalogue import bets_of, offered_bets
from tablectl.rules.craps.definitions import CountBeforeSeven, Counted, PointsMade, SetBeforeSeven
from tablectl.rules.craps.hand import Hand
from tablectl.rules.craps.verdicts import count_so_far
from tablectl.rules.house import House, once_for_a_house
from tablectl.rules.showing import Progress

RUNS = (SetBeforeSeven, CountBeforeSeven, PointsMade)


def progress(house: House, hand: Hand) -> dict[str, Progress]:
    return {bet.name: _progress_of(bet, hand, house.craps.points) for bet in _offered_runs(house)}


def progress_lamps(house: House) -> Iterator[str]:
    """Those of bets that are not offered are here too, so one map serves several houses."""
    for bet in bets_of(house).values():
        if isinstance(bet.shape, RUNS):
            yield from _progress_of(bet, Hand(), house.craps.points).every_lamp(bet.name)


@once_for_a_house
def _offered_runs(house: House) -> list[Bet]:
    return [bet for bet in offered_bets(house) if isinstance(bet.shape, RUNS)]


def _progress_of(bet: Bet, hand: Hand, points: tuple[int, ...]) -> Progress:
    shape = bet.shape
    if isinstance(shape, SetBeforeSeven):
        has = tuple(sorted(shape.totals & hand.since_seven))
        needs = tuple(sorted(shape.totals - hand.since_seven))
        return _with_last_step(Progress(len(has), len(shape.totals), has, needs), needs)
    if isinstance(shape, CountBeforeSeven):
        count = min(hand.counts.times_rolled(shape.totals), shape.times)
        return _with_last_step(Progress(count, shape.times), tuple(sorted(shape.totals)))
    assert isinstance(shape, PointsMade)
    so_far = Progress(min(count_so_far(shape.counts, hand, points), shape.up_to), shape.up_to)
    counted_next: tuple[int, ...] = (hand.point,) if hand.point else ()
    if shape.counts is Counted.DIFFERENT_POINTS:
        has = tuple(point for point in points if point in hand.points_made)
        needs = tuple(point for point in points if point not in hand.points_made)
        so_far = so_far._replace(has=has, needs=needs)
        counted_next = tuple(point for point in counted_next if point in needs)
    elif shape.counts is Counted.LINE_WINS and hand.point is None:
        counted_next = (7, 11)
    return _with_last_step(so_far, counted_next)


def _with_last_step(so_far: Progress, counted_next: tuple[int, ...]) -> Progress:
    is_one_short = so_far.so_far + 1 == so_far.of
    return so_far._replace(completed_by=counted_next) if is_one_short else so_far
