"""Pictures, films and clocks, for tests of how long the first two are kept."""

import os
import time
from datetime import UTC, datetime

from tablectl.journal.evidence.files import EventFiles
from tablectl.table.events import EvidenceKind

DAY_S = 24 * 3600


def put_file(data, seq, content, kind=EvidenceKind.PICTURE, days_old=0):
    path = EventFiles(data, kind).path(seq)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    os.utime(path, (time.time() - days_old * DAY_S,) * 2)


class Calendar:
    """A wall clock that can be set wrong. It ticks each time that it is read."""

    def __init__(self, start, tick_s=0):
        self.time = start.timestamp()
        self._tick_s = tick_s

    def __call__(self):
        self.time += self._tick_s
        return datetime.fromtimestamp(self.time, UTC).isoformat(timespec="milliseconds")
