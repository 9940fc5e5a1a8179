"""A JSON Schema for each topic, made from the very types that are published and accepted."""

from collections.abc import Callable

from tablectl.journal.evidence.pictures import Picture
from tablectl.journal.head_file import Head
from tablectl.mqtt.payloads import LiveView, Reply, SensorReceipt, Status
from tablectl.rules.layout import Layout
from tablectl.table.events import Event
from tablectl.table.showing.view import View
from tablectl.wire.codec import Json
from tablectl.wire.commands import command_schema
from tablectl.wire.schemas import schema_of
from tablectl.wire.sensor_messages import SensorState, SentReading

DIALECT = "https://json-schema.org/draft/2020-12/schema"
PUBLISHED: dict[str, object] = {
    "status": Status,
    "state": View,
    "layout": Layout,
    "event": Event,
    "reply": Reply,
    "head": Head,
    "lamps": dict[str, bool],
    "picture": Picture,
    "camera": LiveView,
    "receipt": SensorReceipt,
}
ACCEPTED: dict[str, Callable[[], Json]] = {
    "command": command_schema,
    "reading": SentReading.model_json_schema,
    "sensor": SensorState.model_json_schema,
}


def schemas() -> dict[str, Json]:
    by_topic = {topic: schema_of(kind) for topic, kind in PUBLISHED.items()}
    by_topic |= {topic: make() for topic, make in ACCEPTED.items()}
    return {
        topic: {"$schema": DIALECT, **schema, "title": f"tablectl {topic}"}
        for topic, schema in by_topic.items()
    }
