"""What the table puts on record by itself: steps of the clock, sensors' outages, and seals."""

import os
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from pathlib import Path

from tablectl.controller.recorded_table import RecordedTable
from tablectl.devices.sensor import Sensor
from tablectl.health import STARTING
from tablectl.journal.index import LEAST_STEP_S
from tablectl.language.catalogue import say
from tablectl.table.events import (
    ClockStepped,
    Event,
    EvidenceSealed,
    SensorFailed,
    SensorRecovered,
)

# A sensor must stay down, or up, for this long, so that one which flickers cannot flood the record.
SETTLED_S = 5
# Seals wait this long for some other event to carry them.
SEAL_WITHIN_S = 60


def _is_on_trial() -> bool:
    """The installer may yet go back to the version before, which would not know these events."""
    link = os.environ.get("TABLECTL_TRIAL_LINK")
    return link is not None and Path(link).is_symlink()


class OwnEvents:
    """Ask for what is `due` before each step of the loop, and `notice` every event."""

    def __init__(
        self, recorded: RecordedTable, sensors: Sequence[Sensor], clock: Callable[[], float]
    ) -> None:
        now = clock()
        self._clock = clock
        self._recorded = recorded
        self._sensors = sensors
        self._last_event_at = now
        # Since these times, each sensor has differed from what the record says of it.
        self._differs_since: dict[str, float] = {}
        # The calendar's time less the monotonic time changes only when the clock steps.
        self._offset = self._read_offset()
        last = recorded.event(recorded.table.seq) if recorded.table.seq else None
        if last and last.at and self._offset is not None:
            # Time has passed since that event, so only a clock that went back can be told.
            self._offset = max(self._offset, datetime.fromisoformat(last.at).timestamp() - now)

    def due(self) -> Iterator[Event]:
        """Each is given again until it has been recorded."""
        if _is_on_trial():
            return
        now = self._clock()
        offset = self._read_offset()
        if offset is not None:
            if self._offset is not None and abs(offset - self._offset) > LEAST_STEP_S:
                yield ClockStepped(by_s=round(offset - self._offset))
            self._offset = offset
        yield from self._outages(now)
        if self._recorded.unsealed and now - self._last_event_at > SEAL_WITHIN_S:
            yield EvidenceSealed()

    def due_at_a_stop(self) -> Iterator[Event]:
        if self._recorded.unsealed and not _is_on_trial():
            yield EvidenceSealed()

    def notice(self) -> None:
        self._last_event_at = self._clock()

    def _read_offset(self) -> float | None:
        """If the thread was held up between reading the two clocks, that would look like a step."""
        now = self._clock()
        at = self._recorded.now()
        if at is None or self._clock() - now > LEAST_STEP_S / 2:
            return None
        return datetime.fromisoformat(at).timestamp() - now

    def _outages(self, now: float) -> Iterator[Event]:
        for sensor in self._sensors:
            health = sensor.health()
            is_recorded_as_up = sensor.name not in self._recorded.table.sensors_down
            if health.ok == is_recorded_as_up or health == STARTING:
                self._differs_since.pop(sensor.name, None)
            elif now - self._differs_since.setdefault(sensor.name, now) < SETTLED_S:
                continue
            elif health.ok:
                yield SensorRecovered(sensor=sensor.name)
            else:
                yield SensorFailed(sensor=sensor.name, reason=say(health.detail))
