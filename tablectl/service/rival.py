"""Looks for another controller under this table's name, before each connection to the broker.

Two of them would each obey half the commands, and each publish its own rolls under the same
numbers.
"""

from collections.abc import Callable

from tablectl.controller.heartbeat import EVERY_S, Heartbeat
from tablectl.language.catalogue import say
from tablectl.language.message import Message
from tablectl.mqtt.link import Broker
from tablectl.mqtt.listener import Listener, TopicMessage
from tablectl.mqtt.topics import Topics
from tablectl.waiting import wait_for

CONNECTING_S = 3
# A broker sends a retained message straight after it has taken the subscription.
RETAINED_S = 0.1
LISTENING_S = 1.8 * EVERY_S


class RivalWatch:
    def __init__(
        self, broker: Broker, topics: Topics, heartbeat: Heartbeat, stop: Callable[[], object]
    ) -> None:
        self._broker = broker
        self._topics = topics
        self._heartbeat = heartbeat
        self._stop = stop
        self._is_first_look = True
        # This says why, if the table was stopped because a rival was there from the start.
        self.stood_down: str | None = None

    def objection(self) -> str | None:
        """Says why not to connect. A table that is already playing goes on without the broker."""
        is_first_look = self._is_first_look
        self._is_first_look = False
        with Listener(self._broker, self._topics, "status") as listener:
            link = listener.link
            wait_for(lambda: link.connection or link.trouble, CONNECTING_S)
            if not link.connection:
                return link.trouble or None
            if not self._hears_a_rival(listener):
                return None
        why = say(Message("status.rival", table=self._topics.table, broker=str(self._broker)))
        if is_first_look:
            self.stood_down = why
            self._stop()
        return why

    def _hears_a_rival(self, listener: Listener) -> bool:
        """A retained status may be left over from a power cut, so only a fresh one is proof."""
        if not any(self._is_anothers(news) for news in listener.during(RETAINED_S)):
            return False
        heard = listener.during(LISTENING_S)
        return any(self._is_anothers(news) and not news.retained for news in heard)

    def _is_anothers(self, news: TopicMessage) -> bool:
        beat = news.value.get("beat")
        return news.value.get("online") is True and not self._heartbeat.is_ours(beat)
