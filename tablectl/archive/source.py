"""A table's side of archiving. It answers on a thread of its own, and only reads."""

import logging
import math
import time
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from pathlib import Path

from tablectl.archive.protocol import PART_BYTES, Ask, Offer, as_answer, read_ask
from tablectl.archive.settings import CarriedSettings
from tablectl.archive.watch import ArchiveWatch
from tablectl.journal.errors import JournalError
from tablectl.journal.evidence.files import Shelf
from tablectl.journal.store import JOURNAL_FILE, Journal
from tablectl.mqtt.rate import RateLimit
from tablectl.table.events import EvidenceKind

ASKS_A_SECOND = 500
# The journal is read through again and again, this much at a time, to find damage to its past.
CHECKED_AT_A_TIME = 100
CHECK_EVERY_S = 1

log = logging.getLogger(__name__)


class ArchiveSource:
    def __init__(
        self,
        data: Path,
        shelves: Mapping[EvidenceKind, Shelf],
        settings: CarriedSettings,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.watch = ArchiveWatch(data, clock())
        self._path = data / JOURNAL_FILE
        self._shelves = shelves
        self._settings = settings
        self._clock = clock
        self._rate = RateLimit(ASKS_A_SECOND)
        self._checked = 0
        self._checked_at = -math.inf
        self._damage = ""

    def answer(self, payload: bytes) -> bytes | None:
        ask = read_ask(payload)
        if ask is None or not self._rate.allows("all", self._clock()):
            return None
        try:
            with closing(Journal(self._path, read_only=True)) as journal:
                return self._answer(ask, journal)
        except JournalError as error:
            self._note_damage(error)
            return None

    def _answer(self, ask: Ask, journal: Journal) -> bytes:
        matches = journal.hash_at(ask.after) == ask.hash
        self.watch.report(ask, matches, self._clock())
        file = 0
        # One byte more than a part shows whether there is more to come.
        end = ask.offset + PART_BYTES + 1
        if not matches:
            body = b""
        elif ask.wanted == "events":
            body = journal.rows_after(ask.after, end)[ask.offset : end]
        elif ask.wanted == "settings":
            body = self._settings.zipped()[ask.offset : end]
        else:
            file, body = self._part_of_file(self._shelves[ask.wanted], ask)
        if not body:
            self._check_the_past(journal)
        offer = Offer(
            archive=ask.archive,
            number=ask.number,
            matches=matches,
            seq=journal.seq,
            journal=journal.identity,
            newest={kind: shelf.newest for kind, shelf in self._shelves.items()},
            settings=self._settings.digest(),
            file=file,
            is_whole=len(body) <= PART_BYTES,
            damage=self._damage,
        )
        return as_answer(offer, body[:PART_BYTES])

    def _part_of_file(self, shelf: Shelf, ask: Ask) -> tuple[int, bytes]:
        """A file that has just been deleted, or cannot be read, is passed over."""
        seq = ask.file_after
        while kept := shelf.first_after(seq):
            seq = kept.seq
            with suppress(OSError), shelf.files.path(seq).open("rb") as file:
                file.seek(ask.offset)
                return seq, file.read(PART_BYTES + 1)
        return 0, b""

    def _check_the_past(self, journal: Journal) -> None:
        """An old event that is changed leaves the head as it was, so the archive cannot see it."""
        if self._damage or self._clock() - self._checked_at < CHECK_EVERY_S:
            return
        self._checked_at = self._clock()
        try:
            count = len(journal.texts(self._checked, CHECKED_AT_A_TIME))
        except JournalError as error:
            self._note_damage(error)
        else:
            self._checked = self._checked + count if count == CHECKED_AT_A_TIME else 0

    def _note_damage(self, error: JournalError) -> None:
        if str(error) != self._damage:
            log.error("%s", error)
        self._damage = str(error)
