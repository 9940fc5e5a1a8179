"""Sends one station's commands and waits for their replies."""

import json
import queue
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import uuid4

from tablectl.mqtt.link import Broker, Link, Message
from tablectl.mqtt.topics import Topics
from tablectl.rules.codec import Json

RESEND_S = 0.5


class Sender:
    def __init__(self, broker: Broker, topics: Topics, station: str) -> None:
        self._topic = topics("command", station)
        self._replies = queue.SimpleQueue[Message]()
        self.link = Link(broker, [topics("reply", station)], self._replies.put)

    def send(self, command: Json, patience: float = 5) -> Json:
        """Resends under one id until it is answered. Raises TimeoutError if it is not."""
        command, deadline = command | {"id": uuid4().hex}, time.monotonic() + patience
        while time.monotonic() < deadline:
            if connection := self.link.connection:
                connection.publish(self._topic, command)
            with suppress(queue.Empty):
                while message := self._replies.get(timeout=RESEND_S if connection else 0.05):
                    reply: Json = json.loads(message.payload)
                    if reply.get("id") == command["id"]:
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
