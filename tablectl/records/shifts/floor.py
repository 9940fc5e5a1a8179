"""Gathers what the floor's report shows. `templates/floor.html` lays it out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tablectl.language.catalogue import say, written
from tablectl.language.message import Message
from tablectl.records.history.times import moment
from tablectl.records.output.page import render
from tablectl.records.shifts.breakdown import Breakdown, Performance
from tablectl.records.shifts.charts import SignedChart, signed_chart
from tablectl.records.shifts.shift import Shift
from tablectl.records.shifts.summary import (
    Headline,
    counted_headlines,
    pace_in_words,
    tally_headline,
)
from tablectl.rules.money import show_money
from tablectl.table.events import Event


class Grouping(NamedTuple):
    by: str
    rows: dict[str, Performance]
    charts: dict[str, SignedChart]


@dataclass(frozen=True, kw_only=True)
class FloorReport:
    notices: list[Message]
    first: Event
    last: Event
    headlines: list[Headline]
    groupings: list[Grouping]


def floor_headlines(total: Performance) -> list[Headline]:
    return [
        *counted_headlines(total.results),
        tally_headline(Message("records.rolls"), total.rolls),
        Headline(say(Message("records.rolls_an_hour")), pace_in_words(total.pace)),
        tally_headline(Message("records.overrides"), total.overrides),
    ]


def groupings_of(breakdown: Breakdown) -> dict[str, dict[str, Performance]]:
    return {
        "table": breakdown.by_table,
        "day": breakdown.by_day,
        "crew": breakdown.by_crew,
        "limit": breakdown.by_limit,
    }


def floor_html(shifts: Mapping[str, Shift], notices: list[Message]) -> bytes:
    breakdown = Breakdown(shifts)
    report = FloorReport(
        notices=notices,
        first=min((shift.first for shift in shifts.values()), key=moment),
        last=max((shift.last for shift in shifts.values()), key=moment),
        headlines=floor_headlines(breakdown.total),
        groupings=[
            Grouping(by, rows, _charts(rows)) for by, rows in groupings_of(breakdown).items()
        ],
    )
    return render("floor.html", report)


def _charts(rows: Mapping[str, Performance]) -> dict[str, SignedChart]:
    charts: dict[str, list[tuple[str, float, str]]] = {}
    for name, row in rows.items():
        if pace := row.pace.rolls_an_hour:
            title = say(Message("reports.rolls_an_hour"))
            charts.setdefault(title, []).append((name, pace, written(pace, ",.0f")))
        for currency, result in row.results.items():
            title = say(Message("reports.win_in", currency=currency))
            bar = (name, result.win, written(show_money(result.win, currency)))
            charts.setdefault(title, []).append(bar)
    return {title: signed_chart(bars) for title, bars in charts.items() if len(bars) > 1}
