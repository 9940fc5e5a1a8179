"""One table's station. It relays between its pages and the broker, and sends nothing late."""

from contextlib import suppress
from typing import Protocol

from tablectl.mqtt.link import Broker, Delivery
from tablectl.mqtt.listener import as_object
from tablectl.mqtt.topics import Topics
from tablectl.rules.refusal import Refusal
from tablectl.station.feed import Feed, Viewer
from tablectl.wire.codec import Json
from tablectl.wire.messages import id_of, read_message

SHOWN = ("state", "status", "layout", "camera", "picture")


class Demo(Protocol):
    """The simulated table that a visitor can take over."""

    def shown(self) -> Json: ...
    def do(self, action: str) -> None: ...


class Station(Feed):
    home = "index.html"
    paths = ("/", "/stick", "/base", "/box", "/players")

    def __init__(
        self,
        broker: Broker,
        topics: Topics,
        name: str,
        read_only: bool = False,
        demo: Demo | None = None,
    ) -> None:
        super().__init__(broker, [*map(topics, SHOWN), *[topics("reply", name)] * (not read_only)])
        self._topics, self._name, self._read_only, self._demo = topics, name, read_only, demo
        self.known["station"] = {"table": topics.table, "name": name, "read_only": read_only}
        self.tick()

    def heard(self, message: Delivery) -> None:
        key = message.topic.removeprefix(self._topics("")).partition("/")[0]
        if (value := as_object(message.payload)) is None:
            return
        if key == "reply":
            for viewer in self.viewers:
                if value.get("id") in viewer.awaited:
                    viewer.answer(value)
        elif key == "camera":
            self.tell(key, value)
        else:
            self.keep(key, value)
        if key == "status" and not message.retained:  # a retained one may be hours old
            self.tell("live", True)

    def tick(self) -> None:
        if self._demo and (shown := self._demo.shown()) != self.known.get("demo"):
            self.keep("demo", shown)

    def told(self, viewer: Viewer, text: str) -> None:
        with suppress(Refusal):  # our page sends only JSON
            command = read_message(text.encode())
            if self._demo and "demo" in command:
                self._demo.do(str(command["demo"]))
                self.tick()
            elif not self._read_only and (connection := self.link.connection):
                viewer.awaited.append(id_of(command))
                connection.publish(self._topics("command", self._name), command)
