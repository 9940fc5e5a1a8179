"""The real loop and journal on a clock of their own, with people who press at human speed."""

import heapq
import json
import logging
import random
import sys
import tempfile
from collections import Counter
from contextlib import closing
from itertools import count
from pathlib import Path
from types import SimpleNamespace

from tablectl.config.table.file import Config
from tablectl.controller.heartbeat import Heartbeat
from tablectl.controller.recorded_table import RecordedTable
from tablectl.devices.sensor import Press
from tablectl.mqtt.link import Delivery
from tablectl.mqtt.topics import Topics
from tablectl.service.assemble import Environment, loop_of
from tablectl.table.supervision.change import configured
from tests.simulation.wires import AT_ONCE, Disk, Link

TOPICS = Topics("t")
STEPS_A_TABLE = 20_000
TICK_S = 0.1
STALL_S = 3
NEVER_HERE = ("internal_error", "invalid", "journal_failed")


class Room:
    """A subclass supplies the dice and the people, `committed` and `told_it_was_answered`."""

    disk_full = False

    def __init__(self, seed, folder, game, accept):
        self.seed = seed
        self.rng = random.Random(seed)
        self.now = 0.0
        self.tally = Counter()
        self._agenda = []
        self._order = count()
        self._screen = {}
        self._beat = None
        self._awaited = {}
        self.recorded = RecordedTable(Disk(folder / f"{seed}.sqlite", self))
        table = self.recorded.table
        self.recorded.record(configured(table, game, table.house, ""))
        config = Config(table=TOPICS.table, accept=accept)
        world = Environment(self.recorded, self._connect, AT_ONCE, Heartbeat(), clock=self._clock)
        self.loop = loop_of(config.model_copy(update={"data": folder}), world)
        self.link.connection = self

    def run(self, steps):
        inbox = self.loop.parts.intake.inbox
        with closing(self.recorded.journal):
            for _ in range(steps):
                if inbox.empty():
                    self._let_time_pass(TICK_S, until_news=True)
                self.loop.step(None if inbox.empty() else inbox.get())
            self.check_the_record()
        return self

    def check_the_record(self):
        """It is called at the end, while the journal is still open."""

    # The loop's surroundings call these.

    def _clock(self):
        return self.now

    def _connect(self, *callbacks):
        self.link = Link(*callbacks)
        return self.link

    def maybe_crash(self):
        """Here the disk never fails, but it sometimes stalls while people go on pressing."""
        if self.tally["throws"] and self.rng.random() < 0.02:
            self.tally["stalls"] += 1
            self._let_time_pass(STALL_S)

    def publish_text(self, topic, text, **_):
        name = topic.split("/")[2]
        if name in ("state", "status", "reply"):
            self._hear(name, json.loads(text))
        return SimpleNamespace(acknowledged=True)

    # The people use these.

    def _later(self, seconds, action, *arguments):
        heapq.heappush(self._agenda, (self.now + seconds, next(self._order), action, arguments))

    def _let_time_pass(self, seconds, *, until_news=False):
        end = self.now + seconds
        while self._agenda and self._agenda[0][0] <= end:
            self.now, _, action, arguments = heapq.heappop(self._agenda)
            action(*arguments)
            if until_news and not self.loop.parts.intake.inbox.empty():
                return
        self.now = end

    def _press_key(self, key):
        self.loop.parts.intake.inbox.put(Press("keypad", key, self.now))

    def _press(self, station, command):
        """As the page does, it dates the press."""
        beat, heard_at = self._beat
        pressed = beat + int(1000 * (self.now - heard_at))
        command = command | {"id": next(self._order), "beat": beat, "pressed": pressed}
        self._awaited[command["id"]] = station, command
        self._later(self.rng.uniform(0.002, 0.05), self._command, station, command)

    def _command(self, station, command):
        payload = json.dumps({"id": "any"} | command).encode()
        self.link.on_message(Delivery(TOPICS("command", station), payload, retained=False))

    def _hear(self, topic, value):
        if topic == "state":
            self._screen = value
        elif topic == "status" and (not self._beat or self._beat[0] != value["beat"]):
            self._beat = value["beat"], self.now
        elif topic == "reply" and value["id"] in self._awaited:
            station, command = self._awaited.pop(value["id"])
            assert value.get("reason") not in NEVER_HERE, value["message"]
            if "answered" in value:
                self.told_it_was_answered(station, command, value["answered"])
            elif not value["ok"]:
                self.tally[f"refused as {value['reason']}"] += 1


def run_many(kind):
    """The command line's arguments are the number of steps, and the first seed."""
    steps = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    first = int(sys.argv[2]) if sys.argv[2:] else 0
    logging.disable(logging.WARNING)
    total = Counter()
    for seed in range(first, first + max(1, steps // STEPS_A_TABLE)):
        with tempfile.TemporaryDirectory() as folder:
            total += kind(seed, Path(folder)).run(STEPS_A_TABLE).tally
    print(*(f"{times:8,} {name}" for name, times in total.most_common()), sep="\n")
