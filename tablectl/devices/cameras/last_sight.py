"""The frame that is likeliest to show a throw which the crew keyed and the camera missed."""

import math

from tablectl.vision.pictures.frames import Frame

KEYED_WITHIN_S = 6.0
STALE_S = 1.0


class LastSight:
    """The camera's thread calls `note`, and the loop calls `take`."""

    def __init__(self) -> None:
        self._was_flying = False
        # Each has its time beside it, so that the other thread gets both in one step.
        self._newest: tuple[float, Frame | None] = (-math.inf, None)
        self._after_flight: tuple[float, Frame | None] = (-math.inf, None)

    def note(self, now: float, frame: Frame, *, flying: bool, reported: bool) -> None:
        self._newest = now, frame
        if flying or reported:
            self._after_flight = -math.inf, None
        elif self._was_flying:
            self._after_flight = now, frame
        self._was_flying = flying

    def take(self, now: float) -> Frame | None:
        """The stick may have the dice by now, so the view just after they flew is preferred."""
        at, frame = self._after_flight
        self._after_flight = -math.inf, None
        if now - at < KEYED_WITHIN_S:
            return frame
        at, frame = self._newest
        return frame if now - at < STALE_S else None
