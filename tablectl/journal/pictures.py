"""The camera's picture of each throw, kept beside the journal under its event's number."""

import base64
import logging
from dataclasses import dataclass
from pathlib import Path

from tablectl.journal.event_files import DiskBudget, EventFiles

# Pictures stop short of filling the disk by this many bytes.
LEFT_FOR_THE_JOURNAL = 200 * 10**6
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Picture:
    """A throw as the camera saw it, in base64."""

    seq: int | None
    jpeg: str | None


class Pictures(EventFiles):
    def __init__(self, data: Path) -> None:
        super().__init__(data / "pictures", ".jpg")

    def jpeg(self, seq: int) -> bytes | None:
        try:
            return self.path(seq).read_bytes()
        except OSError:
            # Old pictures are deleted, and a throw that only electronic dice reported has none.
            return None

    def picture(self, seq: int) -> Picture:
        jpeg = self.jpeg(seq)
        return Picture(seq, base64.b64encode(jpeg).decode() if jpeg else None)


class PictureWriter:
    """Keeps the newest pictures, within a budget of bytes."""

    def __init__(self, data: Path, budget: int) -> None:
        self._budget = DiskBudget(Pictures(data), budget, LEFT_FOR_THE_JOURNAL)

    def keep(self, seq: int, jpeg: bytes) -> None:
        try:
            self._budget.write(seq, jpeg)
        except OSError as error:
            log.warning("could not keep the picture of event %d: %s", seq, error)
