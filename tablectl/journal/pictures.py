"""The camera's picture of each throw, kept beside the journal under its event's number."""

import base64
import logging
import re
import shutil
import tempfile
from collections import deque
from contextlib import suppress
from pathlib import Path

from tablectl.rules.codec import Json

LEFT_FOR_THE_JOURNAL = 200 * 10**6  # bytes of the disk
log = logging.getLogger(__name__)


class Pictures:
    """They are no part of the record, so a failure here never stops play."""

    def __init__(self, data: Path) -> None:
        self._folder = data / "pictures"

    def path(self, seq: int) -> Path:
        return self._folder / f"{seq:09}.jpg"

    def jpeg(self, seq: int | None) -> bytes | None:
        with suppress(OSError):  # as for a throw that only the electronic dice reported
            return None if seq is None else self.path(seq).read_bytes()
        return None

    def set_aside_after(self, seq: int) -> None:
        """A journal that was replaced will use these numbers again, for other throws."""
        if lost := [name for name in self._names() if int(name[:-4]) > seq]:
            try:
                aside = Path(tempfile.mkdtemp(prefix="set-aside-", dir=self._folder))
                for name in lost:
                    (self._folder / name).rename(aside / name)
                log.warning(
                    "%d pictures of events that the journal lacks are now in %s", len(lost), aside
                )
            except OSError as error:
                log.warning("could not set aside the pictures after event %d: %s", seq, error)

    def _names(self) -> list[str]:
        with suppress(OSError):
            return sorted(
                p.name for p in self._folder.iterdir() if re.fullmatch(r"[0-9]{9,}\.jpg", p.name)
            )
        return []

    def payload(self, seq: int | None) -> Json:
        jpeg = self.jpeg(seq)
        return {"seq": seq, "jpeg": base64.b64encode(jpeg).decode() if jpeg else None}


class Album(Pictures):
    """Keeps the newest, within a budget of bytes."""

    def __init__(self, data: Path, budget: int) -> None:
        super().__init__(data)
        self._budget, self._kept = budget, deque[tuple[str, int]]()
        with suppress(OSError):
            self._kept.extend(
                (name, (self._folder / name).stat().st_size) for name in self._names()
            )
        self._used = sum(size for _, size in self._kept)

    def keep(self, seq: int, jpeg: bytes) -> None:
        try:
            self._folder.mkdir(exist_ok=True)
            spare = shutil.disk_usage(self._folder).free - LEFT_FOR_THE_JOURNAL
            room = min(self._budget, self._used + spare) - len(jpeg)
            while self._kept and self._used > room:
                name, size = self._kept.popleft()
                self._used -= size
                (self._folder / name).unlink(missing_ok=True)
            if self._used <= room:
                self._kept.append((self.path(seq).name, len(jpeg)))
                self._used += len(jpeg)
                self.path(seq).write_bytes(jpeg)
        except OSError as error:
            log.warning("could not keep the picture of event %d: %s", seq, error)


def pictured(event: Json) -> int:
    """The event under which this one's picture would be kept."""
    answered: list[int] = event.get("answers") or [event.get("reading", event["seq"])]
    return answered[-1]
