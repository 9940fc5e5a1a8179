"""Watches the cloth at low resolution, and tells small things in flight from hands and sticks."""

from dataclasses import dataclass

import cv2
import numpy as np

from tablectl.vision.changes import differs, in_the_light_of
from tablectl.vision.finder import Box
from tablectl.vision.nets import Picture, Spot

WIDTH = 480  # about; a die is then 6 to 15 pixels
LIMB = 0.2  # of the view's long side: anything longer is a hand or a stick
LIMB_AT_EDGE = 0.09  # and so is anything this long that reaches in from outside
MOVED = 14  # of 255, from one frame to the next
LEAST_PIXELS = 4
WAKE_S = 0.1  # what stirs just behind a limb is only being uncovered
THINGS_STAY_S = 1.5  # what lies still this long becomes part of the cloth
LIMBS_STAY_S = 8.0
NEVER = -np.inf
JOIN, REACH = np.ones((5, 5), np.uint8), np.ones((9, 9), np.uint8)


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
        self._stirred = np.full(size, at)
        self._flown, self._touched, self._overhung = (np.full(size, NEVER) for _ in range(3))
        self._solid: Picture = np.zeros(size, np.uint8)

    def _small(self, frame: Picture) -> Picture:
        height, width = (side // self._shrink for side in frame.shape[:2])
        whole = frame[: height * self._shrink, : width * self._shrink]
        return cv2.resize(whole, (width, height), interpolation=cv2.INTER_AREA)

    def glance(self, at: float, frame: Picture, *, learn: bool) -> Glance:
        """With `learn` off, dice that have just landed do not become part of the cloth."""
        cloth = cv2.convertScaleAbs(self._cloth)
        small = in_the_light_of(cloth, self._small(frame))
        moved, changed = differs(small, self._previous, MOVED) > 0, differs(small, cloth)
        self._previous, self._stirred[moved] = small, at
        if not changed.any():
            self._solid = changed
            cv2.accumulateWeighted(small, self._cloth, 0.03)
            return Glance(changed > 0, [])

        labels, big, _ = _shapes(changed)
        looming = big[labels]  # limbs, and their shadows
        self._solid = changed.copy()
        shaded = looming & (changed > 0)
        self._solid[shaded] = ~_only_light(small[shaded], cloth[shaded])
        solid_labels, limbs, stats = _shapes(self._solid)
        self._touched[limbs[solid_labels]] = at
        self._overhung[cv2.dilate(looming.view(np.uint8), REACH) > 0] = at

        stirring = np.bincount(labels[moved & (changed > 0)], minlength=len(big)) >= LEAST_PIXELS
        stirring[labels[self._overhung >= at - WAKE_S]] = False
        flying = stirring[labels]
        self._flown[flying] = at

        cv2.accumulateWeighted(small, self._cloth, 0.03, (labels == 0).view(np.uint8))
        if learn:
            self._absorb(at, small, labels, big)
        things = stats[1:][~limbs[1:] & (stats[1:, 4] > JOIN.size + LEAST_PIXELS)] * self._shrink
        return Glance(flying, [Box(x, y, x + w, y + h) for x, y, w, h, _ in things.tolist()])

    def _absorb(self, at: float, small: Picture, labels: Picture, big: Picture) -> None:
        settled = np.where(big, LIMBS_STAY_S, THINGS_STAY_S)[labels] < at - self._stirred
        settled &= labels > 0
        self._cloth[settled] = small[settled]

    def history(self, spot: Spot) -> tuple[float, float] | None:
        """When a die last flew, and when a limb last met it. None if it is part of the cloth."""
        x, y, reach = (round(v / self._shrink) for v in (spot.x, spot.y, 0.3 * spot.edge))
        face = np.s_[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1]
        if not self._solid[face].any():
            return None
        return float(self._flown[face].max()), float(self._touched[face].max())


def _shapes(mask: Picture) -> tuple[Picture, Picture, Picture]:
    """Labels for the mask's shapes, which of them are limbs, and their boxes and areas."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(mask, JOIN))
    left, top, width, height, _ = stats.T
    length = np.maximum(width, height) / max(mask.shape)
    at_edge = (
        (left == 0) | (top == 0) | (left + width == mask.shape[1]) | (top + height == mask.shape[0])
    )
    limbs = length > np.where(at_edge, LIMB_AT_EDGE, LIMB)
    limbs[0] = False
    return labels, limbs, stats


def _only_light(now: Picture, before: Picture) -> Picture:
    """Which pixels are the same colour as before, only in or out of a shadow."""
    lit, known = now.astype(np.float32), before.astype(np.float32)
    gain = (lit * known).sum(1) / ((known * known).sum(1) + 1)
    error = np.abs(lit - known * gain[:, None]).max(1, initial=0)
    shadow: Picture = (error < 8 + 0.12 * lit.max(1, initial=0)) & (gain > 0.3) & (gain < 2)
    return shadow
