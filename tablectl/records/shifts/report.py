"""Gathers what the shift report shows. `templates/report.html` lays it out."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from statistics import fmean
from typing import NamedTuple

from tablectl.language.catalogue import say
from tablectl.language.message import Message
from tablectl.records.ledger import house_gain, players_gains
from tablectl.records.output.page import render
from tablectl.records.scoring.scores import FinalScore, ScoredThrow
from tablectl.records.shifts.breakdown import Breakdown, Performance
from tablectl.records.shifts.charts import BarChart, LineChart, bar_chart, line_chart
from tablectl.records.shifts.counts import CountedSheet
from tablectl.records.shifts.shift import ListedEvent, Shift
from tablectl.records.shifts.summary import Headline, headlines, sensors_verdict
from tablectl.records.shifts.takings import LaterAdjustment
from tablectl.table.events import Event, SessionOpened
from tablectl.table.money import Account, Party
from tablectl.table.showing.dice_watch import ALARM_AT, DiceWatch, dice_watch

HOUR = timedelta(hours=1)
DAY = timedelta(days=1)
LONGEST_CHARTED_BY_HOUR = timedelta(days=8)
# A hand needs one roll to set a point and another to seven out.
SHORTEST_HAND = 2
LONGEST_HAND_SHOWN = 25
MOST_LISTED = 200


class ScoreWords(NamedTuple):
    name: Message
    meaning: Message


SCORES = {
    FinalScore.READ: ScoreWords(Message("reports.score_read"), Message("reports.means_read")),
    FinalScore.UNCHECKED: ScoreWords(
        Message("reports.score_unchecked"), Message("reports.means_unchecked")
    ),
    FinalScore.UNSURE: ScoreWords(Message("reports.score_unsure"), Message("reports.means_unsure")),
    FinalScore.MISSED: ScoreWords(Message("reports.score_missed"), Message("reports.means_missed")),
    FinalScore.DISMISSED: ScoreWords(
        Message("reports.score_dismissed"), Message("reports.means_dismissed")
    ),
    FinalScore.MISREAD: ScoreWords(
        Message("reports.score_misread"), Message("reports.means_misread")
    ),
    FinalScore.INVENTED: ScoreWords(
        Message("reports.score_invented"), Message("reports.means_invented")
    ),
}


class PaceChart(NamedTuple):
    by_day: bool
    chart: BarChart


class Hands(NamedTuple):
    mean: float
    longest: int
    chart: BarChart


class TakingsChart(NamedTuple):
    title: Message
    currency: str
    chart: LineChart


class ScoreRow(NamedTuple):
    name: Message
    meaning: Message
    throws: int
    share: float


class Sensors(NamedTuple):
    verdict: Message
    chart: BarChart
    scores: list[ScoreRow]
    wrong_readings: list[tuple[ScoredThrow, Message]]


class DiceSet(NamedTuple):
    name: str
    watch: DiceWatch
    chart: BarChart
    alarm_at: int = ALARM_AT


class Accounts(NamedTuple):
    currency: str
    gains: list[tuple[Party, int]]


class AdjustmentRow(NamedTuple):
    event: Event
    currency: str
    players_gains: dict[int, int]
    house_gain: int


@dataclass(frozen=True, kw_only=True)
class ShiftReport:
    table_name: str | None
    notices: list[Message]
    first: Event
    last: Event
    last_hash: str
    crew: list[str]
    latest_session: SessionOpened | None
    rules_name: str
    headlines: list[Headline]
    count_sheets: list[CountedSheet]
    # It is empty unless there was more than one crew.
    by_crew: dict[str, Performance]
    pace: PaceChart | None
    hands: Hands | None
    takings: list[TakingsChart]
    accounts: list[Accounts]
    for_earlier_play: list[AdjustmentRow]
    adjusted_later: list[AdjustmentRow]
    late_bets: list[ListedEvent]
    sensors: Sensors | None
    dice_sets: list[DiceSet]
    no_rolls: list[tuple[str, int]]
    overrides_and_changes: list[ListedEvent]
    # Only the latest are listed, so there may be more than those.
    overrides_and_changes_in_all: int


def report_html(
    shift: Shift, table_name: str | None, notices: list[Message], last_hash: str
) -> bytes:
    events = shift.overrides_and_changes
    sessions = [event for event, _ in events if isinstance(event, SessionOpened)]
    crew = [name for stint in shift.stints.values() for name in stint.crew]
    by_crew = Breakdown({table_name or "": shift}).by_crew
    report = ShiftReport(
        table_name=table_name,
        notices=notices,
        first=shift.first,
        last=shift.last,
        last_hash=last_hash,
        crew=list(dict.fromkeys(crew)),
        latest_session=sessions[-1] if sessions else None,
        rules_name=shift.table_at_end.house.name,
        headlines=headlines(shift),
        count_sheets=shift.count_sheets,
        by_crew=by_crew if len(by_crew) > 1 else {},
        pace=_pace(shift.play.rolls_by_hour),
        hands=_hands(shift.play.hand_lengths),
        takings=[
            TakingsChart(total.title, total.currency, line_chart(total.cents, total.currency))
            for total in shift.takings.totals
        ],
        accounts=[
            Accounts(currency, _in_order(gains)) for currency, gains in shift.takings.gains.items()
        ],
        for_earlier_play=_adjustment_rows(shift.takings.for_earlier_play),
        adjusted_later=_adjustment_rows(shift.adjusted_later),
        late_bets=shift.late_bets,
        sensors=_sensors(shift),
        dice_sets=_dice_sets(shift),
        no_rolls=shift.no_rolls.most_common(MOST_LISTED),
        overrides_and_changes=events[-MOST_LISTED:],
        overrides_and_changes_in_all=len(events),
    )
    return render("report.html", report)


def _in_order(gains: Counter[Party]) -> list[tuple[Party, int]]:
    players = sorted(party for party in gains if isinstance(party, int))
    parties: list[Party] = [*players, *Account]
    return [(party, gains[party]) for party in parties if party in gains]


def _adjustment_rows(adjustments: list[LaterAdjustment]) -> list[AdjustmentRow]:
    return [
        AdjustmentRow(event, currency, players_gains(transfers), house_gain(transfers))
        for event, currency, transfers in adjustments
    ]


def _pace(rolls_by_hour: Counter[datetime]) -> PaceChart | None:
    if not rolls_by_hour:
        return None
    start = min(rolls_by_hour)
    length = max(rolls_by_hour) - start
    if length > LONGEST_CHARTED_BY_HOUR:
        rolls_by_day = Counter[str]()
        for hour, rolls in sorted(rolls_by_hour.items()):
            rolls_by_day[f"{hour:%y-%m-%d}"] += rolls
        return PaceChart(by_day=True, chart=bar_chart(list(rolls_by_day.items())))
    # Each hour is made local again, because the clocks may have changed during the shift.
    hours = [(start + index * HOUR).astimezone() for index in range(length // HOUR + 1)]
    weekdays = say(Message("about.weekdays")).split()
    counts = []
    for hour in hours:
        day = f"{weekdays[hour.weekday()]} " if length >= DAY else ""
        counts.append((f"{day}{hour:%H}:00", rolls_by_hour[hour]))
    return PaceChart(by_day=False, chart=bar_chart(counts))


def _hands(lengths: list[int]) -> Hands | None:
    if not lengths:
        return None
    hands = Counter(min(length, LONGEST_HAND_SHOWN) for length in lengths)
    counts = []
    for length in range(SHORTEST_HAND, max(hands) + 1):
        label = f"{length}+" if length == LONGEST_HAND_SHOWN else str(length)
        counts.append((label, hands[length]))
    return Hands(fmean(lengths), max(lengths), bar_chart(counts))


def _sensors(shift: Shift) -> Sensors | None:
    counts = shift.score_counts
    if not counts:
        return None
    return Sensors(
        verdict=sensors_verdict(shift),
        chart=bar_chart([(say(SCORES[score].name), counts[score]) for score in FinalScore]),
        scores=[
            ScoreRow(*SCORES[score], counts[score], counts[score] / counts.total())
            for score in FinalScore
        ],
        wrong_readings=[
            (throw, SCORES[throw.score].name) for throw in shift.wrong_readings[:MOST_LISTED]
        ],
    )


def _dice_sets(shift: Shift) -> list[DiceSet]:
    tallies = shift.table_at_end.tallies
    dice_sets = []
    for name in sorted(shift.play.dice_sets & tallies.keys()):
        tally = tallies[name]
        counts = [(str(face), count) for face, count in enumerate(tally, 1)]
        dice_sets.append(DiceSet(name, dice_watch(tally), bar_chart(counts, fmean(tally))))
    return dice_sets
