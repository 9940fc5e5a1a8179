"""What a table knows of its archives, for its status."""

import math
from contextlib import suppress
from pathlib import Path

from tablectl.archive.lag import Lag
from tablectl.archive.protocol import Ask
from tablectl.health import Health
from tablectl.language.message import Message, verbatim

# The crew is told once an archive has been silent, or behind, for this long.
PATIENCE_S = 60
# This file says that the table has an archive, so that a restart does not hide its absence.
EXPECTS_ARCHIVE = "expects-archive"
# An archive repeats its alarm in every ask, for as long as that stands.
ALARM_LASTS_S = 5


class ArchiveWatch:
    """The source's thread reports, and the loop asks."""

    def __init__(self, data: Path, now: float) -> None:
        self._marker = data / EXPECTS_ARCHIVE
        self._lag = Lag()
        self._started_at = now
        self.heard_at = -math.inf
        # This is the most that any archive has, since one whole copy is enough.
        self.kept = 0
        self._alarm = ("", -math.inf)

    def report(self, ask: Ask, matches: bool, now: float) -> None:
        if now - self.heard_at > PATIENCE_S:
            with suppress(OSError):
                self._marker.touch()
        self.heard_at = now
        if matches:
            self.kept = max(self.kept, min(ask.kept, ask.after))
        if ask.alarm:
            self._alarm = (ask.alarm, now)

    def lag_s(self, seq: int, now: float) -> float | None:
        """It is None at a table that has no archive."""
        if now - self.heard_at > PATIENCE_S and not self._marker.exists():
            return None
        self._lag.hear_of(seq, now)
        return self._lag.seconds(self.kept, now)

    def health(self, seq: int, now: float) -> Health | None:
        lag_s = self.lag_s(seq, now)
        if lag_s is None:
            return None
        if now - max(self.heard_at, self._started_at) > PATIENCE_S:
            return Health(False, Message("keeping.archive_silent", file=str(self._marker)))
        alarm, raised_at = self._alarm
        if self.heard_at - raised_at < ALARM_LASTS_S:
            return Health(False, verbatim(alarm))
        if lag_s > PATIENCE_S:
            return Health(False, Message("keeping.archive_behind", minutes=int(lag_s // 60)))
        return Health(True, Message("keeping.archive_following"))
