"""Every table on a broker, in brief, for the pit."""

import math
import time
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from tablectl.mqtt.link import Broker, Delivery
from tablectl.mqtt.listener import STALE_S, as_object
from tablectl.mqtt.topics import Topics
from tablectl.station.feed import Feed, OpenPage

MOST_TABLES = 200
# Whole states from so many tables would swamp a page. `PitTable` in payloads.d.ts has the same.
FIELDS_SHOWN = {
    "state": ("game", "point", "waiting", "simulated", "dice_watch"),
    "status": ("online", "pace", "devices", "software"),
}


@dataclass
class _Table:
    summaries: dict[str, dict[str, object]] = field(default_factory=dict)
    live_at: float = -math.inf


class Pit(Feed):
    html_file = "pit.html"

    def __init__(self, broker: Broker) -> None:
        every_table = Topics("+")
        super().__init__(broker, [every_table(topic) for topic in FIELDS_SHOWN])
        self._tables = defaultdict[str, _Table](_Table)

    def on_broker_message(self, message: Delivery) -> None:
        _, name, topic = message.topic.split("/")
        payload = as_object(message.payload)
        if payload is None:
            # A table is taken off the floor by clearing its retained topics.
            self._tables.pop(name, None)
        elif name in self._tables or len(self._tables) < MOST_TABLES:
            table = self._tables[name]
            table.summaries[topic] = _summary(topic, payload)
            if topic == "status" and not message.retained:
                table.live_at = time.monotonic()

    def on_page_message(self, page: OpenPage, text: str) -> None:
        """The pit only watches, so whatever a page sends is ignored."""

    def tick(self) -> None:
        now = time.monotonic()
        tables = [
            {"name": name, "live": now - table.live_at < STALE_S, **table.summaries}
            for name, table in self._tables.items()
        ]
        self.retain("pit", {"tables": tables, "most": MOST_TABLES})
        self.broadcast("live", True)


def _summary(topic: str, payload: Mapping[str, object]) -> dict[str, object]:
    summary = {key: payload[key] for key in FIELDS_SHOWN[topic] if key in payload}
    recent = payload.get("recent")
    if isinstance(recent, list) and recent:
        summary["last"] = recent[-1]
    return summary
