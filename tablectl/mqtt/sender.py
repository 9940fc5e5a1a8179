"""Sends one station's commands and waits for their replies."""

import queue
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import uuid4

from tablectl.mqtt.link import Broker, Delivery, Link
from tablectl.mqtt.listener import as_object
from tablectl.mqtt.topics import Topics
from tablectl.rules.codec import Json

RESEND_S = 0.5


class Sender:
    def __init__(self, broker: Broker, topics: Topics, station: str) -> None:
        self._topic, self._status = topics("command", station), topics("status")
        self._replies = queue.SimpleQueue[Json]()
        self._beat: int | None = None
        self.link = Link(broker, [topics("reply", station), self._status], self._heard)

    def _heard(self, message: Delivery) -> None:
        value = as_object(message.payload) or {}
        if message.topic == self._status:
            self._beat = value.get("beat")
        else:
            self._replies.put(value)

    def send(self, command: Json, patience: float = 5) -> Json:
        """Resends under one id until it is answered. Raises TimeoutError if it is not.

        Each copy is dated, so the table refuses one that was held up for long on the way.
        """
        command, deadline = command | {"id": uuid4().hex}, time.monotonic() + patience
        while time.monotonic() < deadline:
            beat = self._beat
            if connection := None if beat is None else self.link.connection:
                connection.publish(self._topic, command | {"beat": beat})
            with suppress(queue.Empty):
                while True:
                    reply = self._replies.get(timeout=RESEND_S if connection else 0.02)
                    if reply.get("id") == command["id"] and reply.get("reason") != "expired":
                        return reply
        silent = f"nothing answers on {self._topic}; is the table running?"
        raise TimeoutError(silent if self.link.connection else self.link.trouble)


@contextmanager
def sender(broker: Broker, topics: Topics, station: str) -> Iterator[Sender]:
    made = Sender(broker, topics, station)
    made.link.start()
    try:
        yield made
    finally:
        made.link.stop()
