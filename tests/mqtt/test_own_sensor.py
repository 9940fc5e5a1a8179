"""Someone's own sensor at a running table. The installer's test has its account on Mosquitto."""

import json
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

from tablectl.mqtt.link import Broker, Link
from tablectl.testing import SimulatedTable
from tests.support.programs import eventually
from tests.support.schemas import conforms

EXAMPLE = Path(__file__).parents[2] / "docs/sensor.py"
CONFIG = 'accept = "auto"\n[own_sensors]\nnames = ["tray"]\nsilent_s = {}'


class Sensor:
    def __init__(self, stack, table):
        self._table = table
        self.heard = defaultdict(list)
        link = Link(Broker(table.host, table.port), [table.topic("#")], self._hear)
        link.start()
        stack.callback(link.stop)
        self._connection = eventually(lambda: link.connection)

    def _hear(self, message):
        self.heard[message.topic.split("/")[2]].append(json.loads(message.payload))

    def publish(self, kind, retain=False, **fields):
        self._connection.publish(self._table.topic(kind, "tray"), fields, retain=retain).wait(10)

    def beat(self):
        """Waits for a new one, which also shows that the table is listening."""
        self.heard["receipt"].clear()
        return eventually(lambda: self.heard["receipt"])[-1]["beat"]

    def read(self, throw_id, **fields):
        """Gives the receipt."""
        self.publish("reading", id=throw_id, **fields)
        receipts = self.heard["receipt"]
        receipt = eventually(lambda: [each for each in receipts if each.get("id") == throw_id])[0]
        conforms("receipt", receipt)
        return receipt

    def health(self, ok, saying):
        def look():
            health = self.heard["status"][-1].get("devices", {}).get("tray", {})
            return health.get("ok") == ok and saying in health["detail"]

        return eventually(lambda: self.heard["status"] and look())


@pytest.fixture
def table(tmp_path, stack):
    return SimulatedTable(tmp_path, stack)


def throws_at(table):
    events = table.send("events", after=0)["events"]
    return [(event["type"], event.get("dice")) for event in events if "source" in event]


def test_each_throw_counts_once_and_only_a_fresh_one_stands(table, stack):
    sensor = Sensor(stack, table)
    sensor.publish("reading", retain=True, id="old", dice=[6, 6], thrown=True)
    table.restart(CONFIG.format(60), sensors=[])
    first = {"dice": [3, 3], "thrown": True, "beat": sensor.beat()}
    assert sensor.read(1, **first).keys() == {"id", "beat"}
    assert throws_at(table) == [("roll", [3, 3])]
    table.restart()
    sensor.beat()
    sensor.read(1, **first)
    sensor.read(2, dice=[3, 4], thrown=True)
    sensor.read(3, dice=[5, 5], thrown=True, beat=first["beat"])
    assert "'dice'" in sensor.read(4, dice=[0, 5])["refused"]
    sensor.health(False, "was refused: field 'dice'")
    assert throws_at(table) == [("roll", [3, 3]), ("proposal", [3, 4]), ("proposal", None)]

    for number in range(100):
        sensor.publish("sensor", online=True, trouble=str(number))
    sensor.health(False, "over 10 messages a second")


def test_the_example_sensor_and_its_health(table, stack, programs):
    sensor = Sensor(stack, table)
    table.restart(CONFIG.format(1), sensors=[])
    command = sys.executable, EXAMPLE, table.host, table.port, table.name, "tray"
    sensor.health(False, "nothing has been heard")
    example = programs.start(*command, stdin=subprocess.PIPE, text=True)
    stack.enter_context(example.stdin)
    eventually(lambda: len(sensor.heard["sensor"]) >= 2)
    print("2 4", file=example.stdin, flush=True)
    eventually(lambda: "recorded" in example.output())
    assert throws_at(table) == [("roll", [2, 4])]
    for kind in "reading", "sensor":
        conforms(kind, sensor.heard[kind][-1])
    sensor.health(True, "reading/tray")
    example.kill()
    sensor.health(False, "gone offline")
