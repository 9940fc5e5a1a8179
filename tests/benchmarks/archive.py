"""The archive's catching up, and its lag on a floor: python -m tests.benchmarks.archive [TABLES].

Each table is a service and a broker, bridged to the floor's by TLS. They play for five minutes.
"""

import os
import random
import shutil
import sqlite3
import sys
import threading
import time
from contextlib import closing, suppress
from hashlib import sha256
from statistics import median, quantiles

from tablectl.journal.store import JOURNAL_FILE
from tablectl.mqtt.sender import sender
from tablectl.mqtt.topics import Topics
from tests.benchmarks import rig
from tests.benchmarks.floor import open_floor
from tests.benchmarks.long_journal import dice, fill
from tests.support.programs import Mosquitto, eventually

EVENTS = 100_000
ROLLS_AN_HOUR = 250
PLAY_S = 300


def last_in(folder):
    address = f"{(folder / JOURNAL_FILE).as_uri()}?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as database:
        return database.execute("SELECT coalesce(max(seq), 0) FROM events").fetchone()[0]
    return 0


def bare_insert(rows, path):
    """The rows are in memory already, and go into one plain table in one transaction."""
    began = time.perf_counter()
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE events (seq INTEGER PRIMARY KEY, event, command, hash)")
        head = ""
        for seq, event, command in rows:
            head = sha256(f"{head}\n{command or ''}\n{event}".encode()).hexdigest()
            database.execute("INSERT INTO events VALUES (?, ?, ?, ?)", (seq, event, command, head))
    took = time.perf_counter() - began
    path.unlink()
    return took


def catch_up(programs, broker, last):
    """It is timed from when the copy's folder appears, as the baseline has no start-up."""
    copy = programs.folder / "disk/t1"
    archive = programs.tablectl("archive", "--broker", broker, "--into", copy.parent, "--port", 0)
    eventually(copy.exists)
    began = time.perf_counter()
    while last_in(copy) < last:
        time.sleep(0.02)
    took = time.perf_counter() - began
    archive.terminate()
    archive.wait()
    shutil.rmtree(copy.parent)
    os.sync()
    return took


def measure_catching_up():
    with rig.workshop() as (programs, stack):
        data = programs.folder / "data"
        fill(data, EVENTS)
        with closing(sqlite3.connect(data / JOURNAL_FILE)) as database:
            rows = database.execute("SELECT seq, event, command FROM events").fetchall()
        broker = Mosquitto(programs).start().broker
        programs.tablectl("run", "--broker", broker, "--table", "t1", "--data", data)
        stack.enter_context(sender(broker, Topics("t1"), "stick")).send({"cmd": "dice_out"}, 60)
        eventually((data / "index.json").exists, 120)
        turns = [
            (catch_up(programs, broker, len(rows)), bare_insert(rows, programs.folder / "bare"))
            for _ in range(3)
        ]
        ours, bare = map(median, zip(*turns, strict=True))
        print(f"Catching up on {EVENTS:,}: {ours:.1f} s, {ours / bare:.1f} times {bare:.1f} s")


def measure_lag(count):
    with rig.workshop() as (programs, stack):
        floor, tables = open_floor(programs, stack, count)
        disk = programs.folder / "disk"
        programs.tablectl("archive", "--config", floor.config_for("archive"), "--into", disk)
        eventually(lambda: all(last_in(disk / name) for name in tables))
        lags = []
        end = time.monotonic() + PLAY_S

        def play(name, stick):
            rng = random.Random(name)
            while time.monotonic() + (pause := rng.expovariate(ROLLS_AN_HOUR / 3600)) < end:
                time.sleep(pause)
                sent = time.monotonic()
                seq = stick.send({"cmd": "roll", "dice": dice()})["event"]["seq"]
                eventually(lambda seq=seq: last_in(disk / name) >= seq)
                lags.append(time.monotonic() - sent)

        crews = [threading.Thread(target=play, args=(name, tables[name][0])) for name in tables]
        for crew in crews:
            crew.start()
        for crew in crews:
            crew.join()
        p99 = quantiles(lags, n=100)[98]
        print(
            f"{count} tables, {len(lags):,} rolls: from the press to the archive's disk takes "
            f"{median(lags):.2f} s at the median, {p99:.2f} s at p99 and {max(lags):.2f} s at most"
        )


if __name__ == "__main__":
    measure_catching_up()
    measure_lag(int(sys.argv[1]) if sys.argv[1:] else 50)
