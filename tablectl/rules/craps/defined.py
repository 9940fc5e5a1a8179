"""Makes a bet of a definition, whether it is one of the table's own or comes from a rules file."""

from dataclasses import replace
from functools import partial

from tablectl.rules.craps import chances, timing, verdicts
from tablectl.rules.craps.bet import Bet
from tablectl.rules.craps.definitions import (
    CountBeforeSeven,
    Counted,
    Definition,
    OneRoll,
    PointsMade,
    Race,
    SetBeforeSeven,
    Split,
)
from tablectl.rules.craps.hand import NUMBERS
from tablectl.rules.craps.settings import Terms


def defined(definition: Definition, terms: Terms, points: tuple[int, ...] = NUMBERS) -> Bet:
    shape = definition.shape
    bet = Bet(definition.name, definition.label, verdicts.undecided, terms, shape=shape)
    match shape:
        case OneRoll(wins, pushes):
            judge = verdicts.one_roll(wins, pushes)
            return replace(bet, judge=judge, pay_table=tuple(sorted(set(map(sum, wins)))))
        case Race(wins, loses):
            judge = verdicts.race(wins, loses)
            pay_table = tuple(sorted(set(map(sum, wins))))
            return replace(bet, judge=judge, pay_table=pay_table, can_be_off=True)
        case CountBeforeSeven(totals, times):
            return replace(
                bet,
                judge=verdicts.count_before_seven(totals, times),
                when=timing.after_seven,
                holds_chips=lambda hand: hand.counts.times_rolled(totals) < times,
                needs_counts=True,
                chances=partial(chances.of_count, shape),
            )
        case SetBeforeSeven(totals):
            return replace(
                bet,
                judge=verdicts.all_before_seven(totals),
                when=timing.after_seven,
                holds_chips=lambda hand: not totals <= hand.since_seven,
                chances=partial(chances.of_set, shape),
            )
        case PointsMade(counts, up_to):
            return replace(
                bet,
                judge=verdicts.points_made(shape, points),
                when=timing.new_hand,
                holds_chips=lambda hand: verdicts.count_so_far(counts, hand, points) < up_to,
                pay_table=tuple(range(1, up_to + 1)),
                needs_counts=counts is not Counted.DIFFERENT_POINTS,
                chances=partial(chances.of_points, shape, points),
            )
        case Split(parts):
            return replace(bet, parts=parts)
