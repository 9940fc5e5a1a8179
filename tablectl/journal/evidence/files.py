"""Files that are kept beside the journal, each named for its event."""

import logging
import re
import tempfile
import threading
import time
from bisect import bisect_right, insort
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tablectl.safe_files import replace_file
from tablectl.table.events import EvidenceKind

FOLDERS_AND_SUFFIXES = {
    EvidenceKind.PICTURE: ("pictures", ".jpg"),
    EvidenceKind.FILM: ("films", ".zip"),
}

log = logging.getLogger(__name__)


class EventFiles:
    def __init__(self, data: Path, kind: EvidenceKind) -> None:
        name, self._suffix = FOLDERS_AND_SUFFIXES[kind]
        self.folder = data / name
        self.kind = kind

    def path(self, seq: int) -> Path:
        return self.folder / f"{seq:09}{self._suffix}"

    def seqs(self) -> list[int]:
        """The events that have a file, oldest first."""
        with suppress(OSError):
            paths = self.folder.glob(f"*{self._suffix}")
            return sorted(int(path.stem) for path in paths if re.fullmatch("[0-9]{9,}", path.stem))
        return []

    def set_aside_after(self, seq: int) -> None:
        """A journal that was replaced will use these numbers again, for other throws."""
        lost = [self.path(later) for later in self.seqs() if later > seq]
        if not lost:
            return
        what = self.folder.name
        try:
            aside = Path(tempfile.mkdtemp(prefix="set-aside-", dir=self.folder))
            for path in lost:
                path.rename(aside / path.name)
        except OSError as error:
            log.warning("could not set aside the %s after event %d: %s", what, seq, error)
            return
        log.warning("%d %s of events that the journal lacks are now in %s", len(lost), what, aside)


class KeptFile(NamedTuple):
    seq: int
    size: int
    # This is by the clock as it was then, in seconds since 1970.
    written_at: float


class Shelf:
    """One folder's files, listed in memory with the oldest first. Any thread may use it."""

    def __init__(self, files: EventFiles) -> None:
        self.files = files
        self._lock = threading.Lock()
        self._kept: list[KeptFile] = []
        for seq in files.seqs():
            with suppress(OSError):
                status = files.path(seq).stat()
                self._kept.append(KeptFile(seq, status.st_size, status.st_mtime))
        self.size = sum(file.size for file in self._kept)

    @property
    def newest(self) -> int:
        with self._lock:
            return self._kept[-1].seq if self._kept else 0

    def first_after(self, seq: int) -> KeptFile | None:
        with self._lock:
            place = bisect_right(self._kept, seq, key=lambda file: file.seq)
            return self._kept[place] if place < len(self._kept) else None

    def write(self, seq: int, data: bytes, *, synced: bool = False) -> None:
        """The file is listed only once it is whole. Raises OSError if the disk fails."""
        self.files.folder.mkdir(exist_ok=True)
        if synced:
            replace_file(self.files.path(seq), data)
        else:
            self.files.path(seq).write_bytes(data)
        with self._lock:
            insort(self._kept, KeptFile(seq, len(data), time.time()))
            self.size += len(data)

    def delete(self, file: KeptFile) -> None:
        self.files.path(file.seq).unlink(missing_ok=True)
        with self._lock:
            self._kept.remove(file)
            self.size -= file.size


def shelves_in(data: Path) -> dict[EvidenceKind, Shelf]:
    return {kind: Shelf(EventFiles(data, kind)) for kind in EvidenceKind}
