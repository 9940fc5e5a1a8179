"""Every table on a broker, in brief, for the pit."""

from collections.abc import Mapping

from tablectl.mqtt.link import Broker, Delivery
from tablectl.mqtt.listener import as_object
from tablectl.mqtt.topics import Topics
from tablectl.station.feed import Feed, OpenPage
from tablectl.station.metrics import HeardTable

MOST_TABLES = 200
# Whole states from so many tables would swamp a page. `PitTable` in payloads.d.ts has the same.
FIELDS_SHOWN = {
    "state": ("game", "point", "waiting", "simulated", "dice_watch", "setting_up"),
    "status": ("online", "pace", "devices", "software", "figures"),
}


class Pit(Feed):
    html_file = "pit.html"

    def __init__(self, broker: Broker) -> None:
        every_table = Topics("+")
        super().__init__(broker, [every_table(topic) for topic in FIELDS_SHOWN])

    def on_broker_message(self, message: Delivery) -> None:
        _, name, topic = message.topic.split("/")
        payload = as_object(message.payload)
        if payload is None:
            # A table is taken off the floor by clearing its retained topics.
            self.tables.pop(name, None)
        elif name in self.tables or len(self.tables) < MOST_TABLES:
            table = self.tables.setdefault(name, HeardTable())
            table.hear(topic, payload, retained=message.retained)

    def on_page_message(self, page: OpenPage, text: str) -> None:
        """The pit only watches, so whatever a page sends is ignored."""

    def tick(self) -> None:
        tables = [
            {
                "name": name,
                "live": table.is_live,
                "state": _summary("state", table.state),
                "status": _summary("status", table.status),
            }
            for name, table in self.tables.items()
        ]
        self.retain("pit", {"tables": tables, "most": MOST_TABLES})
        self.broadcast("live", True)


def _summary(topic: str, payload: Mapping[str, object]) -> dict[str, object]:
    summary = {key: payload[key] for key in FIELDS_SHOWN[topic] if key in payload}
    recent = payload.get("recent")
    if isinstance(recent, list) and recent:
        summary["last"] = recent[-1]
    return summary
