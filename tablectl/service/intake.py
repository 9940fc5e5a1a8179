"""The loop's inbox. Commands are counted on the network's thread, so a flood never reaches it."""

import queue
from collections.abc import Callable
from dataclasses import dataclass, field

from tablectl.devices.sensor import Press
from tablectl.language.message import Message
from tablectl.mqtt.link import Delivery
from tablectl.mqtt.listener import as_object
from tablectl.mqtt.payloads import Head
from tablectl.mqtt.rate import RateLimit
from tablectl.mqtt.topics import Topics
from tablectl.rules.refusal import Reason, Refusal
from tablectl.table.readings import Reading
from tablectl.wire.messages import MOST_BYTES

MOST_QUEUED = 5000
MOST_QUEUED_BYTES = 20 * 10**6
LONGEST_STATION_NAME = 64


@dataclass(frozen=True)
class Sent:
    """A station's command, still as bytes."""

    station: str
    # It may hold a PIN, which must stay out of the log.
    payload: bytes = field(repr=False)


# A head is the end of the journal as the broker last had it. None only wakes the loop.
Item = Sent | Reading | Press | Head | None


class Intake:
    def __init__(self, topics: Topics, per_second: int, clock: Callable[[], float]) -> None:
        self.inbox = queue.SimpleQueue[Item]()
        self._head_topic = topics("head")
        self._rate = RateLimit(per_second)
        self._clock = clock

    def wake(self) -> None:
        self.inbox.put(None)

    def take(self, delivery: Delivery) -> tuple[Sent, Refusal] | None:
        """Queues what the broker delivered, or else gives the refusal to send."""
        if delivery.topic == self._head_topic:
            # Any head but the retained one is only our own, coming back.
            if delivery.retained:
                self.inbox.put(_head_in(delivery.payload))
            return None
        if delivery.retained:
            # The broker replays a retained command at every connection, however old it is.
            return None
        station = delivery.topic.rpartition("/")[2]
        # One byte past the limit is enough for the command to be refused as too long.
        sent = Sent(station, delivery.payload[: MOST_BYTES + 1])
        refusal = self._refusal(sent)
        if refusal:
            return sent, refusal
        self.inbox.put(sent)
        return None

    def _refusal(self, sent: Sent) -> Refusal | None:
        if len(sent.station) > LONGEST_STATION_NAME:
            message = Message("refusals.station_name_too_long", most=LONGEST_STATION_NAME)
            return Refusal(Reason.INVALID, message)
        if not self._rate.allows(sent.station, self._clock()):
            message = Message("refusals.too_fast", most=self._rate.per_second)
            return Refusal(Reason.TOO_FAST, message)
        waiting = self.inbox.qsize()
        if waiting >= MOST_QUEUED or waiting * len(sent.payload) > MOST_QUEUED_BYTES:
            return Refusal(Reason.TOO_FAST, Message("refusals.queue_is_full", waiting=waiting))
        return None


def _head_in(payload: bytes) -> Head | None:
    """Anyone with an account may have published this, so it need not be a head at all."""
    value = as_object(payload) or {}
    seq = value.get("seq")
    if type(seq) is int and 0 < seq < 2**53:
        return Head(seq, str(value.get("hash")))
    return None
