"""Tells Home Assistant of the table, by its MQTT discovery. None of these can send a command."""

from tablectl.mqtt.topics import Topics
from tablectl.rules.results import Outcome
from tablectl.version import VERSION

PREFIX = "homeassistant"
# Home Assistant takes the word None for an unknown value, and passes over an empty event.
LAST_ROLL = "{{ value_json.recent[-1].dice | sum if value_json.recent else None }}"
LAST_DICE = "{{ (value_json.recent[-1] if value_json.recent else {}) | tojson }}"
POINT = "{{ value_json.get('point') or 'off' }}"
OUTCOME = (
    "{% if value_json.type in ('roll', 'correct') %}"
    "{{ {'event_type': value_json.outcome, 'dice': value_json.dice, 'seq': value_json.seq,"
    " 'corrected': value_json.type == 'correct'} | tojson }}"
    "{% endif %}"
)
PROBLEM = (
    "{{ 'OFF' if value_json.online and not"
    " value_json.get('devices', {}).values() | rejectattr('ok') | list else 'ON' }}"
)
ONLINE = "{{ 'online' if value_json.online else 'offline' }}"


def discovery_messages(topics: Topics) -> dict[str, dict[str, object]]:
    """Each is to be retained under its topic."""
    device_id = f"tablectl_{_as_an_id(topics.table)}"
    while_online = {"availability": [{"topic": topics("status"), "value_template": ONLINE}]}
    outcomes = {outcome.value for kind in Outcome.__subclasses__() for outcome in kind}
    entities: dict[tuple[str, str], dict[str, object]] = {
        ("sensor", "last_roll"): {
            "state_topic": topics("state"),
            "value_template": LAST_ROLL,
            "json_attributes_topic": topics("state"),
            "json_attributes_template": LAST_DICE,
            "icon": "mdi:dice-multiple",
            **while_online,
        },
        ("sensor", "point"): {
            "state_topic": topics("state"),
            "value_template": POINT,
            **while_online,
        },
        ("event", "outcome"): {
            "state_topic": topics("event"),
            "value_template": OUTCOME,
            "event_types": sorted(outcomes),
            **while_online,
        },
        ("binary_sensor", "health"): {
            "state_topic": topics("status"),
            "value_template": PROBLEM,
            "device_class": "problem",
            "entity_category": "diagnostic",
        },
    }
    device = {"identifiers": [device_id], "name": topics.table, "model": "tablectl dice table"}
    return {
        f"{PREFIX}/{kind}/{device_id}/{name}/config": {
            "name": name.replace("_", " ").capitalize(),
            "unique_id": f"{device_id}_{name}",
            "device": device | {"sw_version": VERSION},
            **entity,
        }
        for (kind, name), entity in entities.items()
    }


def _as_an_id(table: str) -> str:
    """An id has only ASCII letters, digits, dashes and underscores. No two tables share one."""
    return "".join(
        letter if letter.isascii() and letter.isalnum() else f"-{ord(letter):x}-"
        for letter in table
    )
