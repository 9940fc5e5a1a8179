"""Start-up and a roll's cost as the journal grows: python -m tests.benchmarks.long_journal [ROLLS].

A million rolls take about 2.5 GB of the temporary folder.
"""

import json
import os
import random
import socket
import sys
import time
from dataclasses import replace
from statistics import median
from uuid import uuid4

from tqdm import trange

from tablectl.controller.recorded_table import wall_clock
from tablectl.journal.data_folder import open_journal
from tablectl.table.commands import Roll
from tablectl.table.throws.answers import keyed_roll
from tests.benchmarks import rig
from tests.support.programs import Mosquitto
from tests.support.tables import Desk

SHORT = 10_000
RNG = random.Random(1)


def dice():
    return RNG.randint(1, 6), RNG.randint(1, 6)


def desk_of(journal):
    return Desk(journal=journal, clock=wall_clock)


def fill(folder, rolls):
    """It ends just short of a checkpoint, which is the slowest place to start from."""
    with open_journal(folder) as journal:
        journal._db.executescript(
            "PRAGMA synchronous = OFF; PRAGMA cache_size = -200000; PRAGMA wal_autocheckpoint = "
            "50000"
        )
        desk = desk_of(journal)
        for _ in trange(rolls + 97, desc="filling", leave=False, disable=None):
            event = keyed_roll(desk.table, Roll(dice()))
            journal.published = journal.seq + 1
            desk.recorded.record(
                replace(event, station="stick"), json.dumps(["stick", uuid4().hex])
            )
    os.sync()


def start_up(programs, broker, folder):
    """Until it tells systemd that it is ready."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(path := str(programs.folder / uuid4().hex))
        began = time.perf_counter()
        service = programs.tablectl(
            "run", "--broker", broker, "--data", folder, env=os.environ | {"NOTIFY_SOCKET": path}
        )
        systemd.recv(99)
        took = time.perf_counter() - began
    service.terminate()
    service.wait()
    return took


def one_roll(desk):
    command = json.dumps({"cmd": "roll", "dice": dice(), "id": uuid4().hex}).encode()
    began = time.perf_counter()
    assert desk.answer(command, "stick")["ok"]
    return time.perf_counter() - began


def in_turns(rounds, *tasks):
    return [
        median(times)
        for times in zip(*([task() for task in tasks] for _ in range(rounds)), strict=True)
    ]


if __name__ == "__main__":
    rolls = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    with rig.workshop() as (programs, stack):
        empty, short, long = (programs.folder / name for name in ("empty", "short", "long"))
        fill(short, SHORT), fill(long, rolls)
        broker = Mosquitto(programs).start().broker
        one, other = in_turns(
            9, *(lambda f=f: start_up(programs, broker, f) for f in (long, empty))
        )
        print(f"Start-up with {rolls:,} rolls: {one:.2f} s, {one / other:.2f} times an empty start")
        desks = [desk_of(stack.enter_context(open_journal(folder))) for folder in (long, short)]
        one, other = in_turns(3000, *(lambda b=b: one_roll(b) for b in desks))
        print(
            f"A roll, synced, at {rolls:,}: {1000 * one:.2f} ms, {one / other:.2f} times one at "
            f"{SHORT:,}"
        )
        print(f"On disk: {(long / 'journal.sqlite').stat().st_size / rolls:,.0f} bytes a roll")
