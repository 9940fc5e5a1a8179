"""A table's copies in an archive, and which of them its journal continues, if any."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tablectl.archive.copy import Copy, alarms_in, raise_alarm
from tablectl.archive.folders import ALARM_FILE, LOCK_FILE, copies_of, next_copy
from tablectl.archive.protocol import Offer
from tablectl.journal.errors import JournalError
from tablectl.journal.evidence.retention import KeepingTimes
from tablectl.journal.store import JOURNAL_FILE

MOST_COPIES = 20

log = logging.getLogger(__name__)


class TableCopies:
    """One copy is open at a time. If the table's journal does not match it, the next is tried."""

    def __init__(self, table: str, root: Path, times: KeepingTimes) -> None:
        # There is none before `open_first`, or once every copy has been tried in vain.
        self.current: Copy | None = None
        self._table = table
        self._root = root
        self._times = times
        self._folders: list[Path] = []
        self._untried: list[Path] = []
        # This is how the journal differs from the first copy that was tried.
        self._difference = ""

    def open_first(self) -> None:
        self._folders = copies_of(self._root, self._table)
        self._difference = ""
        self._open(self._folders[0] if self._folders else None)

    def check_still_there(self) -> None:
        """A deleted file can still be written, and so can a folder whose disk was unmounted."""
        if not (self._root / LOCK_FILE).exists():
            raise JournalError(f"{self._root} is no longer the archive's disk")
        if self.current and not (self.current.folder / JOURNAL_FILE).exists():
            raise JournalError(f"{self.current.folder} has gone")

    def does_not_match(self, offer: Offer) -> None:
        assert self.current
        if not self._difference:
            self._difference = _how_it_differs(self.current, offer)
            self._untried = [folder for folder in self._folders if folder != self.current.folder]
        self._open(self._untried.pop(0) if self._untried else None)

    def matches(self) -> Copy:
        """Gives the copy that the journal continues, which is a new one if none was open."""
        self.current = self.current or self._begin()
        self._difference = ""
        return self.current

    def alarms(self) -> Iterator[str]:
        for folder in self._folders:
            with suppress(OSError):
                for text in alarms_in(folder):
                    yield f"{text} To end this alarm, delete {folder / ALARM_FILE}"

    def close(self) -> None:
        if self.current:
            with suppress(JournalError):
                self.current.save()
            self.current.close()
        self.current = None

    def _open(self, folder: Path | None) -> None:
        self.close()
        self.current = Copy(folder, self._times) if folder else None

    def _begin(self) -> Copy:
        if len(self._folders) >= MOST_COPIES:
            raise JournalError(f"this table has forked {MOST_COPIES} times; move some copies away")
        folder = next_copy(self._root, self._table)
        if self._difference:
            alarm = f"{self._difference} That copy is untouched, and the new one is {folder}."
            log.error("%s: %s", self._table, alarm)
            raise_alarm(folder, alarm)
        copy = Copy(folder, self._times)
        self._folders.append(folder)
        log.info("%s: its copy is in %s", self._table, folder)
        return copy


def _how_it_differs(copy: Copy, offer: Offer) -> str:
    journal = copy.journal
    if offer.journal != journal.identity:
        return f"The table has another journal than the one in {copy.folder}."
    if offer.seq < journal.seq:
        return (
            f"The table's journal ends at event {offer.seq}, but {copy.folder} has {journal.seq}. "
            "It was cut short, or put back to an older copy."
        )
    return (
        f"The table's event {journal.seq} is not the one in {copy.folder}. "
        "Its journal was put back to an older copy, or its past was rewritten."
    )
