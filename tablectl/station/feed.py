"""What is sent to open pages. Each gets only the latest of each thing, however slowly it reads."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence

from tablectl.mqtt.link import Broker, Delivery, Link
from tablectl.wire.codec import Json

MOST_AWAITED = 64


class Viewer:
    def __init__(self, known: Json) -> None:
        self.awaited = deque[object](maxlen=MOST_AWAITED)  # the ids of its commands
        self._unsent, self._wake = dict(known), asyncio.Event()
        self._wake.set()

    def offer(self, key: str, value: object) -> None:
        self._unsent[key] = value
        self._wake.set()

    def answer(self, reply: Json) -> None:
        self.offer("replies", [*self._unsent.get("replies", ()), reply][-MOST_AWAITED:])

    async def news(self) -> Json:
        await self._wake.wait()
        self._wake.clear()
        news, self._unsent = self._unsent, {}
        return news


class Feed(ABC):
    """Make it, and use it, on the web server's event loop."""

    home: str  # its page
    paths: Sequence[str] = ("/",)

    def __init__(self, broker: Broker, subscriptions: Sequence[str]) -> None:
        loop = asyncio.get_running_loop()
        self.known: Json = {}
        self.viewers: set[Viewer] = set()
        self.link = Link(
            broker,
            subscriptions,
            lambda message: loop.call_soon_threadsafe(self.heard, message),
            lambda: loop.call_soon_threadsafe(self._link_changed),
        )

    @abstractmethod
    def heard(self, message: Delivery) -> None: ...

    @abstractmethod
    def tick(self) -> None:
        """A few times a second."""

    def told(self, viewer: Viewer, text: str) -> None:  # noqa: B027 - a page may only watch
        """Takes what a page sent."""

    def keep(self, key: str, value: object) -> None:
        self.known[key] = value
        self.tell(key, value)

    def tell(self, key: str, value: object) -> None:
        for viewer in self.viewers:
            viewer.offer(key, value)

    def _link_changed(self) -> None:
        self.keep("trouble", None if self.link.connection else self.link.trouble)
