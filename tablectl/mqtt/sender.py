"""Sends one station's commands and waits for their replies."""

import queue
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from uuid import uuid4

from tablectl.mqtt.link import Broker, Delivery, Link
from tablectl.mqtt.listener import as_object
from tablectl.mqtt.topics import Topics
from tablectl.wire.codec import Json

RESEND_S = 0.5
CONNECTING_POLL_S = 0.02


class CommandSender:
    def __init__(self, broker: Broker, topics: Topics, station: str) -> None:
        self._command_topic = topics("command", station)
        self._status_topic = topics("status")
        self._replies = queue.SimpleQueue[Json]()
        self._beat: int | None = None
        self.link = Link(broker, [topics("reply", station), self._status_topic], self._receive)

    def _receive(self, message: Delivery) -> None:
        value = as_object(message.payload) or {}
        if message.topic == self._status_topic:
            self._beat = value.get("beat")
        else:
            self._replies.put(value)

    def send(self, command: Json, patience: float = 5) -> Json:
        """Resends under one id until it is answered. Raises TimeoutError if it is not.

        Each copy carries the table's latest heartbeat, so the table can refuse one that was held
        up for long on the way.
        """
        command = command | {"id": uuid4().hex}
        deadline = time.monotonic() + patience
        while time.monotonic() < deadline:
            was_sent = self._publish(command)
            reply = self._reply_to(command["id"], RESEND_S if was_sent else CONNECTING_POLL_S)
            if reply is not None:
                return reply
        if not self.link.connection:
            raise TimeoutError(self.link.trouble)
        raise TimeoutError(f"nothing answers on {self._command_topic}; is the table running?")

    def _publish(self, command: Json) -> bool:
        """Sends nothing, and returns False, until the broker and the table have been heard."""
        beat = self._beat
        connection = self.link.connection
        if beat is None or connection is None:
            return False
        connection.publish(self._command_topic, command | {"beat": beat})
        return True

    def _reply_to(self, command_id: str, wait_s: float) -> Json | None:
        with suppress(queue.Empty):
            while True:
                reply = self._replies.get(timeout=wait_s)
                # An expired copy is not the last word, because a fresh one will follow it.
                if reply.get("id") == command_id and reply.get("reason") != "expired":
                    return reply
        return None


@contextmanager
def sender(broker: Broker, topics: Topics, station: str) -> Iterator[CommandSender]:
    client = CommandSender(broker, topics, station)
    client.link.start()
    try:
        yield client
    finally:
        client.link.stop()
