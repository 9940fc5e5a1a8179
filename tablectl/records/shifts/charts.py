"""Works out where each part of a chart goes. `templates/charts.html` draws them in SVG."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tablectl.language.catalogue import written
from tablectl.rules.money import show_money

# These are in the units of the SVG, in which y runs downwards.
WIDTH = 860
TOP = 22
BASE = 160
HEIGHT = BASE + 24
WIDEST_SLOT = 110
NARROWEST_SLOT_FOR_A_COUNT = 26
BAR_SHARE_OF_SLOT = 0.8
# A label that was centred any nearer to a side would be cut off.
LABEL_MARGIN = 35
WIDEST_LETTER = 8
AXIS_GAP = 10
CLOSEST_LEVELS = 14

MOST_LABELS = 14
MOST_POINTS = 1000


@dataclass(frozen=True, kw_only=True)
class Chart:
    width: int = WIDTH
    height: int = HEIGHT
    base: int = BASE


class Bar(NamedTuple):
    label: str
    value: int
    left: float
    middle: float
    top: float
    width: float
    height: float
    shows_value: bool
    # Where the bars are many, only some have room for their labels.
    label_at: float | None


@dataclass(frozen=True, kw_only=True)
class BarChart(Chart):
    bars: list[Bar]
    right: float
    # This is the y of a line across the bars, at the count that would be expected.
    expected: float | None


class Level(NamedTuple):
    value: int
    y: float


@dataclass(frozen=True, kw_only=True)
class LineChart(Chart):
    left: int
    levels: list[Level]
    points: list[tuple[float, float]]


def bar_chart(counts: Sequence[tuple[str, int]], expected: float | None = None) -> BarChart:
    """`counts` has each bar's label and value."""
    tallest = max(1, *(value for _, value in counts))
    slot = min(WIDTH / len(counts), WIDEST_SLOT)
    label_every = math.ceil(len(counts) / MOST_LABELS)
    bars = []
    for index, (label, value) in enumerate(counts):
        middle = (index + 0.5) * slot
        height = round((BASE - TOP) * value / tallest, 1)
        is_labelled = index % label_every == 0
        bar = Bar(
            label=label,
            value=value,
            left=middle - BAR_SHARE_OF_SLOT / 2 * slot,
            middle=middle,
            top=BASE - height,
            width=BAR_SHARE_OF_SLOT * slot,
            height=height,
            shows_value=value > 0 and slot >= NARROWEST_SLOT_FOR_A_COUNT,
            label_at=min(max(middle, LABEL_MARGIN), WIDTH - LABEL_MARGIN) if is_labelled else None,
        )
        bars.append(bar)
    expected_y = _y_of(expected, 0, tallest) if expected else None
    return BarChart(bars=bars, right=slot * len(counts), expected=expected_y)


def line_chart(values: Sequence[int], currency: str) -> LineChart:
    """There must be two values or more, and they must reach or cross zero."""
    lowest = min(values)
    highest = max(values)

    def y_of(value: int) -> float:
        return _y_of(value, lowest, highest)

    longest_label = max(len(written(show_money(value, currency))) for value in (lowest, highest))
    left = AXIS_GAP + WIDEST_LETTER * longest_label
    last = len(values) - 1
    drawn = [*range(0, last, math.ceil(last / MOST_POINTS)), last]
    points = [(left + (WIDTH - left) * at / last, y_of(values[at])) for at in drawn]
    ends = [end for end in (lowest, highest) if abs(y_of(end) - y_of(0)) > CLOSEST_LEVELS]
    levels = [Level(value, y_of(value)) for value in sorted([0, *ends])]
    return LineChart(left=left, levels=levels, points=points)


def _y_of(value: float, lowest: int, highest: int) -> float:
    spread = highest - lowest or 1
    return round(BASE - (BASE - TOP) * (value - lowest) / spread, 1)


class SignedBar(NamedTuple):
    """These two are shares of the chart's width."""

    label: str
    figure: str
    left: float
    width: float
    is_negative: bool


SignedChart = list[SignedBar]


def signed_chart(rows: Sequence[tuple[str, float, str]]) -> SignedChart:
    """Bars that lie across the page, so that a label may be long and a value below zero.

    Each row has its label, its value, and that value in words.
    """
    lowest = min(0, *(value for _, value, _ in rows))
    spread = max(0, *(value for _, value, _ in rows)) - lowest or 1
    return [
        SignedBar(label, figure, (min(value, 0) - lowest) / spread, abs(value) / spread, value < 0)
        for label, value, figure in rows
    ]
