"""Many tables: python -m tests.benchmarks.floor [TABLES].

Each is a service and a broker, bridged to the floor's.
They play for a minute, and the floor's broker is killed for ten seconds of it.
"""

import json
import random
import sys
import time
from collections import defaultdict

from tablectl.config.table.broker import broker_of
from tablectl.config.table.file import load_config
from tablectl.mqtt.link import Link
from tablectl.mqtt.sender import sender
from tablectl.mqtt.topics import Topics
from tests.benchmarks import rig
from tests.support.floor import Floor
from tests.support.programs import eventually


def open_floor(programs, stack, count):
    names = [f"table{n}" for n in range(1, count + 1)]
    floor, tables = Floor(programs, names), {}
    for name in names:
        broker = floor.bridged(name).broker
        service = programs.tablectl(
            "run", "--broker", broker, "--table", name, "--data", programs.folder / name
        )
        tables[name] = stack.enter_context(sender(broker, Topics(name), "stick")), service
        tables[name][0].send({"cmd": "dice_out"}, 60)
    return floor, tables


if __name__ == "__main__":
    count, rng = int(sys.argv[1]) if sys.argv[1:] else 50, random.Random(1)
    with rig.workshop() as (programs, stack):
        floor, tables = open_floor(programs, stack, count)
        heard, rolled = defaultdict(set), defaultdict(set)
        pit = Link(
            broker_of(load_config(str(floor.config))),
            [Topics("+")("event")],
            lambda message: heard[message.topic.split("/")[1]].add(
                json.loads(message.payload)["seq"]
            ),
        )
        pit.start()
        stack.callback(pit.stop)
        eventually(lambda: pit.connection)
        for second in range(60):
            due = time.monotonic() + 1
            if second in (20, 30):
                floor.mosquitto.stop() if second == 20 else floor.mosquitto.start()
            for name, (stick, _) in tables.items():
                reply = stick.send({"cmd": "roll", "dice": [rng.randint(1, 6), rng.randint(1, 6)]})
                rolled[name].add(reply["event"]["seq"])
            time.sleep(max(0, due - time.monotonic()))
        time.sleep(5)
        arrived = sum(len(rolled[name] & heard[name]) for name in tables)
        print(
            f"{count} tables accepted {sum(map(len, rolled.values())):,} rolls, and {arrived:,} "
            "reached the floor's subscriber"
        )
