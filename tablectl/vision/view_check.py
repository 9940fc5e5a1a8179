"""Notices a view that is dark, washed out, blurred or shifted, by landmarks in the layout."""

from collections import Counter
from enum import Enum
from typing import NamedTuple

import cv2
import numpy as np

from tablectl.vision.box import Box
from tablectl.vision.nets import Picture

DARKEST, BRIGHTEST = 14, 245  # mean brightness, of 255
GRID = 5, 4  # at most one landmark in each cell
LEAST_LANDMARKS = 4
SIDE, SEARCH = 40, 10  # pixels
SHIFTED_BY = 4
LEAST_CORNER = 30.0  # squared grey levels a pixel, in a landmark's weaker direction
BLURRED_BELOW = 0.62  # of the sharpness that a landmark had


class Fault(Enum):
    DARK = "the view is dark; is the lens covered, or the light off?"
    WASHED_OUT = "the view is washed out; shorten the exposure"
    BLURRED = "the view is blurred; clean or focus the lens"
    SHIFTED = "the view has shifted or is blocked; put the camera back, or calibrate again"


class _Landmark(NamedTuple):
    box: Box
    look: Picture
    sharpness: float


class _Seen(Enum):
    SOUND, BLURRED, MOVED, LOST = range(4)


def light_fault(picture: Picture) -> Fault | None:
    level = max(cv2.mean(picture[::40, ::40]))
    return Fault.DARK if level < DARKEST else Fault.WASHED_OUT if level > BRIGHTEST else None


class ViewCheck:
    """Hands and chips hide some landmarks, so a fault needs most of them."""

    def __init__(self, reference: Picture) -> None:
        self._landmarks = _landmarks(reference)
        self._seen = [_Seen.SOUND] * len(self._landmarks)
        self._turn = 0

    @property
    def able(self) -> bool:
        """False on a cloth too plain to tell."""
        return len(self._landmarks) >= LEAST_LANDMARKS

    def glance(self, picture: Picture) -> Fault | None:
        """Checks one landmark a frame, and all of them once one seems amiss."""
        if not self.able:
            return None
        self._turn = turn = (self._turn + 1) % len(self._seen)
        before, self._seen[turn] = self._seen[turn], _look(self._landmarks[turn], picture)
        changed = before != self._seen[turn] and self._seen[turn - 1] == self._seen[turn]
        return self.inspect(picture) if changed else self._verdict()

    def inspect(self, picture: Picture) -> Fault | None:
        self._seen = [_look(landmark, picture) for landmark in self._landmarks]
        return self._verdict() if self.able else None

    def _verdict(self) -> Fault | None:
        count = Counter(self._seen)
        found = len(self._seen) - count[_Seen.LOST]
        if found < len(self._seen) / 4 or count[_Seen.MOVED] > found / 2:
            return Fault.SHIFTED
        return Fault.BLURRED if count[_Seen.BLURRED] > found * 0.7 else None


def _grey(picture: Picture) -> Picture:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def _landmarks(picture: Picture) -> list[_Landmark]:
    """Places with edges both ways, which a shift in any direction will move."""
    grey, margin = _grey(picture), SIDE // 2 + SEARCH + 2
    half = cv2.GaussianBlur(cv2.resize(grey, None, fx=0.5, fy=0.5), (0, 0), 1)
    corners = cv2.cornerMinEigenVal(half, SIDE // 2 - 4) * 255**2 / 4
    height, width = corners.shape
    columns, rows = (
        np.linspace(margin / 2, n - margin / 2, k + 1).astype(int)
        for n, k in zip((width, height), GRID, strict=True)
    )
    found = []
    for row, column in np.ndindex(GRID[::-1]) if min(grey.shape) > 4 * margin else ():
        cell = corners[rows[row] : rows[row + 1], columns[column] : columns[column + 1]]
        _, strength, _, (x, y) = cv2.minMaxLoc(cell)
        if strength > LEAST_CORNER / 4:
            left, top = 2 * (columns[column] + x) - SIDE // 2, 2 * (rows[row] + y) - SIDE // 2
            box = Box(left, top, left + SIDE, top + SIDE)
            found.append(_Landmark(box, box.of(grey).copy(), sharpness(box.of(grey))))
    return found


def _look(landmark: _Landmark, picture: Picture) -> _Seen:
    around = _grey(landmark.box.grown(SEARCH, picture).of(picture))
    scores = cv2.matchTemplate(around, landmark.look, cv2.TM_CCOEFF_NORMED)
    _, score, _, (x, y) = cv2.minMaxLoc(scores)
    if score < 0.6:
        return _Seen.LOST
    if sharpness(around[y : y + SIDE, x : x + SIDE]) < BLURRED_BELOW * landmark.sharpness:
        return _Seen.BLURRED
    return _Seen.MOVED if np.hypot(x - SEARCH, y - SEARCH) > SHIFTED_BY else _Seen.SOUND


def sharpness(grey: Picture) -> float:
    """Fine detail over coarse, which neither the light nor a little noise changes."""
    values = grey.astype(np.float32)
    fine, middle, coarse = (cv2.GaussianBlur(values, (0, 0), sigma) for sigma in (0.8, 1.6, 3.2))
    return cv2.norm(fine, middle) / (cv2.norm(middle, coarse) + 1e-3)
