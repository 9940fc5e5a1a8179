"""One table's station. It relays between its pages and the broker, and sends nothing late."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Protocol

from tablectl.mqtt.link import Broker, Delivery
from tablectl.mqtt.listener import as_object
from tablectl.mqtt.topics import Topics
from tablectl.rules.refusal import Refusal
from tablectl.station import public
from tablectl.station.feed import Feed, OpenPage
from tablectl.station.metrics import HeardTable
from tablectl.wire.messages import id_of, read_message

TOPICS_SHOWN = ("state", "status", "layout", "camera", "picture", "event")
# These events leave no mark on the state, so pages are told of them.
REMARKS = ("note", "adjust", "hold", "release")


class Demo(Protocol):
    """The simulated table that a visitor can take over."""

    def shown(self) -> Mapping[str, object]: ...
    def do(self, action: str) -> None: ...


class Station(Feed):
    html_file = "index.html"
    paths = ("/", "/stick", "/base", "/box", "/players", "/setup")

    def __init__(
        self,
        broker: Broker,
        topics: Topics,
        name: str,
        read_only: bool = False,
        demo: Demo | None = None,
    ) -> None:
        shown = public.TOPICS if read_only else TOPICS_SHOWN
        subscriptions = [topics(topic) for topic in shown]
        if not read_only:
            subscriptions.append(topics("reply", name))
        super().__init__(broker, subscriptions)
        self._topics = topics
        self._name = name
        self._read_only = read_only
        self._demo = demo
        self._table = self.tables[topics.table] = HeardTable()
        self.retain("station", {"table": topics.table, "name": name, "read_only": read_only})
        self.tick()

    def on_broker_message(self, message: Delivery) -> None:
        payload = as_object(message.payload)
        if payload is None:
            return
        topic = message.topic.removeprefix(self._topics("")).partition("/")[0]
        if topic == "reply":
            self._pass_on_reply(payload)
        elif topic == "event":
            if payload.get("type") in REMARKS:
                self.retain("remark", payload.get("seq"))
        elif topic == "camera":
            # A page that opened later would take an old frame for the live view.
            self.broadcast(topic, payload)
        else:
            shown = public.for_the_public(topic, payload) if self._read_only else payload
            self.retain(topic, shown)
            self._table.hear(topic, shown, retained=message.retained)
        # A status that the broker retained may be hours old, so it is no sign of life.
        if topic == "status" and not message.retained:
            self.broadcast("live", True)

    def on_page_message(self, page: OpenPage, text: str) -> None:
        with suppress(Refusal):  # Our own page sends nothing unreadable, so nobody needs telling.
            command = read_message(text.encode())
            connection = self.link.connection
            if self._demo and "demo" in command:
                self._demo.do(str(command["demo"]))
                self.tick()
            elif connection and not self._read_only:
                page.awaited_ids.append(id_of(command))
                connection.publish(self._topics("command", self._name), command)

    def tick(self) -> None:
        if self._demo is None:
            return
        demo = self._demo.shown()
        if demo != self.retained.get("demo"):
            self.retain("demo", demo)

    def _pass_on_reply(self, reply: Mapping[str, object]) -> None:
        for page in self.pages:
            if reply.get("id") in page.awaited_ids:
                page.add_reply(reply)
