"""A packet's and a report's cost as the journal grows: python -m tests.benchmarks.long_records.

A million events take about 2.5 GB of the temporary folder.
"""

import subprocess
import sys
import time
from dataclasses import replace
from datetime import datetime
from functools import partial

from tqdm import trange

from tablectl.journal.data_folder import open_journal
from tablectl.table.commands import Roll
from tablectl.table.throws.answers import keyed_roll
from tests.benchmarks import rig
from tests.benchmarks.long_journal import dice, in_turns
from tests.support.evidence import Calendar
from tests.support.programs import TABLECTL
from tests.support.tables import Desk

SHORT = 10_000
EVENTS_IN_A_SESSION = 1000
# One roll in this many is corrected, and another is noted.
IN_QUESTION = 200


def fill(folder, events):
    with open_journal(folder) as journal:
        journal._db.executescript("PRAGMA synchronous = OFF; PRAGMA wal_autocheckpoint = 50000")
        desk = Desk(journal=journal, clock=Calendar(datetime(2026, 1, 1), 30))
        for _ in trange(events // EVENTS_IN_A_SESSION, desc="filling", leave=False, disable=None):
            desk.do("open_session", crew=["stick"])
            while journal.seq % EVENTS_IN_A_SESSION:
                if journal.seq % IN_QUESTION == 100:
                    desk.do("note", roll=desk.do("correct", dice=dice())["seq"], text="disputed")
                desk.recorded.record(replace(keyed_roll(desk.table, Roll(dice())), station="stick"))
            desk.do("close_session")


def timed(folder, *arguments):
    began = time.perf_counter()
    command = [*TABLECTL, *map(str, arguments), "--data", folder, "--out", folder / "record.html"]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - began


if __name__ == "__main__":
    events = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    with rig.workshop() as (programs, _):
        folders = programs.folder / "long", programs.folder / "short"
        for folder, count in zip(folders, (events, SHORT), strict=True):
            fill(folder, count)
            print(f"The first record at {count:,} makes the index: {timed(folder, 'report'):.1f} s")
        for what, arguments in {
            "A packet": ("dispute", 5100),
            "The latest session's report": ("report",),
            "A day's report": ("report", "--since", "2026-01-02", "--until", "2026-01-03"),
        }.items():
            long, short = in_turns(5, *(partial(timed, folder, *arguments) for folder in folders))
            print(f"{what} at {events:,}: {long:.2f} s, {long / short:.2f} times one at {SHORT:,}")
