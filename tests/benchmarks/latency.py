"""From accepting a roll to its lamps and a subscriber: python -m tests.benchmarks.latency.

The floor is one synced SQLite commit and one hop through the broker, of the same bytes. The two
take turns, so that both meet the same disk and load.
"""

import json
import random
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path
from uuid import uuid4

import numpy as np

from tablectl.controller.sent import Sent
from tests.benchmarks import rig
from tests.support.clients import TOPICS, running, write_config
from tests.support.programs import Mosquitto, eventually

PAUSE_S = 0.03


def bytes_written():
    """What has been sent to the disk so far, as Linux counts it: in all, and for films."""
    writers = [thread.native_id for thread in threading.enumerate() if thread.name == "evidence"]
    for_films = sum(write_bytes(f"/proc/self/task/{writer}") for writer in writers)
    return np.array([write_bytes("/proc/self"), for_films])


def write_bytes(task):
    counters = dict(line.split(": ") for line in Path(task, "io").read_text().splitlines())
    return int(counters["write_bytes"])


def measure(rolls, camera, stations):
    with rig.workshop() as (programs, stack):
        folder, broker, rng = programs.folder, Mosquitto(programs).start().broker, random.Random(1)
        if camera:
            rig.film_a_throw(folder)
        subscriber = programs.start(
            "mosquitto_sub",
            "-p",
            broker.port,
            "--nodelay",
            "-q",
            1,
            "-t",
            TOPICS("event"),
            "-F",
            "%U %p",
        )
        for n in range(stations):
            programs.serve(
                "station", "--broker", broker, "--table", "t1", "--name", f"s{n}", "--port", 0
            )
        loop = stack.enter_context(
            running(write_config(folder, broker, "", rig.LAMPS + rig.CAMERA * camera))
        )
        eventually(
            lambda: (
                loop.parts.recorded.journal.published
                and all(s.health().ok for s in loop.parts.sensors)
            )
        )
        db = stack.enter_context(closing(sqlite3.connect(folder / "floor.sqlite")))
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE t (x)")

        began, lit, show = {}, {}, loop.parts.displays._lamps.show
        loop.parts.displays._lamps.show = lambda signals: (
            show(signals),
            lit.setdefault(loop.parts.recorded.table.seq, time.time()),
        )
        written = 0
        for n in range(rolls):
            roll = {
                "cmd": "roll",
                "dice": [rng.randint(1, 6), rng.randint(1, 6)],
                "id": uuid4().hex,
            }
            command = Sent(json.dumps(roll).encode(), f"roll {n}", time.monotonic())
            written_before = bytes_written()
            began["roll", n] = time.time()
            loop.parts.intake.inbox.put(command)
            time.sleep(PAUSE_S)
            written += bytes_written() - written_before
            text = json.dumps(
                {
                    "station": f"floor {n}",
                    "seq": 0,
                    "bytes": "x" * len(loop.parts.recorded.journal.latest_text),
                }
            )
            began["floor", n] = time.time()
            with db:
                db.execute("INSERT INTO t VALUES (?)", (text,))
            loop.parts.link.connection.publish_text(TOPICS("event"), text)
            time.sleep(PAUSE_S)

        time.sleep(1)
        took = {"roll": [], "floor": []}
        for at, text in (line.split(" ", 1) for line in subscriber.output().splitlines()):
            if "station" in (event := json.loads(text)):
                kind, n = event["station"].split()
                took[kind].append(
                    1000
                    * (
                        max(float(at), lit.get(event["seq"], 0) * (kind == "roll"))
                        - began[kind, int(n)]
                    )
                )
        assert len(took["roll"]) == len(took["floor"]) == rolls
        ours, floor = (np.percentile(took[kind], (50, 99)) for kind in ("roll", "floor"))
        return ours, floor, written / rolls


if __name__ == "__main__":
    rig.plug_in()
    for title, *load in (
        ("Alone", 500, False, 0),
        ("With a 1080p camera and 16 stations", 1000, True, 16),
    ):
        ours, floor, written = measure(*load)
        print(f"Roll to lamps and subscriber. {title}:")
        for name, one, other in zip(("median", "p99"), ours, floor, strict=True):
            print(f"  {name:6} {one:6.2f} ms, {one / other:.2f} times the floor's {other:.2f} ms")
        in_all, for_films = written / 1000
        print(f"  {in_all - for_films:.1f} KB reached the disk for each roll")
        print(f"  {for_films:.1f} KB more was the camera's evidence")
