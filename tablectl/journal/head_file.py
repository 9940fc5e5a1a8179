"""A small file beside the journal that says how far the journal had got, and its publishing.

It outlives a journal that is replaced by an older copy, and so gives the replacement away. It is
never synced, which spares the SD card: to lose it only makes some events be published again.
"""

import json
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tablectl.rules.wire_hints import Omissible

FILE = "head.json"
# Every write is padded to this length, so that it replaces the last one whole.
LENGTH = 256


@dataclass(frozen=True)
class Head:
    """The end of the journal's chain. `journal` is the hash of its first event, which names it."""

    seq: int
    hash: str
    journal: Omissible[str | None] = None


def head_in(value: object) -> Head | None:
    """A head may come from a torn file or from the broker, so it need not be a head at all."""
    if not isinstance(value, dict):
        return None
    seq = value.get("seq")
    if type(seq) is not int or not 0 < seq < 2**53:
        return None
    journal = value.get("journal")
    return Head(seq, str(value.get("hash")), journal if isinstance(journal, str) else None)


class HeadFile:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        self._written = b""
        # These two are as the last run left them.
        self.head: Head | None = None
        self.published = 0
        with suppress(OSError, ValueError, LookupError, TypeError):
            saved = json.loads(self._path.read_bytes())
            self.published = int(saved["published"])
            self.head = head_in(saved)

    def write(self, head: Head, published: int) -> None:
        """A failure here must not stop play, and the journal will report a full disk itself."""
        saved = {
            "seq": head.seq,
            "hash": head.hash,
            "journal": head.journal,
            "published": published,
        }
        text = json.dumps(saved).encode().ljust(LENGTH)
        if text == self._written:
            return
        with suppress(OSError):
            # To truncate the file would make the file system write it out at once.
            file = os.open(self._path, os.O_WRONLY | os.O_CREAT, 0o644)
            try:
                os.write(file, text)
            finally:
                os.close(file)
            self._written = text
