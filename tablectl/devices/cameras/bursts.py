"""Gives a network camera's frames the times at which they were taken, as nearly as can be told.

Wi-Fi holds frames up for a moment, and then delivers them all at once. To time them as they come
would show dice that freeze and then leap, and to keep only the newest would lose the throw.
"""

import math
from collections import deque
from collections.abc import Sequence

from tablectl.devices.cameras.capture import FrameReader, Frames

# A reader that falls further behind than this many frames skips the oldest.
MOST_KEPT = 30
ARRIVALS_AVERAGED = 120
LEAST_STEP_S = 0.001


class FrameClock:
    def __init__(self) -> None:
        self._arrivals = deque[float](maxlen=ARRIVALS_AVERAGED)
        self._last_time = -math.inf

    @property
    def interval(self) -> float:
        """The usual time from one frame to the next."""
        if len(self._arrivals) < 2:
            return 0
        return (self._arrivals[-1] - self._arrivals[0]) / (len(self._arrivals) - 1)

    def is_late(self, arrival: float) -> bool:
        """Whether there is room before this frame for others, which may be right behind it."""
        return arrival - self._last_time > 2 * self.interval

    def times_of(self, arrivals: Sequence[float]) -> list[float]:
        """They are spaced back from the last, so frames that were really lost still leave a gap."""
        self._arrivals.extend(arrivals)
        step = min(self.interval, (arrivals[-1] - self._last_time) / len(arrivals))
        times = list(arrivals)
        for number in reversed(range(len(times) - 1)):
            times[number] = min(times[number], times[number + 1] - step)
        for number, time in enumerate(times):
            self._last_time = times[number] = max(time, self._last_time + LEAST_STEP_S)
        return times


def evened_out(frames: Frames) -> Frames:
    """Each frame comes with the time of its arrival."""
    clock = FrameClock()
    with FrameReader(frames, MOST_KEPT) as drain:
        while True:
            burst = drain.take()
            if clock.is_late(burst[0][0]):
                while len(burst) < MOST_KEPT and (more := drain.take(clock.interval / 2)):
                    burst += more
            times = clock.times_of([arrival for arrival, _ in burst])
            for time, (_, frame) in zip(times, burst, strict=True):
                yield time, frame
