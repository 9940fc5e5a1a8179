"""The loop's inbox. Commands are counted on the network's thread, so a flood never reaches it."""

import queue
from collections.abc import Callable

from tablectl.controller.command_queue import CheckFinished
from tablectl.controller.sent import Sent
from tablectl.devices.sensor import Press
from tablectl.journal.head_file import Head, head_in
from tablectl.language.message import Message
from tablectl.mqtt.link import Delivery
from tablectl.mqtt.listener import as_object
from tablectl.mqtt.rate import RateLimit
from tablectl.mqtt.topics import Topics
from tablectl.rules.refusal import Reason, Refusal
from tablectl.table.throws.readings import Reading
from tablectl.wire.messages import MOST_BYTES

MOST_QUEUED = 5000
MOST_QUEUED_BYTES = 20 * 10**6
LONGEST_STATION_NAME = 64


# A head is the end of the journal as the broker last had it. None only wakes the loop.
Item = Sent | CheckFinished | Reading | Press | Head | None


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
                self.inbox.put(head_in(as_object(delivery.payload)))
            return None
        if delivery.retained:
            # The broker replays a retained command at every connection, however old it is.
            return None
        station = delivery.topic.rpartition("/")[2]
        # One byte past the limit is enough for the command to be refused as too long.
        sent = Sent(delivery.payload[: MOST_BYTES + 1], station, self._clock())
        refusal = self._refusal(station, sent)
        if refusal:
            return sent, refusal
        self.inbox.put(sent)
        return None

    def _refusal(self, station: str, sent: Sent) -> Refusal | None:
        if len(station) > LONGEST_STATION_NAME:
            message = Message("refusals.station_name_too_long", most=LONGEST_STATION_NAME)
            return Refusal(Reason.INVALID, message)
        if not self._rate.allows(station, sent.at):
            message = Message("refusals.too_fast", most=self._rate.per_second)
            return Refusal(Reason.TOO_FAST, message)
        waiting = self.inbox.qsize()
        if waiting >= MOST_QUEUED or waiting * len(sent.payload) > MOST_QUEUED_BYTES:
            return Refusal(Reason.TOO_FAST, Message("refusals.queue_is_full", waiting=waiting))
        return None
