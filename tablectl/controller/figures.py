"""Gathers the figures in a table's status, from which stations and the pit serve `/metrics`."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tablectl.mqtt.payloads import LATENCY_BOUNDS_S, TableFigures
from tablectl.table.events import Acceptance, AnsweredThrow, Event, ReadingNoted, Score

# On a Pi this is the processor's, in thousandths of a degree.
THERMOMETER = Path("/sys/class/thermal/thermal_zone0/temp")
STOOD_BY_ITSELF = "unchecked"


class FigureCounter:
    def __init__(
        self,
        disk_free: Callable[[], int | None] = lambda: None,
        archive_lag_s: Callable[[], float | None] = lambda: None,
    ) -> None:
        self._disk_free = disk_free
        self._archive_lag_s = archive_lag_s
        self._readings = Counter[str]()
        self._commands = [0] * (len(LATENCY_BOUNDS_S) + 1)
        self._commands_s = 0.0

    def count_reading(self, event: Event) -> None:
        if score := _score_in(event):
            self._readings[score] += 1

    def count_command(self, seconds: float) -> None:
        self._commands[bisect_left(LATENCY_BOUNDS_S, seconds)] += 1
        self._commands_s += seconds

    def figures(self) -> TableFigures:
        lag_s = self._archive_lag_s()
        return TableFigures(
            readings=dict(self._readings),
            commands=tuple(self._commands),
            commands_s=round(self._commands_s, 4),
            disk_free=self._disk_free(),
            temperature=_temperature(),
            archive_lag_s=None if lag_s is None else int(lag_s),
        )


def _score_in(event: Event) -> str | None:
    if isinstance(event, ReadingNoted):
        return event.score
    if not isinstance(event, AnsweredThrow):
        return None
    match event.answer.accepted:
        case Acceptance.CONFIRMED:
            return Score.AGREED
        case Acceptance.AUTO:
            return STOOD_BY_ITSELF
        case Acceptance.KEYED:
            return event.answer.score


def _temperature() -> int | None:
    with suppress(OSError, ValueError):
        return round(int(THERMOMETER.read_text()) / 1000)
    return None
