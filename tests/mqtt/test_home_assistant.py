"""Home Assistant's discovery, with its templates run on what a real table publishes."""

import json

import pytest
from jinja2 import StrictUndefined
from jinja2.sandbox import ImmutableSandboxedEnvironment

from tablectl.mqtt.home_assistant import discovery_messages
from tablectl.mqtt.link import Link
from tablectl.mqtt.topics import Topics
from tests.support.clients import Client, running, write_config
from tests.support.programs import eventually

TEMPLATES = ImmutableSandboxedEnvironment(undefined=StrictUndefined)


def rendered(entity, payload):
    return TEMPLATES.from_string(entity["value_template"]).render(value_json=payload)


@pytest.fixture
def discovered(mosquitto, stack):
    entities = {}

    def hear(message):
        entities[message.topic.split("/")[3]] = json.loads(message.payload)

    link = Link(mosquitto.broker, ["homeassistant/#"], hear)
    link.start()
    stack.callback(link.stop)
    eventually(lambda: link.connection)
    return entities


def test_it_is_off_unless_the_config_asks(discovered, mosquitto, stack, tmp_path):
    stack.enter_context(running(write_config(tmp_path, mosquitto.broker)))
    assert Client(stack, mosquitto.broker).send("roll", dice=[2, 2])["ok"]
    assert discovered == {}


def test_its_entities_follow_the_table_and_can_send_nothing(discovered, mosquitto, stack, tmp_path):
    stack.enter_context(running(write_config(tmp_path, mosquitto.broker, "home_assistant = true")))
    client = Client(stack, mosquitto.broker)
    eventually(lambda: len(discovered) == 4)
    assert "command" not in str(discovered)

    def shown(state):
        return [rendered(discovered[name], state) for name in ("last_roll", "point")]

    assert shown(client.latest("state")) == ["None", "off"]
    assert rendered(discovered["outcome"], client.send("dice_out")["event"]) == ""
    reply = client.send("roll", dice=[2, 3])
    assert shown(reply["state"]) == ["5", "5"]
    outcome = json.loads(rendered(discovered["outcome"], reply["event"]))
    assert outcome["event_type"] == "point_set" in discovered["outcome"]["event_types"]

    client.device("broker", ok=True)
    status = client.latest("status")
    failing = status | {"devices": {"camera": {"ok": False}}}
    problems = [rendered(discovered["health"], one) for one in (status, failing, {"online": False})]
    assert problems == ["OFF", "ON", "ON"]


def test_no_two_tables_share_a_topic():
    names = "salon 1", "salon-1", "salon_1", "salon.1", "salón1"
    topics = [topic for name in names for topic in discovery_messages(Topics(name))]
    assert len(set(topics)) == 20 and "".join(topics).isascii()
