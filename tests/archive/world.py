"""A real table's journal and a real archive's follower, with a bad network and no real time."""

import random
from collections import Counter
from contextlib import ExitStack, closing

from tablectl.archive.folders import copies_of
from tablectl.archive.follower import Follower
from tablectl.archive.protocol import read_answer
from tablectl.archive.settings import CarriedSettings
from tablectl.archive.source import ArchiveSource
from tablectl.config.table.file import Config
from tablectl.journal.data_folder import open_journal
from tablectl.journal.evidence.files import shelves_in
from tablectl.journal.evidence.retention import DiskWatch, KeepingTimes
from tablectl.journal.store import JOURNAL_FILE, Journal
from tablectl.table.events import EvidenceKind
from tests.support.random_play import next_command
from tests.support.tables import Desk


def texts_in(folder):
    with closing(Journal(folder / JOURNAL_FILE, read_only=True)) as journal:
        journal.verify()
        return journal.texts(0, journal.seq)


def files_in(folder):
    return {
        path.relative_to(folder): path.read_bytes()
        for path in folder.glob("*/0*.*")
        if path.parent.name != "settings"
    }


class ArchivedTable:
    def __init__(self, folder, seed=0):
        self.rng = random.Random(seed)
        self.data = folder / "card"
        self.root = folder / "stick"
        self.root.mkdir()
        (self.root / ".lock").touch()
        self.copy = self.root / "t1"
        self.now = 0.0
        self.loss = 0.0
        self.tally = Counter()
        self.heard_of = 0
        self._in_flight = []
        self._table = ExitStack()
        self.follower = None
        self.start_table()
        self.start_archive()

    def start_table(self):
        self.stop_table()
        journal = self._table.enter_context(open_journal(self.data))
        # Only processes die here, so nothing need reach the platter.
        journal._db.execute("PRAGMA synchronous = OFF")
        self.desk = Desk(journal=journal)
        self.shelves = shelves_in(self.data)
        settings = CarriedSettings(Config(table="t1"))
        self.source = ArchiveSource(self.data, self.shelves, settings, lambda: self.now)
        self._announce()

    def stop_table(self):
        self._table.close()

    def start_archive(self):
        self.stop_archive()
        name = f"run {self.rng.random()}"
        disk = DiskWatch(self.root)
        self.follower = Follower("t1", self.root, name, self._ask, disk, KeepingTimes(7, 365))

    def stop_archive(self):
        if self.follower:
            self.follower.close()

    def close(self):
        self.stop_table()
        self.stop_archive()

    def play(self, moves=1):
        for _ in range(moves):
            cmd, fields = next_command(self.rng, self.desk.state)
            event = self.desk.ask(cmd, **fields).get("event")
            if event and cmd == "roll":
                for kind in EvidenceKind:
                    content = self.rng.randbytes(self.rng.choice([1, 900, 9000]))
                    self.shelves[kind].write(event["seq"], content)
        self._announce()

    def _announce(self):
        self._in_flight.append((self._hear_head, self.desk.journal.current_head()))

    def _hear_head(self, head):
        if self.follower.copy:
            self.heard_of = max(self.heard_of, head.seq)
        self.follower.hear_head(head, self.now)

    def _ask(self, ask):
        self._in_flight.append((self._answer, ask.model_dump_json().encode()))

    def _answer(self, payload):
        if answer := self.source.answer(payload):
            self._in_flight.append((self._take, answer))

    def _take(self, payload):
        self.follower.take(*read_answer(payload), self.now)

    def carry(self):
        """While there is loss, messages also overtake each other, and some arrive twice."""
        self.now += 0.01 if self._in_flight else 0.5
        self.follower.tick(self.now)
        if self._in_flight:
            place = self.rng.randrange(len(self._in_flight)) if self.loss else 0
            is_repeated = self.rng.random() < self.loss / 2
            deliver, message = self._in_flight[place] if is_repeated else self._in_flight.pop(place)
            if self.rng.random() >= self.loss:
                deliver(message)

    def cut(self):
        self._in_flight.clear()

    def settle(self, seconds=20):
        self.loss = 0
        quiet_s = 0
        while quiet_s < seconds:
            self.carry()
            quiet_s += 0 if self._in_flight else 0.5

    def copies(self):
        return {folder.name: texts_in(folder) for folder in copies_of(self.root, "t1")}

    def shown_to_the_crew(self):
        return self.source.watch.health(self.desk.journal.seq, self.now)
