"""A table's pace, as the pit and the reports both reckon it."""

from typing import NamedTuple

# A longer gap between two rolls that stand is a break, and is no part of the playing time.
LONGEST_GAP_S = 300


def is_playing_time(gap_s: float) -> bool:
    return 0 <= gap_s <= LONGEST_GAP_S


class Pace(NamedTuple):
    # The first roll after a break took a time that nobody knows, so it is not among these.
    timed_rolls: int = 0
    seconds: float = 0.0

    def with_gap(self, gap_s: float) -> "Pace":
        """Adds a roll that came this long after the one before it."""
        return Pace(self.timed_rolls + 1, self.seconds + gap_s) if is_playing_time(gap_s) else self

    @property
    def rolls_an_hour(self) -> float | None:
        return self.timed_rolls * 3600 / self.seconds if self.seconds else None
