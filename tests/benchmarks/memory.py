"""The service's memory, with a 1080p camera: python -m tests.benchmarks.memory [ROLLS]."""

import random
import re
import sys
import threading
from pathlib import Path
from statistics import median
from uuid import uuid4

from tqdm import trange

from tablectl.mqtt.link import Link
from tablectl.mqtt.sender import sender
from tests.benchmarks import rig
from tests.support.clients import TOPICS, write_config
from tests.support.programs import Mosquitto


def megabytes(process, field):
    return (
        int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1])
        * 1024
        / 1e6
    )


if __name__ == "__main__":
    rolls, rng = int(sys.argv[1]) if sys.argv[1:] else 100_000, random.Random(1)
    with rig.workshop() as (programs, stack):
        rig.film_a_throw(programs.folder)
        broker = Mosquitto(programs).start().broker
        config = write_config(
            programs.folder, broker, "commands_per_second = 100000", rig.LAMPS + rig.CAMERA
        )
        service = programs.start(
            sys.executable, "-m", "tests.benchmarks.rig", "run", "--config", config
        )
        room, samples = threading.Semaphore(8), []
        link = Link(broker, [TOPICS("reply", "bench")], lambda _: room.release())
        link.start()
        stack.callback(link.stop)
        send = stack.enter_context(sender(broker, TOPICS, "check")).send
        send({"cmd": "dice_out"}, 60)
        for n in trange(rolls, desc="rolling", leave=False, disable=None):
            room.acquire()
            roll = {
                "cmd": "roll",
                "dice": [rng.randint(1, 6), rng.randint(1, 6)],
                "id": uuid4().hex,
            }
            link.connection.publish(TOPICS("command", "bench"), roll)
            if n % (rolls // 1000) == 0:
                samples.append(megabytes(service, "VmRSS"))
        assert send({"cmd": "dice_out"})["event"]["seq"] > rolls
        throws = len(list((programs.folder / "data/pictures").iterdir()))
        early, late = median(samples[100:200]), median(samples[-100:])
        print(
            f"Memory after {rolls:,} rolls and {throws} filmed throws: {late:.0f} MB, "
            f"{late / early:.2f} times"
        )
        print(
            "  what it was in the second tenth of them; at its peak, "
            f"{megabytes(service, 'VmHWM'):.0f} MB"
        )
