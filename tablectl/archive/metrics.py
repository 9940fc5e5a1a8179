"""The archive's figures, for Prometheus."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from prometheus_client.metrics_core import GaugeMetricFamily, Metric

from tablectl.archive.service import Archive, TableProgress

if TYPE_CHECKING:
    from tablectl.archive.database import DatabaseFiller  # It needs an optional library.

BY_TABLE: dict[str, tuple[str, Callable[[TableProgress], float]]] = {
    "events": ("The events that the copy holds.", lambda table: table.kept),
    "events_behind": ("The events that it is known to lack.", lambda table: table.events_behind),
    "lag_seconds": ("How long the oldest of those has waited.", lambda table: table.lag_s),
    "silent_seconds": ("The time since the table last answered.", lambda table: table.silent_s),
    "alarms": ("Forks, damage and faults that need a person.", lambda table: table.alarms),
}


def archive_metrics(archive: Archive, database: "DatabaseFiller | None") -> Iterator[Metric]:
    is_connected = archive.link.connection is not None
    yield GaugeMetricFamily(
        "tablectl_broker_connected", "1 if the broker is in reach.", is_connected
    )
    yield _gauge("disk_free_bytes", "The room on the archive's disk.", archive.disk.free)
    progress = archive.progress
    for name, (meaning, figure) in BY_TABLE.items():
        family = GaugeMetricFamily(f"tablectl_archive_{name}", meaning, labels=["table"])
        for table in progress:
            family.add_metric([table.table], figure(table))
        yield family
    if database:
        yield _gauge("postgres_up", "1 if PostgreSQL is being filled.", not database.trouble)
        yield _gauge("postgres_events_behind", "The events that it lacks.", database.events_behind)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"tablectl_archive_{name}", meaning, value)
