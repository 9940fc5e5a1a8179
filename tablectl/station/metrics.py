"""Tables' figures for Prometheus, from the status that each one publishes."""

import math
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

from prometheus_client.metrics_core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)

from tablectl.mqtt.listener import STALE_S
from tablectl.mqtt.payloads import LATENCY_BOUNDS_S
from tablectl.table.events import Score

# Each of these is given with its key among the status's figures.
GAUGES = {
    "disk_free_bytes": ("disk_free", "The room on the disk of the table's data folder."),
    "temperature_celsius": ("temperature", "The temperature of the table's processor."),
    "unarchived_seconds": ("archive_lag_s", "How long its oldest unarchived event has waited."),
}
BOUNDS = [*map(str, LATENCY_BOUNDS_S), "+Inf"]


@dataclass
class HeardTable:
    """The last that was heard of a table. Nothing has checked what it published."""

    state: Mapping[str, Any] = field(default_factory=dict)
    status: Mapping[str, Any] = field(default_factory=dict)
    live_at: float = -math.inf

    @property
    def is_live(self) -> bool:
        return time.monotonic() - self.live_at < STALE_S

    def hear(self, topic: str, payload: Mapping[str, Any], *, retained: bool) -> None:
        if topic == "state":
            self.state = payload
        elif topic == "status":
            self.status = payload
            # A status that the broker retained may be hours old, so it is no sign of life.
            if not retained:
                self.live_at = time.monotonic()


def table_metrics(tables: Mapping[str, HeardTable], *, is_connected: bool) -> Iterator[Metric]:
    yield GaugeMetricFamily(
        "tablectl_broker_connected", "1 if the broker is in reach.", is_connected
    )
    families = _Families()
    for name, table in tables.items():
        is_up = table.is_live and table.status.get("online") is True
        families.up.add_metric([name], is_up)
        # One table's bad payload must not cost the whole floor its figures.
        with suppress(AttributeError, LookupError, TypeError, ValueError):
            if is_up:
                families.add(name, table)
    yield from families.all()


class _Families:
    def __init__(self) -> None:
        self.up = _gauge("table_up", "1 if the table is running, and was heard just now.")
        self._closed = _gauge("table_setting_up", "1 if it is closed for set-up.")
        self._pace = _gauge("rolls_per_hour", "Its pace over the last 15 minutes.")
        self._devices = _gauge("device_ok", "1 if this part of it is in order.", "device")
        self._gauges = {key: _gauge(name, meaning) for name, (key, meaning) in GAUGES.items()}
        self._readings = CounterMetricFamily(
            "tablectl_readings", "Its sensors' readings, by score.", labels=["table", "score"]
        )
        self._latency = HistogramMetricFamily(
            "tablectl_command_seconds",
            "The time from a command's arrival until its event is on disk and sent.",
            labels=["table"],
        )

    def all(self) -> list[Metric]:
        own = [self.up, self._closed, self._pace, self._devices, self._readings, self._latency]
        return [*own, *self._gauges.values()]

    def add(self, name: str, table: HeardTable) -> None:
        self._closed.add_metric([name], table.state.get("setting_up") is True)
        self._pace.add_metric([name], float(table.status["pace"]))
        for device, health in table.status["devices"].items():
            self._devices.add_metric([name, device], health["ok"] is True)
        figures = table.status["figures"]
        for key, gauge in self._gauges.items():
            if figures.get(key) is not None:
                gauge.add_metric([name], float(figures[key]))
        # A count that only appeared with its first misread would not be seen to rise.
        for score, count in (dict.fromkeys(Score, 0) | figures["readings"]).items():
            self._readings.add_metric([name, str(score)], float(count))
        counts = accumulate(map(float, figures["commands"]))
        buckets = list(zip(BOUNDS, counts, strict=True))
        self._latency.add_metric([name], buckets, float(figures["commands_s"]))


def _gauge(name: str, meaning: str, *labels: str) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"tablectl_{name}", meaning, labels=["table", *labels])
