"""What is sent to open pages. Each gets only the latest of each thing, however slowly it reads."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator, Mapping, Sequence

from prometheus_client.metrics_core import Metric

from tablectl.mqtt.link import Broker, Delivery, Link
from tablectl.station.metrics import HeardTable, table_metrics

MOST_AWAITED_REPLIES = 64


class OpenPage:
    """One page's connection, and the news that has not yet been sent to it."""

    def __init__(self, news: Mapping[str, object]) -> None:
        self.awaited_ids = deque[object](maxlen=MOST_AWAITED_REPLIES)
        self._news = dict(news)
        self._replies = deque[object](maxlen=MOST_AWAITED_REPLIES)
        self._has_news = asyncio.Event()
        self._has_news.set()

    def add_news(self, key: str, value: object) -> None:
        """The value replaces any under the same key that has not been sent yet."""
        self._news[key] = value
        self._has_news.set()

    def add_reply(self, reply: object) -> None:
        """Replies pile up instead, because each answers a different command."""
        self._replies.append(reply)
        self.add_news("replies", list(self._replies))

    async def next_news(self) -> dict[str, object]:
        await self._has_news.wait()
        self._has_news.clear()
        news = self._news
        self._news = {}
        self._replies.clear()
        return news


class Feed(ABC):
    """Passes what a broker says on to pages. Make it and use it on the web server's event loop."""

    html_file: str
    paths: Sequence[str] = ("/",)  # The HTML file is served at each of these.

    def __init__(self, broker: Broker, subscriptions: Sequence[str]) -> None:
        loop = asyncio.get_running_loop()
        self.retained: dict[str, object] = {}
        self.tables: dict[str, HeardTable] = {}
        self.pages: set[OpenPage] = set()
        # The link calls back on its own thread, so each call is handed over to the loop.
        self.link = Link(
            broker,
            subscriptions,
            lambda message: loop.call_soon_threadsafe(self.on_broker_message, message),
            lambda: loop.call_soon_threadsafe(self._on_link_change),
        )

    @abstractmethod
    def on_broker_message(self, message: Delivery) -> None: ...

    @abstractmethod
    def on_page_message(self, page: OpenPage, text: str) -> None: ...

    @abstractmethod
    def tick(self) -> None:
        """The server calls this a few times a second."""

    def metrics(self) -> Iterator[Metric]:
        return table_metrics(self.tables, is_connected=self.link.connection is not None)

    def broadcast(self, key: str, value: object) -> None:
        """Sends news to the pages that are open now."""
        for page in self.pages:
            page.add_news(key, value)

    def retain(self, key: str, value: object) -> None:
        """Sends news to the pages that are open now, and to any that opens later."""
        self.retained[key] = value
        self.broadcast(key, value)

    def _on_link_change(self) -> None:
        self.retain("trouble", None if self.link.connection else self.link.trouble)
