"""Writes a table's pictures and films, and lets old ones go, without holding up the table.

They are no part of play, so a failure here is only logged.
"""

import logging
import queue
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import closing
from hashlib import sha256
from pathlib import Path

from tablectl.journal.errors import JournalError
from tablectl.journal.evidence.files import shelves_in
from tablectl.journal.evidence.holds import Holds
from tablectl.journal.evidence.pictures import Pictures
from tablectl.journal.evidence.retention import DiskWatch, KeepingTimes, Retention, delete_old
from tablectl.journal.index import JournalIndex, marks_in
from tablectl.journal.store import JOURNAL_FILE, Journal
from tablectl.table.events import EvidenceKind, Seal

MOST_FILMS_WAITING = 2  # Each holds its frames in memory.
CLOSING_S = 3
TIDY_EVERY_S = 5
# A long journal is indexed a part at a time, with rests, so that the table keeps its pace.
INDEXED_AT_A_TIME = 500
INDEXING_REST_S = 0.05

log = logging.getLogger(__name__)


class EvidenceKeeper:
    def __init__(
        self,
        data: Path,
        times: KeepingTimes,
        budgets: Mapping[EvidenceKind, int],
        on_written: Callable[[Seal], object],
    ) -> None:
        """Files beyond their days are kept within a budget of bytes.

        A kind with no budget is neither written nor deleted.
        """
        self.shelves = shelves_in(data)
        self.pictures = Pictures(data)
        self._budgets = {kind: budget for kind, budget in budgets.items() if budget}
        self.disk = DiskWatch(data, takes_evidence=bool(self._budgets))
        self._data = data
        self._times = times
        self._on_written = on_written
        self._index = JournalIndex()
        self._trouble = ""
        self._films = queue.SimpleQueue[tuple[int, Callable[[], bytes]] | None]()
        self._thread = threading.Thread(target=self._work, name="evidence", daemon=True)
        self._thread.start()

    @property
    def keeps_films(self) -> bool:
        return EvidenceKind.FILM in self._budgets

    def keep_picture(self, seq: int, jpeg: bytes) -> None:
        """It is written at once, because the stations are about to be sent it."""
        if EvidenceKind.PICTURE in self._budgets:
            self._write(EvidenceKind.PICTURE, seq, lambda: jpeg)

    def keep_film(self, seq: int, encode: Callable[[], bytes]) -> None:
        if self._films.qsize() >= MOST_FILMS_WAITING:
            log.warning("could not keep the film of event %d: the disk is not keeping up", seq)
        elif self.keeps_films:
            self._films.put((seq, encode))

    def holds_after(self, seq: int, journal: Journal) -> Holds:
        """The holds on rolls that follow this event. It is for the loop, and that thread's journal.

        The index is a few seconds behind, so the latest events are read as well.
        """
        index = self._index
        indexed_until = max(index.seq, journal.seq - INDEXED_AT_A_TIME)
        marks = [mark for mark in index.marks_after(seq) if mark.seq <= indexed_until]
        latest = journal.texts(indexed_until, INDEXED_AT_A_TIME)
        for later, text in enumerate(latest, indexed_until + 1):
            marks += marks_in(later, text)
        return Holds(marks)

    def close(self) -> None:
        """Finishes the films that are waiting, unless the disk has stalled."""
        self._films.put(None)
        self._thread.join(CLOSING_S)

    def _write(self, kind: EvidenceKind, seq: int, encode: Callable[[], bytes]) -> None:
        if not self.disk.has_room:
            log.warning("could not keep the %s of event %d: the disk is full", kind, seq)
            return
        try:
            data = encode()
            self.shelves[kind].write(seq, data)
        except Exception as error:  # noqa: BLE001 - the next one may well succeed
            log.warning("could not keep the %s of event %d: %s", kind, seq, error)
            return
        self._on_written(Seal(seq, kind, sha256(data).hexdigest()))

    def _work(self) -> None:
        with closing(Journal(self._data / JOURNAL_FILE, read_only=True)) as journal:
            retention = Retention(journal, self._times)
            tidy_at = 0.0
            while self._write_next_film(until=tidy_at):
                if time.monotonic() >= tidy_at:
                    tidy_at = time.monotonic() + self._tidy(journal, retention)

    def _write_next_film(self, until: float) -> bool:
        """Gives False once closed. A film's frames are let go when this returns."""
        try:
            waiting = self._films.get(timeout=max(0, until - time.monotonic()))
        except queue.Empty:
            return True
        if waiting:
            self._write(EvidenceKind.FILM, *waiting)
        return waiting is not None

    def _tidy(self, journal: Journal, retention: Retention) -> float:
        """Gives the seconds until it should be done again."""
        try:
            self.disk.measure()
            journal.see_new_events()
            self._index = journal.indexed(most=INDEXED_AT_A_TIME)
            if self._index.seq < journal.seq:
                # Nothing may be deleted until every hold is known.
                return INDEXING_REST_S
            stock = [(retention, self.shelves[kind]) for kind in self._budgets]
            self.disk.make_room(stock, time.time(), time.monotonic())
            for kind, budget in self._budgets.items():
                shelf = self.shelves[kind]
                delete_old([(retention, shelf)], time.time(), shelf.size - budget)
        except (OSError, JournalError) as error:
            if str(error) != self._trouble:
                log.warning("could not tidy the pictures and films: %s", error)
            self._trouble = str(error)
        return TIDY_EVERY_S
