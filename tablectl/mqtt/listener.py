"""Listens to a table from a terminal."""

import json
import queue
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tablectl.mqtt.link import Broker, Delivery, Link
from tablectl.mqtt.topics import Topics
from tablectl.rules.codec import Json

STALE_S = 2.5  # statuses come every second


class News(NamedTuple):
    topic: str  # its last level
    value: Json
    retained: bool


class Listener:
    def __init__(self, broker: Broker, topics: Topics, *names: str) -> None:
        self._heard = queue.SimpleQueue[Delivery]()
        self.link = Link(broker, [topics(name) for name in names], self._heard.put)

    def __enter__(self) -> "Listener":
        self.link.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.link.stop()

    def during(self, seconds: float) -> Iterator[News]:
        deadline = time.monotonic() + seconds
        with suppress(queue.Empty):
            while (left := deadline - time.monotonic()) > 0:
                message = self._heard.get(timeout=left)
                if (value := as_object(message.payload)) is not None:
                    yield News(message.topic.rpartition("/")[2], value, message.retained)


def as_object(payload: bytes) -> Json | None:
    """None for a cleared retained message, or one that is not ours."""
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(payload), dict):
            return value
    return None
