"""The camera's picture of each throw, kept beside the journal under its event's number."""

import base64
import logging
from collections import deque
from pathlib import Path

from tablectl.rules.codec import Json

MOST_KEPT = 3000
log = logging.getLogger(__name__)


class Pictures:
    """They are no part of the record, so a failure here never stops play."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._kept = deque(sorted(folder.glob("[0-9]*.jpg")))
        self._shown: Json = {"seq": None, "jpeg": None}

    def keep(self, seq: int, jpeg: bytes) -> None:
        try:
            self._folder.mkdir(exist_ok=True)
            while len(self._kept) >= MOST_KEPT:
                self._kept.popleft().unlink(missing_ok=True)
            self._kept.append(self._path(seq))
            self._path(seq).write_bytes(jpeg)
        except OSError as error:
            log.warning("could not keep the picture of event %d: %s", seq, error)

    def payload(self, seq: int | None) -> Json:
        if seq != self._shown["seq"]:
            try:
                jpeg = (
                    None if seq is None else base64.b64encode(self._path(seq).read_bytes()).decode()
                )
            except OSError:  # as for a throw that only the electronic dice reported
                jpeg = None
            self._shown = {"seq": seq, "jpeg": jpeg}
        return self._shown

    def _path(self, seq: int) -> Path:
        return self._folder / f"{seq:09}.jpg"
