"""Someone's own sensor, which sends its readings over MQTT.

It has a connection of its own, so that nothing it sends can hold up a command.
"""

import math
import queue
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from tablectl.devices.device import Device
from tablectl.devices.own_sensors.throws import BEAT_EVERY_S, SensorThrows
from tablectl.health import STARTING, Health
from tablectl.language.message import Message, verbatim
from tablectl.mqtt.link import Broker, Delivery, Link
from tablectl.mqtt.listener import as_object
from tablectl.mqtt.payloads import SensorReceipt
from tablectl.mqtt.rate import RateLimit
from tablectl.mqtt.topics import Topics
from tablectl.rules.refusal import Refusal
from tablectl.table.throws.readings import Expected, Reading
from tablectl.wire.codec import encode
from tablectl.wire.messages import SentId, id_of
from tablectl.wire.sensor_messages import MOST_BYTES, SensorState, SentReading, checked

MESSAGES_A_SECOND = 10  # This is on each of its two topics.
MOST_OWED_RECEIPTS = 100
POLL_S = 0.05
COMPLAINT_SHOWN_S = 30.0


class OwnSensor(Device[Reading]):
    moving = False

    def __init__(self, name: str, broker: Broker, topics: Topics, silent_s: float) -> None:
        super().__init__()
        self.name = name
        self._silent_s = silent_s
        self._reading_topic = topics("reading", name)
        self._receipt_topic = topics("receipt", name)
        self._link = Link(broker, [self._reading_topic, topics("sensor", name)], self._receive)
        self._rate = RateLimit(MESSAGES_A_SECOND)
        self._inbox = queue.SimpleQueue[Delivery]()
        self._resume_point = ""
        self._owed = deque[SentReading](maxlen=MOST_OWED_RECEIPTS)
        self._state: SensorState | None = None
        self._heard_at = math.inf
        self._complaint = STARTING.detail
        self._complained_at = -math.inf

    def expect(self, expected: Expected) -> None:
        self._resume_point = expected.resume_points.get(self.name, "")

    def electronic_dice(self) -> None:
        return None

    def start(self, deliver: Callable[[Reading], None]) -> None:
        self._heard_at = time.monotonic()
        self._throws = SensorThrows(self.name, self._resume_point, time.monotonic())
        self._link.start()
        super().start(deliver)

    def stop(self) -> None:
        super().stop()
        self._link.stop()

    def _receive(self, message: Delivery) -> None:
        """This runs on the connection's thread, so a flood goes no further."""
        if message.retained:
            # The broker replays it at every connection, however old it is.
            return
        if self._rate.allows(message.topic, time.monotonic()):
            self._inbox.put(message)
        else:
            self._complain(Message("own_sensor.too_fast", most=MESSAGES_A_SECOND))

    def _watch(self, deliver: Callable[[Reading], None]) -> None:
        beat_due = 0.0
        while not self._stopping.is_set():
            with suppress(queue.Empty):
                self._take(self._inbox.get(timeout=POLL_S), deliver)
            now = time.monotonic()
            self._send_owed_receipts(now)
            if now >= beat_due:
                self._send_receipt()
                beat_due = now + BEAT_EVERY_S
            self._health = self._health_at(now)

    def _take(self, message: Delivery, deliver: Callable[[Reading], None]) -> None:
        if not message.payload:
            return  # This only clears a retained message.
        try:
            if message.topic == self._reading_topic:
                self._take_reading(checked(SentReading, message.payload), deliver)
            else:
                self._state = checked(SensorState, message.payload)
        except Refusal as refusal:
            self._complain(Message("own_sensor.refused", why=refusal.message))
            sent_id = id_of(as_object(message.payload[:MOST_BYTES]) or {})
            self._send_receipt(sent_id, refused=refusal.message)
        self._heard_at = time.monotonic()

    def _take_reading(self, sent: SentReading, deliver: Callable[[Reading], None]) -> None:
        if not (self._state and self._state.online):
            self._state = SensorState(online=True)
        if reading := self._throws.take(sent, time.monotonic()):
            deliver(reading)
            self._complained_at = -math.inf
        if sent not in self._owed:
            self._owed.append(sent)

    def _send_owed_receipts(self, now: float) -> None:
        for sent in list(self._owed):
            if self._throws.may_forget(sent, self._resume_point, now):
                self._owed.remove(sent)
                self._send_receipt(sent.id)

    def _send_receipt(self, sent_id: SentId | None = None, refused: Message | None = None) -> None:
        receipt = SensorReceipt(self._throws.beat(time.monotonic()), sent_id, refused)
        if connection := self._link.connection:
            # A broker queues no QoS 0 for a sensor that is away, so no beat arrives stale.
            connection.publish(self._receipt_topic, encode(receipt), qos=0)

    def _complain(self, complaint: Message) -> None:
        self._complaint = complaint
        self._complained_at = time.monotonic()

    def _health_at(self, now: float) -> Health:
        state = self._state
        if not self._link.connection:
            return Health(False, verbatim(self._link.trouble)) if self._link.trouble else STARTING
        if now - self._complained_at < COMPLAINT_SHOWN_S:
            return Health(False, self._complaint)
        if state and not state.online:
            return Health(False, Message("own_sensor.offline"))
        if now - self._heard_at > self._silent_s:
            return Health(False, Message("own_sensor.silent", seconds=self._silent_s))
        if state is None:
            return STARTING
        if state.trouble:
            return Health(False, verbatim(state.trouble))
        return Health(True, Message("health.listening", path=self._reading_topic))
