"""A shift in a few words, which the terminal and the report's page both show."""

from typing import NamedTuple

from tablectl.language.catalogue import say, written
from tablectl.language.message import Message
from tablectl.records.scoring.scores import FinalScore
from tablectl.records.shifts.counts import TableResult, total_of
from tablectl.records.shifts.shift import Shift
from tablectl.records.shifts.takings import house_gain_by_currency
from tablectl.rules.money import show_money
from tablectl.table.pace import Pace

SHORTEST_FOR_A_PACE_S = 72
FEWEST_READINGS_TO_JUDGE = 30
# After n trials with no failure, the rate of failure is below 3 in n, with 95% confidence.
RULE_OF_THREE = 3


class Headline(NamedTuple):
    label: str
    figure: str


def headlines(shift: Shift) -> list[Headline]:
    play = shift.play
    found = [
        *counted_headlines(total_of(shift.count_sheets)),
        tally_headline(Message("records.rolls"), play.rolls_by_hour.total()),
        Headline(say(Message("records.rolls_an_hour")), pace_in_words(play.pace)),
    ]
    if play.hand_lengths or not play.rounds:
        found.append(tally_headline(Message("records.hands"), len(play.hand_lengths)))
    if play.rounds:
        found.append(tally_headline(Message("records.rounds"), play.rounds))
    found += _money(shift)
    found.append(tally_headline(Message("records.no_rolls"), shift.no_rolls.total()))
    found.append(tally_headline(Message("records.overrides"), len(shift.overrides)))
    if shift.late_bets:
        found.append(tally_headline(Message("records.late_bets"), len(shift.late_bets)))
    return found


def counted_headlines(results: dict[str, TableResult]) -> list[Headline]:
    found = []
    for currency, result in results.items():
        found.append(_sum(say(Message("records.win")), result.win, currency))
        found.append(_sum(say(Message("records.drop")), result.drop, currency))
        if result.hold is not None:
            found.append(Headline(say(Message("records.hold")), written(result.hold, ".1%")))
    return found


def sensors_verdict(shift: Shift) -> Message:
    wrong = len(shift.wrong_readings)
    checked = shift.score_counts[FinalScore.READ] + wrong
    if wrong:
        return Message("records.some_wrong", wrong=wrong, checked=checked)
    if checked < FEWEST_READINGS_TO_JUDGE:
        return Message("records.too_few_checked", checked=checked)
    return Message("records.none_wrong", checked=checked, one_in=checked // RULE_OF_THREE)


def _money(shift: Shift) -> list[Headline]:
    """Each of these is the house's gain."""
    takings = shift.takings
    sums = [(total.title, total.currency, total.cents[-1]) for total in takings.totals]
    if total_of(shift.count_sheets):
        # Beside the counted win, the result on the few bets that were keyed would only mislead.
        sums = []
    for title, by_currency in (
        (Message("records.by_hand"), takings.by_hand),
        (Message("records.for_earlier_play"), house_gain_by_currency(takings.for_earlier_play)),
        (Message("records.adjusted_later"), house_gain_by_currency(shift.adjusted_later)),
    ):
        sums += [(title, currency, cents) for currency, cents in by_currency.items()]
    found: list[Headline] = []
    for title, currency, cents in sums:
        label = say(title).lower()
        if any(earlier.label == label for earlier in found):
            label = say(Message("records.takings_in", takings=label, currency=currency))
        found.append(_sum(label, cents, currency))
    return found


def _sum(label: str, cents: int, currency: str) -> Headline:
    return Headline(label, written(show_money(cents, currency)))


def tally_headline(label: Message, count: int) -> Headline:
    return Headline(say(label), written(count, ","))


def pace_in_words(pace: Pace) -> str:
    if pace.seconds <= SHORTEST_FOR_A_PACE_S:
        return say(Message("records.too_short_for_a_pace"))
    return written(pace.rolls_an_hour or 0, ",.0f")
