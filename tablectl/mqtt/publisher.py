"""What the controller publishes. Events go from the journal, so an outage leaves no gap."""

import base64
import json
from collections import deque
from collections.abc import Mapping

from tablectl.journal.store import Journal
from tablectl.mqtt.link import Connection, Link, Receipt
from tablectl.mqtt.payloads import LiveView, Reply
from tablectl.mqtt.topics import Topics
from tablectl.wire.abridge import abridged
from tablectl.wire.codec import to_text

# These are in bytes. The installed broker takes messages of up to 4,000,000.
LARGEST_EVENT = 1_000_000
LARGEST_MESSAGE = 3_500_000
MOST_UNACKNOWLEDGED_EVENTS = 200
# MQTT has only 65,535 numbers for all the messages that are in flight.
MOST_UNACKNOWLEDGED_REFUSALS = 10_000


class Publisher:
    """Use it from the loop's thread, except where a method says otherwise."""

    def __init__(
        self,
        link: Link,
        topics: Topics,
        journal: Journal,
        announcements: Mapping[str, object] | None = None,
    ) -> None:
        """Each of the `announcements` is retained under its whole topic, at every connection."""
        self._announcements = announcements or {}
        self._link = link
        self._topics = topics
        self._journal = journal
        self._connection: Connection | None = None
        # These are for the events that follow `journal.published`, in order.
        self._unacknowledged: deque[Receipt] = deque()
        self._retained: dict[str, object] = {}
        self._refusals: deque[tuple[Connection, Receipt]] = deque()

    @property
    def is_behind(self) -> bool:
        return self._connection is not None and self._journal.published < self._journal.seq

    def send_events(self) -> None:
        """Notes which events the broker has, and sends the next."""
        while self._unacknowledged and self._unacknowledged[0].acknowledged:
            self._unacknowledged.popleft()
            self._journal.published += 1
        if self._connection is not self._link.connection:
            # The broker may have lost whatever the old connection had sent.
            self._connection = self._link.connection
            self._unacknowledged.clear()
            self._retained.clear()
            self._announce()
        if self._connection:
            for text in self._unsent_events():
                receipt = self._connection.publish_text(
                    self._topics("event"), abridged(text, LARGEST_EVENT)
                )
                self._unacknowledged.append(receipt)

    def _announce(self) -> None:
        for topic, payload in self._announcements.items():
            if self._connection:
                self._connection.publish_text(topic, json.dumps(payload), retain=True)

    def _unsent_events(self) -> list[str]:
        journal = self._journal
        sent = journal.published + len(self._unacknowledged)
        room = MOST_UNACKNOWLEDGED_EVENTS - len(self._unacknowledged)
        if not room or sent >= journal.seq:
            return []
        if sent + 1 == journal.seq and journal.latest_text:
            return [journal.latest_text]
        return journal.texts(sent, room)

    def retain(self, topic: str, value: object) -> Receipt | None:
        """Sends the value, unless the broker has it already."""
        known = self._retained.get(topic)
        if self._connection is None or known is value or known == value:
            return None
        self._retained[topic] = value
        text = abridged(to_text(value), LARGEST_EVENT if topic == "state" else LARGEST_MESSAGE)
        return self._connection.publish_text(self._topics(topic), text, retain=True)

    def reply(self, station: str, reply: Reply) -> None:
        if self._connection:
            self._connection.publish_text(self._topics("reply", station), _as_text(reply))

    def turn_away(self, station: str, reply: Reply) -> None:
        """This is called on the network's thread. A flood that outruns its refusals gets none."""
        connection = self._link.connection
        while self._refusals:
            sent_on, receipt = self._refusals[0]
            if sent_on is connection and not receipt.acknowledged:
                break
            self._refusals.popleft()
        if connection and len(self._refusals) < MOST_UNACKNOWLEDGED_REFUSALS:
            receipt = connection.publish_text(self._topics("reply", station), _as_text(reply))
            self._refusals.append((connection, receipt))

    def live_view(self, jpeg: bytes) -> None:
        """This is called on a camera's thread. A frame that is lost is not worth sending again."""
        connection = self._link.connection
        if connection:
            text = to_text(LiveView(base64.b64encode(jpeg).decode()))
            connection.publish_text(self._topics("camera"), text, qos=0)


def _as_text(reply: Reply) -> str:
    return abridged(to_text(reply), LARGEST_MESSAGE)
