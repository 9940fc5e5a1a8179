"""Files that are kept beside the journal, each named for its event.

They are no part of the record, so a failure here never stops play.
"""

import logging
import re
import shutil
import tempfile
from collections import deque
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)


class EventFiles:
    def __init__(self, folder: Path, suffix: str) -> None:
        self.folder = folder
        self._suffix = suffix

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


class DiskBudget:
    """Writes event files, and deletes the oldest to keep within a budget. Use from one thread."""

    def __init__(self, files: EventFiles, most_bytes: int, leave_free: int) -> None:
        self._files = files
        self._most_bytes = most_bytes
        self._leave_free = leave_free
        self._kept = deque[tuple[int, int]]()  # These are each file's event and size.
        with suppress(OSError):
            self._kept.extend((seq, files.path(seq).stat().st_size) for seq in files.seqs())
        self._used = sum(size for _, size in self._kept)

    def write(self, seq: int, data: bytes) -> None:
        """Writes nothing if there is no room even so. Raises OSError if the disk fails."""
        self._files.folder.mkdir(exist_ok=True)
        spare = shutil.disk_usage(self._files.folder).free - self._leave_free
        room = min(self._most_bytes, self._used + spare) - len(data)
        while self._kept and self._used > room:
            oldest, size = self._kept.popleft()
            self._used -= size
            self._files.path(oldest).unlink(missing_ok=True)
        if self._used <= room:
            self._kept.append((seq, len(data)))
            self._used += len(data)
            self._files.path(seq).write_bytes(data)
