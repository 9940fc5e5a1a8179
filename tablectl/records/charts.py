"""Charts and dice, in SVG."""

from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Element

from tablectl.records.page import el

WIDTH, TOP, BASE, LEFT = 860, 22, 160, 80
MOST_LABELS, MOST_POINTS = 14, 1000
PIPS = {1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}


def die(face: int) -> Element:
    pips = (el("circle", cx=25 + n % 3 * 25, cy=25 + n // 3 * 25, r=9) for n in PIPS[face])
    return el(
        "svg.die",
        el("rect", width=100, height=100, rx=14),
        pips,
        viewBox="0 0 100 100",
        role="img",
        aria_label=face,
    )


def bars(title: str, counts: Sequence[tuple[str, int]], mark: float | None = None) -> Element:
    """`mark` draws a line at what would be expected."""
    most, slot = max(1, *(count for _, count in counts)), min(WIDTH / len(counts), 110)
    every, parts = -(-len(counts) // MOST_LABELS), [_rule(0, BASE)]
    for n, (label, count) in enumerate(counts):
        x, height = (n + 0.5) * slot, round((BASE - TOP) * count / most, 1)
        size = {
            "x": round(x - 0.4 * slot, 1),
            "y": BASE - height,
            "width": round(0.8 * slot, 1),
            "height": height,
        }
        parts.append(el("rect", el("title", f"{label}: {count}"), **size))
        if slot >= 26 and count:
            parts.append(_text(x, BASE - height - 5, f"{count:,}"))
        if n % every == 0:
            parts.append(_text(max(x, 25), BASE + 17, label))
    if mark:
        y = round(BASE - (BASE - TOP) * mark / most, 1)
        parts.insert(0, el("line.mark", x1=0, x2=slot * len(counts), y1=y, y2=y))
    return _chart(title, parts)


def line(title: str, values: Sequence[int], shown: Callable[[int], str]) -> Element:
    low, high = min(values), max(values)

    def y(value: int) -> float:
        return round(BASE - (BASE - TOP) * (value - low) / (high - low or 1), 1)

    last = len(values) - 1
    kept = [*range(0, last, -(-last // MOST_POINTS)), last]
    points = " ".join(f"{LEFT + (WIDTH - LEFT) * n / last:.1f},{y(values[n])}" for n in kept)
    levels = {0, *(level for level in (low, high) if abs(y(level) - y(0)) > 14)}
    axis = [[_rule(LEFT, y(n)), _text(LEFT - 6, y(n) + 4, shown(n), "end")] for n in sorted(levels)]
    return _chart(title, [*(part for pair in axis for part in pair), el("polyline", points=points)])


def _rule(left: float, y: float) -> Element:
    return el("line", x1=left, x2=WIDTH, y1=y, y2=y)


def _text(x: float, y: float, words: str, anchor: str = "middle") -> Element:
    return el("text", words, x=round(x, 1), y=round(y, 1), text_anchor=anchor)


def _chart(title: str, parts: list[Element]) -> Element:
    return el("svg.chart", parts, viewBox=f"0 0 {WIDTH} {BASE + 24}", role="img", aria_label=title)
