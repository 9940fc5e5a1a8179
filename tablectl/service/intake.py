"""Takes commands off the network, on its thread, so that a flood never reaches the table's loop."""

import queue
from collections.abc import Callable
from dataclasses import dataclass, field

from tablectl.devices.sensor import Press
from tablectl.mqtt.link import Delivery
from tablectl.mqtt.rate import RateLimit
from tablectl.rules.refusal import Refusal
from tablectl.table.parsing import MOST_BYTES
from tablectl.table.readings import Reading

MOST_QUEUED = 5000
MOST_QUEUED_BYTES = 20 * 10**6
LONGEST_STATION_NAME = 64


@dataclass(frozen=True)
class Command:
    station: str
    payload: bytes = field(repr=False)  # it may hold a PIN


@dataclass(frozen=True)
class Head:
    """The end of the journal, as the broker had it from an earlier connection."""

    payload: bytes


Item = Command | Reading | Press | Head | None


class Intake:
    def __init__(self, per_second: int, clock: Callable[[], float]) -> None:
        self.inbox = queue.SimpleQueue[Item]()
        self._rate, self._clock = RateLimit(per_second), clock

    def take(self, message: Delivery) -> tuple[Command, Refusal] | None:
        """Queues it, or gives the refusal to send."""
        if message.topic.count("/") == 2:
            if message.retained:
                self.inbox.put(Head(message.payload))
            return None
        if message.retained:
            return None
        command = Command(message.topic.rpartition("/")[2], message.payload[: MOST_BYTES + 1])
        if not (refusal := self._refusal(command)):
            self.inbox.put(command)
            return None
        return command, refusal

    def _refusal(self, command: Command) -> Refusal | None:
        if len(command.station) > LONGEST_STATION_NAME:
            message = f"A station's name is at most {LONGEST_STATION_NAME} characters."
            return Refusal("invalid", message)
        if not self._rate.allows(command.station, self._clock()):
            return Refusal(
                "too_fast", f"A station may send {self._rate.per_second} commands a second."
            )
        waiting = self.inbox.qsize()
        if waiting >= MOST_QUEUED or waiting * len(command.payload) > MOST_QUEUED_BYTES:
            return Refusal("too_fast", f"{waiting} commands are waiting; send this one again.")
        return None
