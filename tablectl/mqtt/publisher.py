"""What the controller publishes. Events go from the journal, so an outage leaves no gap."""

from collections import deque

from tablectl.journal.store import Journal
from tablectl.mqtt.link import Connection, Link, Receipt
from tablectl.mqtt.topics import Topics
from tablectl.rules.codec import Json

MOST_UNACKNOWLEDGED = 200
MOST_REFUSALS = 10_000  # unacknowledged: MQTT has only 65,535 numbers for all that is in flight


class Publisher:
    """Use from the loop's thread only, but for `refuse`."""

    def __init__(self, link: Link, topics: Topics, journal: Journal) -> None:
        self._link, self._topics, self._journal = link, topics, journal
        self._connection: Connection | None = None
        self._unacknowledged: deque[Receipt] = deque()  # events journal.published + 1 onwards
        self._retained: dict[str, Json] = {}
        self._refusals: deque[tuple[Connection, Receipt]] = deque()

    @property
    def behind(self) -> bool:
        return self._connection is not None and self._journal.published < self._journal.seq

    def events(self) -> None:
        """Notes which events the broker has, and sends the next."""
        while self._unacknowledged and self._unacknowledged[0].acknowledged:
            self._unacknowledged.popleft()
            self._journal.published += 1
        if self._connection is not self._link.connection:
            self._connection = self._link.connection
            self._unacknowledged.clear()
            self._retained.clear()
        sent = self._journal.published + len(self._unacknowledged)
        room, topic = MOST_UNACKNOWLEDGED - len(self._unacknowledged), self._topics("event")
        if not (self._connection and room and sent < self._journal.seq):
            return
        if sent + 1 == self._journal.seq and self._journal.latest:  # usual, and needs no read
            self._unacknowledged.append(self._connection.publish_text(topic, self._journal.latest))
        else:
            for event in self._journal.events(sent, room):
                self._unacknowledged.append(self._connection.publish(topic, event))

    def retain(self, topic: str, value: Json) -> Receipt | None:
        """Sends the value unless the broker has it already."""
        if self._connection is None or self._retained.get(topic) == value:
            return None
        self._retained[topic] = value
        return self._connection.publish(self._topics(topic), value, retain=True)

    def reply(self, station: str, reply: Json) -> None:
        if self._connection:
            self._connection.publish(self._topics("reply", station), reply)

    def refuse(self, station: str, reply: Json) -> None:
        """From the network's thread. A flood that outruns its refusals gets none."""
        connection, sent = self._link.connection, self._refusals
        while sent and (sent[0][0] is not connection or sent[0][1].acknowledged):
            sent.popleft()
        if connection and len(sent) < MOST_REFUSALS:
            sent.append((connection, connection.publish(self._topics("reply", station), reply)))
