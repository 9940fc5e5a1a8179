"""Chooses the frames that are worth a glance."""

import math
from enum import Enum
from functools import lru_cache

import cv2
import numpy as np

from tablectl.vision.following.likeness import LARGEST_AREA
from tablectl.vision.pictures.picture import Picture
from tablectl.vision.view.side import Side
from tablectl.vision.watching.blobs import Blob
from tablectl.vision.watching.motion import REST_S, Glance


class Rate(float, Enum):
    """Seconds between glances. At 30 frames a second, these take 1 frame in 2, 3, 4 or 8."""

    QUICK = 0.06  # This is for something that sets off, or stops.
    STEADY = 0.09  # This is for something that travels.
    IDLE = 0.115  # While something faint is moving.
    DOZING = 0.24  # Some frames between are kept, in case dice turn out to have come in.


LONGEST_FAULT_S = 0.45  # What goes on for longer is what the camera really sees.
FLAT = 3  # It is in grey levels.
UNDER_WAY = 3  # Something is under way after this many moves.


def _rate_after(now: Glance, side: Side | None, edge: float | None) -> Rate:
    """How soon the next glance is needed. `edge` is that of the table's dice, if it is known."""
    if side and side.looks_along(now.frame.size):
        return _rate_along_a_table(now, edge)
    # In a tray or a short view, the dice may be in and at rest in a fifth of a second.
    stopping = any(_is_stopping(blob, now) for blob in now.blobs)
    stirring = any(blob.bold or blob.fresh for blob in now.movers)
    return Rate.QUICK if stopping or stirring else Rate.STEADY


def _rate_along_a_table(now: Glance, edge: float | None) -> Rate:
    blobs = [blob for blob in now.blobs if blob.moves and not blob.is_a_speck(edge)]
    if any(_is_stopping(blob, now) for blob in blobs):
        return Rate.QUICK
    movers = _may_be_rolling(now, edge)
    bold = [blob for blob in movers if blob.bold]
    if any(blob.fresh and blob.moves < UNDER_WAY for blob in bold):
        return Rate.QUICK
    if bold:
        return Rate.STEADY
    return Rate.IDLE if movers or now.after_gap else Rate.DOZING


def rouses(now: Glance, edge: float | None) -> bool:
    """Whether dice may have come in since the glance before."""
    return now.after_gap or any(blob.fresh for blob in _may_be_rolling(now, edge))


def _may_be_rolling(now: Glance, edge: float | None) -> list[Blob]:
    largest = LARGEST_AREA * edge**2 if edge else math.inf
    loose = [blob for blob in now.movers if blob.moves and blob.stirs_at_border < 2]
    return [blob for blob in loose if not blob.is_a_speck(edge) and blob.area < largest]


def _is_stopping(blob: Blob, now: Glance) -> bool:
    return bool(blob.moves) and blob.bold and 0 < now.at - blob.still_since < REST_S


class GlancePacer:
    def __init__(self) -> None:
        self._taken_at = -math.inf
        self._taken: Picture | None = None
        self._flat_rows = 0
        # This is asked at every frame, and changes only at a glance.
        self.rate_after = lru_cache(1)(_rate_after)

    def is_due(self, at: float, rate: Rate) -> bool:
        return not 0 <= at - self._taken_at < rate

    def is_damaged(self, small: Picture) -> bool:
        return self._are_too_many(_flat_rows(small))

    def takes(self, at: float, small: Picture, *, moving: bool) -> bool:
        """It passes over a damaged frame, and one that repeats and so would pass for rest."""
        flat_rows = _flat_rows(small)
        if self._taken is not None and at - self._taken_at < LONGEST_FAULT_S:
            repeats = moving and cv2.norm(small, self._taken, cv2.NORM_INF) == 0
            if repeats or self._are_too_many(flat_rows):
                return False
        self._taken_at = at
        self._taken = small
        self._flat_rows = flat_rows
        return True

    def _are_too_many(self, flat_rows: int) -> bool:
        return flat_rows > self._flat_rows + 1


def _flat_rows(small: Picture) -> int:
    """Where part of a frame is lost on the cable, decoders fill its rows with green or grey."""
    # With each row turned into a column, NumPy can take all the rows in one pass.
    greens = small[::6, ::8, 1].T.copy()
    return int(np.count_nonzero(greens.max(0) - greens.min(0) < FLAT))
