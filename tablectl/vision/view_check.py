"""Notices a view that is dark, washed out, blurred or shifted, by landmarks in the layout."""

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
INNER = slice(SEARCH, -SEARCH)
GLANCE_S = 0.18
ALIKE = 0.65  # correlation
SHIFTED_BY = 4
LEAST_CORNER = 30.0  # squared grey levels a pixel, in a landmark's weaker direction
BLUR = 2.8  # pixels: a landmark that looks more like this than as it was is blurred


class Fault(Enum):
    DARK = "the view is dark; is the lens covered, or the light off?"
    WASHED_OUT = "the view is washed out; shorten the exposure"
    BLURRED = "the view is blurred; clean or focus the lens"
    SHIFTED = "the view has shifted or is blocked; put the camera back, or calibrate again"


class _Landmark(NamedTuple):
    box: Box
    look: Picture
    blurred: Picture


class _Seen(Enum):
    SOUND, BLURRED, MOVED, LOST = range(4)


def light_fault(picture: Picture) -> Fault | None:
    level = max(cv2.mean(cv2.resize(picture, (24, 14), interpolation=cv2.INTER_NEAREST)))
    return Fault.DARK if level < DARKEST else Fault.WASHED_OUT if level > BRIGHTEST else None


class ViewCheck:
    """Hands and chips hide some landmarks, so a fault needs most of them."""

    def __init__(self, reference: Picture) -> None:
        self._landmarks = _landmarks(reference)
        self._seen = [_Seen.SOUND] * len(self._landmarks)
        self._turn, self._changes, self._due = 0, 0, 0.0
        self._fault: Fault | None = None

    @property
    def able(self) -> bool:
        """False on a cloth too plain to tell."""
        return len(self._landmarks) >= LEAST_LANDMARKS

    def glance(self, at: float, picture: Picture) -> Fault | None:
        """Checks one landmark at a time, and all of them once several in a row have changed."""
        if not self.able or at < self._due:
            return self._fault
        self._due = at + GLANCE_S
        self._turn = turn = (self._turn + 1) % len(self._seen)
        before, self._seen[turn] = self._seen[turn], _look(self._landmarks[turn], picture)
        self._changes = 0 if before == self._seen[turn] else self._changes + 1
        if self._changes >= 3:
            return self.inspect(picture)
        self._fault = self._verdict()
        return self._fault

    def inspect(self, picture: Picture) -> Fault | None:
        self._seen = [_look(landmark, picture) for landmark in self._landmarks]
        self._changes, self._fault = 0, self._verdict() if self.able else None
        return self._fault

    def _verdict(self) -> Fault | None:
        count = self._seen.count
        found = len(self._seen) - count(_Seen.LOST)
        if found < len(self._seen) / 4 or count(_Seen.MOVED) > found / 2:
            return Fault.SHIFTED
        return Fault.BLURRED if count(_Seen.BLURRED) > found * 0.7 else None


def _grey(picture: Picture) -> Picture:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def _landmarks(picture: Picture) -> list[_Landmark]:
    """Places with edges both ways, which a shift in any direction will move."""
    grey, margin = _grey(picture), SIDE // 2 + SEARCH + 2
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
            left, top = 2 * (columns[column] + x) - SIDE // 2, 2 * (rows[row] + y) - SIDE // 2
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
    return _Seen.MOVED if np.hypot(x - SEARCH, y - SEARCH) > SHIFTED_BY else _Seen.SOUND
