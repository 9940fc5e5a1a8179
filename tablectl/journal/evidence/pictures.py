"""The camera's picture of each throw, kept beside the journal under its event's number."""

import base64
from dataclasses import dataclass
from pathlib import Path

from tablectl.journal.evidence.files import EventFiles
from tablectl.table.events import EvidenceKind


@dataclass(frozen=True)
class Picture:
    """A throw as the camera saw it, in base64."""

    seq: int | None
    jpeg: str | None


class Pictures(EventFiles):
    def __init__(self, data: Path) -> None:
        super().__init__(data, EvidenceKind.PICTURE)

    def jpeg(self, seq: int) -> bytes | None:
        try:
            return self.path(seq).read_bytes()
        except OSError:
            # Old pictures are deleted, and a throw that only electronic dice reported has none.
            return None

    def picture(self, seq: int) -> Picture:
        jpeg = self.jpeg(seq)
        return Picture(seq, base64.b64encode(jpeg).decode() if jpeg else None)
