"""A shift in a few words, which the terminal and the report's page both show."""

from datetime import timedelta
from typing import NamedTuple

from tablectl.language.catalogue import say
from tablectl.language.message import Message
from tablectl.records.scores import FinalScore
from tablectl.records.shift import Shift
from tablectl.records.times import moment
from tablectl.rules.money import show_money

SHORTEST_FOR_A_PACE = timedelta(seconds=72)
FEWEST_READINGS_TO_JUDGE = 30
# After n trials with no failure, the rate of failure is below 3 in n, with 95% confidence.
RULE_OF_THREE = 3


class Headline(NamedTuple):
    label: str
    figure: str


def headlines(shift: Shift) -> list[Headline]:
    found = [
        _count(Message("records.rolls"), shift.rolls_by_hour.total()),
        Headline(say(Message("records.rolls_an_hour")), _pace(shift)),
    ]
    if shift.hand_lengths or not shift.rounds:
        found.append(_count(Message("records.hands"), len(shift.hand_lengths)))
    if shift.rounds:
        found.append(_count(Message("records.rounds"), shift.rounds))
    for total in shift.takings.totals:
        label = say(total.title).lower()
        if any(earlier.label == label for earlier in found):
            label = say(Message("records.takings_in", takings=label, currency=total.currency))
        found.append(Headline(label, show_money(total.cents[-1], total.currency)))
    found.append(_count(Message("records.no_rolls"), shift.no_rolls.total()))
    found.append(_count(Message("records.overrides"), shift.overrides))
    return found


def sensors_verdict(shift: Shift) -> Message:
    wrong = len(shift.wrong_readings)
    checked = shift.score_counts[FinalScore.READ] + wrong
    if wrong:
        return Message("records.some_wrong", wrong=wrong, checked=checked)
    if checked < FEWEST_READINGS_TO_JUDGE:
        return Message("records.too_few_checked", checked=checked)
    return Message("records.none_wrong", checked=checked, one_in=checked // RULE_OF_THREE)


def _count(label: Message, count: int) -> Headline:
    return Headline(say(label), f"{count:,}")


def _pace(shift: Shift) -> str:
    length = moment(shift.last) - moment(shift.first)
    if length <= SHORTEST_FOR_A_PACE:
        return say(Message("records.too_short_for_a_pace"))
    hours = length / timedelta(hours=1)
    return f"{shift.rolls_by_hour.total() / hours:,.0f}"
