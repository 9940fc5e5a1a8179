"""Decides which pictures and films may go, at a table and in an archive alike."""

import heapq
import logging
import shutil
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tablectl.health import Health
from tablectl.journal.evidence.files import KeptFile, Shelf
from tablectl.journal.evidence.holds import Holds, is_by_hand
from tablectl.journal.links import answer_to
from tablectl.journal.store import Journal
from tablectl.language.message import Message
from tablectl.table.events import ClockStepped, EvidenceKind

MEGABYTE = 10**6
DAY_S = 24 * 3600
# With less than this free, no picture or film is written.
LEFT_FOR_THE_JOURNAL = 200 * MEGABYTE
# With less than this, files go before their time.
LEAST_FREE = 400 * MEGABYTE
# The warning comes about a busy day's evidence before that.
WARN_BELOW = 1400 * MEGABYTE
# However suddenly the disk fills, the warning stands this long before anything goes.
NOTICE_S = 60

log = logging.getLogger(__name__)


class KeepingTimes(NamedTuple):
    days: int
    # A hold that nobody made by hand lapses when its file is this old.
    held_days: int


class SpareFile(NamedTuple):
    """A file that is not held."""

    age_s: float
    has_had_its_days: bool
    shelf: Shelf
    file: KeptFile


class Retention:
    """The ages and holds of one data folder's files. Use it from the journal's thread."""

    def __init__(self, journal: Journal, times: KeepingTimes) -> None:
        self._journal = journal
        self._times = times
        # Held files are met again at every look, and their rolls never change.
        self._held_answers: dict[int, int] = {}
        self._step_at = cache(self._read_step)

    def spare_files(self, shelf: Shelf, now: float) -> Iterator[SpareFile]:
        """The oldest is first."""
        index = self._journal.indexed()
        holds = Holds(index.marks)
        steps = [mark.seq for mark in index.named(ClockStepped.type)]
        seq = 0
        while (file := shelf.first_after(seq)) and file.seq <= index.seq:
            seq = file.seq
            # A file that was written under a slow clock is younger than it seems.
            jumped = sum(max(0, self._step_at(step)) for step in steps if step > seq)
            age_s = now - file.written_at - jumped
            if not self._is_held(holds, seq, age_s):
                yield SpareFile(age_s, age_s >= self._times.days * DAY_S, shelf, file)

    def _is_held(self, holds: Holds, seq: int, age_s: float) -> bool:
        # A roll that was keyed with no reading has a file under its own number.
        roll = self._held_answers.get(seq) or answer_to(self._journal, seq) or seq
        hold = holds.hold_on(roll)
        if hold:
            self._held_answers[seq] = roll
        return is_by_hand(hold) or (hold is not None and age_s < self._times.held_days * DAY_S)

    def _read_step(self, seq: int) -> int:
        event = self._journal.event(seq)
        return event.by_s if isinstance(event, ClockStepped) else 0


Stock = Sequence[tuple[Retention, Shelf]]


def delete_old(stock: Stock, now: float, wanted_bytes: int) -> int:
    """Deletes only files that have had their days. Gives the bytes that are still wanted."""
    for spare in _oldest_first(stock, now) if wanted_bytes > 0 else ():
        if wanted_bytes <= 0 or not spare.has_had_its_days:
            break
        spare.shelf.delete(spare.file)
        wanted_bytes -= spare.file.size
    return wanted_bytes


def _delete_early(stock: Stock, now: float, wanted_bytes: int) -> None:
    """Films give way before the small pictures have to."""
    for kind in EvidenceKind.FILM, EvidenceKind.PICTURE:
        of_kind = [(retention, shelf) for retention, shelf in stock if shelf.files.kind is kind]
        for spare in _oldest_first(of_kind, now):
            if wanted_bytes <= 0:
                return
            log.warning(
                "the disk is full, so %s goes early", spare.shelf.files.path(spare.file.seq)
            )
            spare.shelf.delete(spare.file)
            wanted_bytes -= spare.file.size


def _oldest_first(stock: Stock, now: float) -> Iterable[SpareFile]:
    each_shelf = [retention.spare_files(shelf, now) for retention, shelf in stock]
    return heapq.merge(*each_shelf, key=lambda spare: -spare.age_s)


class DiskWatch:
    """Warns when a disk is filling, and only afterwards makes room on it for the journal."""

    def __init__(self, folder: Path, *, takes_evidence: bool = True) -> None:
        self._folder = folder
        self._warn_below = WARN_BELOW if takes_evidence else LEAST_FREE
        self._short_since: float | None = None
        self.free = shutil.disk_usage(folder).free

    @property
    def has_room(self) -> bool:
        return self.free > LEFT_FOR_THE_JOURNAL

    @property
    def health(self) -> Health:
        free_gb = round(self.free / 10**9, 1)
        if self.free >= self._warn_below:
            return Health(True, Message("keeping.disk_free", free=free_gb))
        if self._warn_below == LEAST_FREE:
            return Health(False, Message("keeping.disk_nearly_full", free=free_gb))
        if self.free >= LEAST_FREE:
            return Health(False, Message("keeping.disk_filling", free=free_gb))
        return Health(False, Message("keeping.disk_full", free=free_gb))

    def measure(self) -> int:
        self.free = shutil.disk_usage(self._folder).free
        return self.free

    def make_room(self, stock: Stock, now: float, monotonic_now: float) -> None:
        if self.measure() >= self._warn_below:
            self._short_since = None
        elif self._short_since is None:
            self._short_since = monotonic_now
        elif monotonic_now - self._short_since >= NOTICE_S and self.free < LEAST_FREE:
            _delete_early(stock, now, delete_old(stock, now, LEAST_FREE - self.free))
