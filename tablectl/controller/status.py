"""Gathers the `status` payload: each part's health, and the table's pace."""

import logging
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from tablectl.controller.recorded_table import RecordedTable
from tablectl.devices.lamps.panel import Lamps
from tablectl.devices.sensor import Input, Sensor
from tablectl.health import STARTING, Health
from tablectl.language.catalogue import say
from tablectl.language.message import Message, verbatim
from tablectl.mqtt.link import Link
from tablectl.mqtt.payloads import Status, TableFigures
from tablectl.table.events import Amended, Corrected, Event, Rolled, TakingBack
from tablectl.table.pace import Pace, is_playing_time
from tablectl.table.throws.readings import ElectronicDie

PACE_S = 15 * 60
LEAST_PACE_S = 60
MOST_ROLLS_TIMED = 1000
log = logging.getLogger(__name__)


class PaceMeter:
    """Rolls that stand in an hour of playing time, over the last quarter of an hour."""

    def __init__(self) -> None:
        self.rolls_an_hour = 0
        # This is when each roll was first called, by the seq under which it now stands.
        self._times: dict[int, float] = {}

    def notice(self, event: Event, now: float) -> None:
        if isinstance(event, Rolled):
            self._times[event.seq] = now
        elif isinstance(event, TakingBack):
            called_at = self._times.pop(event.taken_back.voids, None)
            if called_at is not None and isinstance(event, Corrected):
                self._times[event.seq] = called_at
        elif isinstance(event, Amended):
            for seq in event.struck:
                self._times.pop(seq, None)
        if len(self._times) > MOST_ROLLS_TIMED:
            del self._times[next(iter(self._times))]

    def update(self, now: float) -> None:
        times = [at for at in self._times.values() if now - at <= PACE_S]
        pace = Pace()
        if times and is_playing_time(now - times[-1]):
            for earlier, later in pairwise(times):
                pace = pace.with_gap(later - earlier)
        # Two quick rolls say little about an hour.
        self.rolls_an_hour = round(pace.timed_rolls * 3600 / max(pace.seconds, LEAST_PACE_S))


class HealthWatch:
    """Asks every part how it is, and logs each change."""

    def __init__(
        self,
        recorded: RecordedTable,
        link: Link,
        sensors: Sequence[Sensor] = (),
        inputs: Sequence[Input] = (),
        lamps: Lamps | None = None,
        software: str | None = None,
        others: Mapping[str, Callable[[], Health | None]] | None = None,
    ) -> None:
        """`others` are parts that are no device. One that the table lacks gives None."""
        self._others = others or {}
        self._software = software
        self._recorded = recorded
        self._link = link
        self._sensors = sensors
        self._inputs = inputs
        self._lamps = lamps
        self._lasting_faults: dict[str, Health] = {}
        self._health: dict[str, Health] = {}

    @property
    def has_fault(self) -> bool:
        return any(not health.ok and health != STARTING for health in self._health.values())

    def add_lasting_fault(self, name: str, detail: Message) -> None:
        """This is for a fault that belongs to no device, and that only a restart can clear."""
        self._lasting_faults[name] = Health(False, detail)

    def status(self, beat: int, pace: int, figures: TableFigures | None) -> Status:
        health = self._ask_each_part()
        for name, new in health.items():
            _log_change(name, self._health.get(name), new)
        self._health = health
        return Status(
            online=True,
            beat=beat,
            pace=pace,
            devices=health,
            dice=self._dice(),
            software=self._software,
            figures=figures,
        )

    def _ask_each_part(self) -> dict[str, Health]:
        health = {"journal": self._journals_health(), "broker": self._brokers_health()}
        for sensor in self._sensors:
            health[sensor.name] = sensor.health()
        for source in self._inputs:
            health[source.name] = source.health()
        if self._lamps:
            health["lamps"] = self._lamps.health
        for name, ask in self._others.items():
            if other := ask():
                health[name] = other
        return health | self._lasting_faults

    def _journals_health(self) -> Health:
        if self._recorded.fault:
            return Health(False, verbatim(self._recorded.fault))
        return Health(True, Message("status.recording"))

    def _brokers_health(self) -> Health:
        if self._link.connection:
            return Health(True, Message("status.connected", broker=str(self._link.broker)))
        return Health(False, verbatim(self._link.trouble)) if self._link.trouble else STARTING

    def _dice(self) -> Mapping[str, ElectronicDie] | None:
        """This is None, and not empty, if the table has no sensor for electronic dice."""
        by_sensor = [sensor.electronic_dice() for sensor in self._sensors]
        if all(dice is None for dice in by_sensor):
            return None
        return {name: die for dice in by_sensor if dice for name, die in dice.items()}


def _log_change(name: str, old: Health | None, new: Health) -> None:
    still_well = old is not None and old.ok and new.ok
    if new not in (old, STARTING) and not still_well:
        log.log(logging.INFO if new.ok else logging.WARNING, "%s: %s", name, say(new.detail))
