"""Listens to a table from a terminal."""

import json
import queue
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tablectl.mqtt.link import Broker, Delivery, Link
from tablectl.mqtt.topics import Topics
from tablectl.wire.codec import Json

STALE_S = 2.5  # A running table publishes its status every second.


class TopicMessage(NamedTuple):
    topic: str  # This is only the topic's last level, such as "state".
    value: Json
    retained: bool


class Listener:
    def __init__(self, broker: Broker, topics: Topics, *names: str) -> None:
        self._received = queue.SimpleQueue[Delivery]()
        self.link = Link(broker, [topics(name) for name in names], self._received.put)

    def __enter__(self) -> "Listener":
        self.link.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.link.stop()

    def during(self, seconds: float) -> Iterator[TopicMessage]:
        """Yields each message that arrives in the next `seconds`."""
        deadline = time.monotonic() + seconds
        with suppress(queue.Empty):
            while (left := deadline - time.monotonic()) > 0:
                message = self._received.get(timeout=left)
                value = as_object(message.payload)
                if value is not None:
                    yield TopicMessage(message.topic.rpartition("/")[2], value, message.retained)


def as_object(payload: bytes) -> Json | None:
    """Returns None for a cleared retained message, or for one that is not a JSON object."""
    with suppress(ValueError, RecursionError):
        value = json.loads(payload)
        if isinstance(value, dict):
            return value
    return None
