"""The camera's picture of each throw, kept beside the journal under its event's number."""

import base64
import logging
from contextlib import suppress
from pathlib import Path

from tablectl.journal.event_files import DiskBudget, EventFiles
from tablectl.rules.codec import Json

LEFT_FOR_THE_JOURNAL = 200 * 10**6  # bytes of the disk
log = logging.getLogger(__name__)


class Pictures(EventFiles):
    def __init__(self, data: Path) -> None:
        super().__init__(data / "pictures", ".jpg")

    def jpeg(self, seq: int | None) -> bytes | None:
        with suppress(OSError):  # as for a throw that only the electronic dice reported
            return None if seq is None else self.path(seq).read_bytes()
        return None

    def payload(self, seq: int | None) -> Json:
        jpeg = self.jpeg(seq)
        return {"seq": seq, "jpeg": base64.b64encode(jpeg).decode() if jpeg else None}


class Album(Pictures):
    """Keeps the newest, within a budget of bytes."""

    def __init__(self, data: Path, budget: int) -> None:
        super().__init__(data)
        self._budget = DiskBudget(self, budget, LEFT_FOR_THE_JOURNAL)

    def keep(self, seq: int, jpeg: bytes) -> None:
        try:
            self._budget.write(seq, jpeg)
        except OSError as error:
            log.warning("could not keep the picture of event %d: %s", seq, error)


def pictured(event: Json) -> int:
    """The event under which this one's picture would be kept."""
    answered: list[int] = event.get("answers") or [event.get("reading", event["seq"])]
    return answered[-1]
