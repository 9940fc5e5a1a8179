"""A JSON Schema for each topic's payload."""

from dataclasses import MISSING, fields
from typing import Any

from pydantic import TypeAdapter

from tablectl.mqtt import payloads
from tablectl.mqtt.events import Event
from tablectl.rules.codec import Json
from tablectl.table.commands import COMMANDS, Envelope
from tablectl.table.parsing import FIELDS

PUBLISHED: dict[str, Any] = {
    "status": payloads.Status,
    "state": payloads.State,
    "layout": payloads.Layout,
    "event": Event,
    "reply": payloads.Reply,
    "head": payloads.Head,
    "lamps": dict[str, bool],
    "picture": payloads.Picture,
    "camera": payloads.Camera,
}


def schemas() -> dict[str, Json]:
    made = {topic: TypeAdapter(shape).json_schema() for topic, shape in PUBLISHED.items()}
    made["command"] = {"anyOf": [_command(name, kind) for name, kind in COMMANDS.items()]}
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        topic: dialect | schema | {"title": f"tablectl {topic}"} for topic, schema in made.items()
    }


def _command(name: str, kind: type) -> Json:
    """From the very checks that a command must pass."""
    sent_id = {"type": ["string", "integer"], "minLength": 1, "maxLength": 128}
    properties, required = {"cmd": {"const": name}, "id": sent_id}, ["cmd", "id"]
    for field in (*fields(kind), *fields(Envelope)):
        checked, needed = FIELDS[field.name], field.default is MISSING
        schema = checked.schema if needed else {"anyOf": [checked.schema, {"type": "null"}]}
        properties[field.name] = schema | {"description": checked.what}
        required += [field.name] * needed
    return {
        "title": name,
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }
