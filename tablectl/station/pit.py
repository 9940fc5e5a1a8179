"""Every table on a broker, in brief, for the pit."""

import time
from collections import defaultdict
from dataclasses import dataclass, field

from tablectl.mqtt.link import Broker, Delivery
from tablectl.mqtt.listener import STALE_S, as_object
from tablectl.mqtt.topics import Topics
from tablectl.station.feed import Feed
from tablectl.wire.codec import Json

MOST_TABLES = 200
BRIEF = {
    "state": ("game", "point", "waiting", "simulated", "dice_watch", "recent"),
    "status": ("online", "pace", "devices"),
}


@dataclass
class _Table:
    said: dict[str, Json] = field(default_factory=dict)
    heard_at: float = -float("inf")


class Pit(Feed):
    home = "pit.html"

    def __init__(self, broker: Broker) -> None:
        super().__init__(broker, [Topics("+")(topic) for topic in BRIEF])
        self._tables = defaultdict[str, _Table](_Table)

    def heard(self, message: Delivery) -> None:
        _, name, topic = message.topic.split("/")
        if (value := as_object(message.payload)) is None:  # how a table is taken off the floor
            self._tables.pop(name, None)
        elif name in self._tables or len(self._tables) < MOST_TABLES:
            brief = {key: value[key] for key in BRIEF[topic] if key in value}
            if isinstance(recent := brief.pop("recent", None), list) and recent:
                brief["last"] = recent[-1]
            self._tables[name].said[topic] = brief
            if topic == "status" and not message.retained:
                self._tables[name].heard_at = time.monotonic()

    def tick(self) -> None:
        now = time.monotonic()
        tables = [
            {"name": name, "live": now - table.heard_at < STALE_S, **table.said}
            for name, table in self._tables.items()
        ]
        self.keep("pit", {"tables": tables, "most": MOST_TABLES})
        self.tell("live", True)
