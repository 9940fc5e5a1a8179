"""Watches the cloth at low resolution, and tells small things in flight from hands and sticks."""

from dataclasses import dataclass
from enum import Enum, auto

import cv2
import numpy as np

from tablectl.vision.changes import CHANGED, differs, in_the_light_of
from tablectl.vision.finder import Box
from tablectl.vision.nets import Picture, Spot

WIDTH = 480  # about; a die is then 6 to 15 pixels
LIMB = 0.2  # of the view's long side: anything longer is a hand or a stick
LIMB_AT_EDGE = 0.09  # and so is anything this long that reaches in from outside
BROAD = 0.06  # longer than any die
TRAIL = 1.6  # a die that flew swept at least this many times its own area
MOVED = 14  # of 255, from one frame to the next
LEAST_PIXELS = 4
WAKE_S = 0.1  # what stirs just behind a limb is only being uncovered
THINGS_STAY_S = 1.5  # what lies still this long becomes part of the cloth
LIMBS_STAY_S = 8.0
NEVER = -np.inf
JOIN, REACH = np.ones((5, 5), np.uint8), np.ones((9, 9), np.uint8)


class Arrival(Enum):
    FLEW = auto()
    HANDLED = auto()  # a hand or stick was the last to meet it
    STIRRED = auto()  # it moved by itself, but not far enough to prove a throw


@dataclass(frozen=True)
class Glance:
    flying: Picture  # a mask of the small things that are moving freely
    things: list[Box]  # the small things that are not part of the cloth, in the frame's pixels


class MotionWatcher:
    def __init__(self, at: float, frame: Picture) -> None:
        self._shrink = max(1, round(max(frame.shape) / WIDTH))
        self._previous = self._small(frame)
        self._cloth = self._previous.astype(np.float32)
        size = self._previous.shape[:2]
        self._unsettled = np.full(size, at)
        self._flown, self._touched, self._overhung = (np.full(size, NEVER) for _ in range(3))
        self._shapes: _Shapes | None = None

    def _small(self, frame: Picture) -> Picture:
        height, width = (side // self._shrink for side in frame.shape[:2])
        whole = frame[: height * self._shrink, : width * self._shrink]
        small = cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA)
        return cv2.GaussianBlur(small, (3, 3), 0)  # or thin lines flicker at the least tremor

    def glance(self, at: float, frame: Picture, *, learn: bool) -> Glance:
        """With `learn` off, dice that have just landed do not become part of the cloth."""
        cloth = cv2.convertScaleAbs(self._cloth)
        small = in_the_light_of(cloth, self._small(frame))
        moved = _beyond_tremor(small, self._previous, MOVED) > 0
        changed = _beyond_tremor(small, cloth, CHANGED)
        self._previous = small
        self._unsettled[moved | (changed == 0)] = at
        if not changed.any():
            self._shapes = None
            cv2.accumulateWeighted(small, self._cloth, 0.03)
            return Glance(changed > 0, [])

        # Shadows are dropped only from broad shapes: a grey die on grey cloth looks like one.
        broad = _Shapes(changed)
        shaded = (broad.length > BROAD)[broad.labels] & (changed > 0)
        solid = changed.copy()
        solid[shaded] = ~_only_light(small[shaded], cloth[shaded])
        shapes = self._shapes = _Shapes(solid)
        limbs = shapes.limbs[shapes.labels]
        self._touched[limbs] = at
        self._overhung[cv2.dilate(limbs.view(np.uint8), REACH) > 0] = at

        stirred = np.bincount(shapes.labels[moved & (solid > 0)], minlength=len(shapes.limbs))
        free = (stirred >= LEAST_PIXELS) & ~shapes.at_edge  # a fingertip starts out small
        free[shapes.labels[self._overhung >= at - WAKE_S]] = False
        flying = free[shapes.labels]
        self._flown[flying] = at

        cv2.accumulateWeighted(small, self._cloth, 0.03, (broad.labels == 0).view(np.uint8))
        if learn:
            stay = np.where(broad.limbs, LIMBS_STAY_S, THINGS_STAY_S)[broad.labels]
            settled = (at - self._unsettled > stay) & (broad.labels > 0)
            self._cloth[settled] = small[settled]
        things = ~shapes.limbs & (shapes.areas > JOIN.size + LEAST_PIXELS)
        boxes = (shapes.boxes[1:][things[1:]] * self._shrink).tolist()
        return Glance(flying, [Box(x, y, x + w, y + h) for x, y, w, h in boxes])

    def arrival(self, spot: Spot, since: float) -> Arrival | None:
        """How a die came to be there, in the time since then. None if it did not come."""
        x, y, reach = (round(v / self._shrink) for v in (spot.x, spot.y, 0.3 * spot.edge))
        face = np.s_[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1]
        if self._shapes is None or not (shape := self._shapes.labels[face].max(initial=0)):
            return None
        flown, touched = self._flown[face].max(), self._touched[face].max()
        if touched >= max(flown, since):
            return Arrival.HANDLED
        if flown < since:
            return None
        # A passing shadow stirs a die too, but leaves no trail.
        _, trails = cv2.connectedComponents((self._flown >= since).view(np.uint8))
        trail = np.count_nonzero(trails == trails[face].max())
        return Arrival.FLEW if trail >= TRAIL * self._shapes.areas[shape] else Arrival.STIRRED


class _Shapes:
    """The separate shapes in a mask. Arrays but `labels` have an entry a shape; 0 is the rest."""

    def __init__(self, mask: Picture) -> None:
        _, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(mask, JOIN))
        self.labels: Picture = labels
        stats[0] = 0
        self.boxes, self.areas = stats[:, :4], stats[:, 4]
        corners, sizes = stats[:, :2], stats[:, 2:4]
        self.length = sizes.max(1) / max(mask.shape)
        self.at_edge = ((corners == 0) | (corners + sizes == mask.shape[::-1])).any(1)
        self.limbs = self.length > np.where(self.at_edge, LIMB_AT_EDGE, LIMB)


def _beyond_tremor(now: Picture, before: Picture, threshold: int) -> Picture:
    """Differences that half a pixel's tremor of the camera does not explain."""
    near = np.ones((3, 3), np.uint8)
    least = cv2.addWeighted(before, 0.5, cv2.erode(before, near), 0.5, 0)
    most = cv2.addWeighted(before, 0.5, cv2.dilate(before, near), 0.5, 0)
    return differs(now, cv2.min(cv2.max(now, least), most), threshold)


def _only_light(now: Picture, before: Picture) -> Picture:
    """Which pixels are the same colour as before, only in or out of a shadow."""
    lit, known = now.astype(np.float32), before.astype(np.float32)
    gain = (lit * known).sum(1) / ((known * known).sum(1) + 1)
    error = np.abs(lit - known * gain[:, None]).max(1, initial=0)
    shadow: Picture = (error < 8 + 0.12 * lit.max(1, initial=0)) & (gain > 0.3) & (gain < 2)
    return shadow
