"""Chooses the frames that are worth a glance."""

import math
from enum import Enum

import cv2
import numpy as np

from tablectl.vision.nets import Picture


class Rate(float, Enum):
    """Seconds between glances. At 30 frames a second, these take every 2nd, 3rd or 4th frame."""

    QUICK = 0.06  # As something sets off, and as it stops.
    STEADY = 0.09  # While it travels.
    IDLE = 0.115


LONGEST_FAULT_S = 0.45  # What goes on for longer is what the camera really sees.
FLAT = 3  # Grey levels.


class Pace:
    def __init__(self) -> None:
        self._taken_at = -math.inf
        self._taken: Picture | None = None
        self._flat_rows = 0

    def is_due(self, at: float, rate: Rate) -> bool:
        return not 0 <= at - self._taken_at < rate

    def takes(self, at: float, small: Picture, *, moving: bool) -> bool:
        """It passes over a damaged frame, and one that repeats and so would pass for rest."""
        flat_rows = _flat_rows(small)
        if self._taken is not None and at - self._taken_at < LONGEST_FAULT_S:
            repeats = moving and cv2.norm(small, self._taken, cv2.NORM_INF) == 0
            if repeats or flat_rows > self._flat_rows + 1:
                return False
        self._taken_at = at
        self._taken = small
        self._flat_rows = flat_rows
        return True


def _flat_rows(small: Picture) -> int:
    """Where part of a frame is lost on the cable, decoders fill its rows with green or grey."""
    greens = small[::6, ::8, 1]
    return int(np.count_nonzero(np.ptp(greens, axis=1) < FLAT))
