"""Whether anything is still moving by itself, and whether something has flown far."""

import math
from collections import deque
from itertools import product

from tablectl.vision.watching.blobs import Blob

SPIN_S = 2.5  # What stirs on one spot for longer is a lamp.
# It is in a thing's own lengths, over two steps. Paid chips and fidgeting fingers go less far.
FAR = 2.5


class Activity:
    def __init__(self, began: float) -> None:
        # These are from the last three glances.
        self._fresh = deque[list[Blob]]([[], [], []], maxlen=3)
        self._fresh_at = began
        self.moved_at = began
        self.flew_at: float | None = None

    def note(self, at: float, movers: list[Blob]) -> None:
        fresh = [blob for blob in movers if blob.fresh and blob.is_loose and blob.moves]
        self._fresh.append(fresh)
        if any(_is_one_flight(*blobs) for blobs in product(*self._fresh)):
            self.flew_at = at
        if fresh:
            self._fresh_at = at
        if movers and at - self._fresh_at < SPIN_S:
            self.moved_at = at

    def prolong(self, until: float) -> None:
        """Notes movement that only a close look has shown."""
        self.moved_at = max(self.moved_at, until)


def _is_one_flight(first: Blob, second: Blob, third: Blob) -> bool:
    """Whether three blobs of about one size lie along one straight and long way."""
    areas = sorted(blob.area for blob in (first, second, third))
    if areas[2] > 3 * areas[0]:
        return False
    one, two, three = ((blob.x, blob.y) for blob in (first, second, third))
    straight = math.dist(one, three)
    is_long = straight > FAR * min(first.length, second.length, third.length)
    return is_long and math.dist(one, two) + math.dist(two, three) < 1.1 * straight
