"""How long the oldest event that is not yet in an archive has waited."""

from collections import deque

MOST_REMEMBERED = 1000


class Lag:
    """Times are on the monotonic clock. Use it from one thread."""

    def __init__(self) -> None:
        self.newest = 0
        # Each is an event that is not yet kept, and when it was first heard of.
        self._waiting = deque[tuple[int, float]]()

    def hear_of(self, seq: int, now: float) -> None:
        if seq < self.newest:
            # The journal has been replaced by a shorter one.
            self._waiting.clear()
        if seq != self.newest:
            if len(self._waiting) >= MOST_REMEMBERED:
                now = self._waiting.pop()[1]
            self._waiting.append((seq, now))
        self.newest = seq

    def seconds(self, kept: int, now: float) -> float:
        while self._waiting and self._waiting[0][0] <= kept:
            self._waiting.popleft()
        return now - self._waiting[0][1] if self._waiting else 0
