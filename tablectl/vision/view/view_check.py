"""Notices a view that is dark, washed out, blurred or shifted, by landmarks in the layout."""

import math
from collections import Counter
from enum import Enum
from typing import NamedTuple

import cv2
import numpy as np

from tablectl.language.message import Message
from tablectl.vision.pictures.box import Box
from tablectl.vision.pictures.frames import Frame
from tablectl.vision.pictures.picture import Picture

# These two are mean brightnesses, out of 255.
DARKEST = 14
BRIGHTEST = 245
GRID = 5, 4  # Each cell has at most one landmark.
LEAST_LANDMARKS = 4
SIDE = 40  # A landmark is this many pixels across.
SEARCH = 10  # It is looked for within this many pixels of its place.
INNER = slice(SEARCH, -SEARCH)
RECHECK_S = 4.0
RECHECK_FAULT_S = 0.25
ALIKE = 0.65  # It is a correlation.
SHIFTED_BY = 6
LEAST_CORNER = 30.0  # It is in squared grey levels a pixel, in a landmark's weaker direction.
BLUR = 2.8  # A landmark is blurred if it looks more as it would with this many pixels of blur.


class Fault(Enum):
    DARK = Message("health.view_dark")
    WASHED_OUT = Message("health.view_washed_out")
    BLURRED = Message("health.view_blurred")
    SHIFTED = Message("health.view_shifted")

    @property
    def doubt(self) -> Message:
        """What is said of a throw that it spoils. Unlike the fault's value, it gives no advice."""
        return _DOUBTS[self]


_DOUBTS = {
    Fault.DARK: Message("doubts.view_dark"),
    Fault.WASHED_OUT: Message("doubts.view_washed_out"),
    Fault.BLURRED: Message("doubts.view_blurred"),
    Fault.SHIFTED: Message("doubts.view_shifted"),
}


class _Landmark(NamedTuple):
    box: Box
    look: Picture
    blurred: Picture


class _Seen(Enum):
    UNCHANGED, BLURRED, MOVED, LOST = range(4)


def light_fault(picture: Picture) -> Fault | None:
    level = max(cv2.mean(cv2.resize(picture, (24, 14), interpolation=cv2.INTER_NEAREST)))
    if level < DARKEST:
        return Fault.DARK
    return Fault.WASHED_OUT if level > BRIGHTEST else None


class ViewCheck:
    """Hands and chips hide some landmarks, so a fault needs most of them."""

    def __init__(self, reference: Picture) -> None:
        self._landmarks = _landmarks(reference)

    @property
    def able(self) -> bool:
        """False on a cloth too plain to tell."""
        return len(self._landmarks) >= LEAST_LANDMARKS

    def inspect(self, picture: Picture) -> Fault | None:
        if not self.able:
            return None
        seen = Counter(_look(landmark, picture) for landmark in self._landmarks)
        found = seen.total() - seen[_Seen.LOST]
        if found < seen.total() / 4 or seen[_Seen.MOVED] > found / 2:
            return Fault.SHIFTED
        return Fault.BLURRED if seen[_Seen.BLURRED] > found * 0.7 else None


class ViewWatch:
    """Keeps a check on a live view. Landmarks need a whole frame, so they are seldom looked at."""

    def __init__(self, empty: Picture | None) -> None:
        self._is_calibrated = empty is not None
        self._check = None if empty is None else ViewCheck(empty)
        self._fault: Fault | None = None
        self._due = -math.inf
        self.views = 0  # This counts the views that it has taken up, as the camera was moved.

    def glance(self, at: float, frame: Frame, small: Picture) -> Fault | None:
        if fault := light_fault(small):
            self._due = at
            return fault
        return self.inspect(at, frame) if at >= self._due else self._fault

    def inspect(self, at: float, frame: Frame) -> Fault | None:
        picture = frame.whole()
        self._fault = self._check.inspect(picture) if self._check else None
        if not self._check or (self._fault is Fault.SHIFTED and not self._is_calibrated):
            # Nothing was measured in the old view, so the new one will do.
            self._check = ViewCheck(picture)
            self.views += 1
            self._fault = None
        self._due = at + (RECHECK_FAULT_S if self._fault else RECHECK_S)
        return self._fault

    def suspect(self) -> None:
        """Makes the next glance a full inspection."""
        self._due = -math.inf


def _grey(picture: Picture) -> Picture:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def _landmarks(picture: Picture) -> list[_Landmark]:
    """Places with edges both ways, which a shift in any direction will move."""
    grey = _grey(picture)
    margin = SIDE // 2 + SEARCH + 2
    if min(grey.shape) <= 4 * margin:
        return []
    half = cv2.GaussianBlur(cv2.resize(grey, None, fx=0.5, fy=0.5), (0, 0), 1)
    corners = cv2.cornerMinEigenVal(half, SIDE // 2 - 4) * 255**2 / 4
    height, width = corners.shape
    columns, rows = (
        np.linspace(margin / 2, n - margin / 2, k + 1).astype(int)
        for n, k in zip((width, height), GRID, strict=True)
    )
    found = []
    for row, column in np.ndindex(GRID[::-1]):
        cell = corners[rows[row] : rows[row + 1], columns[column] : columns[column + 1]]
        _, strength, _, (x, y) = cv2.minMaxLoc(cell)
        if strength > LEAST_CORNER / 4:
            left = 2 * (columns[column] + x) - SIDE // 2
            top = 2 * (rows[row] + y) - SIDE // 2
            box = Box(left, top, left + SIDE, top + SIDE)
            blurred = cv2.GaussianBlur(box.grown(SEARCH, grey).of(grey), (0, 0), BLUR)
            found.append(_Landmark(box, box.of(grey).copy(), blurred[INNER, INNER].copy()))
    return found


def _look(landmark: _Landmark, picture: Picture) -> _Seen:
    around = _grey(landmark.box.grown(SEARCH, picture).of(picture))
    scores = cv2.matchTemplate(around, landmark.look, cv2.TM_CCOEFF_NORMED)
    _, score, _, (x, y) = cv2.minMaxLoc(scores)
    there = around[y : y + SIDE, x : x + SIDE]
    if cv2.matchTemplate(there, landmark.blurred, cv2.TM_CCOEFF_NORMED)[0, 0] > max(score, ALIKE):
        return _Seen.BLURRED
    if score < ALIKE:
        return _Seen.LOST
    return _Seen.MOVED if np.hypot(x - SEARCH, y - SEARCH) > SHIFTED_BY else _Seen.UNCHANGED
