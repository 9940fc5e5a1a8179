"""What differs between a picture and an earlier one of the same view, whatever the light."""

import cv2
import numpy as np

from tablectl.vision.box import Box
from tablectl.vision.nets import Picture, Spot

CHANGED = 20  # of 255, in any colour
SAME_PATTERN = 0.8  # correlation
WATCHED_WIDTH = 480  # about; a die is then 6 to 15 pixels
WATCHED_EDGE = 7
NEAR, JOIN = np.ones((3, 3), np.uint8), np.ones((5, 5), np.uint8)


def shrink_for(picture: Picture, edge: float | None) -> int:
    """By how much a view can be shrunk and still show its dice."""
    return max(1, round(edge / WATCHED_EDGE if edge else max(picture.shape) / WATCHED_WIDTH))


def shrunk(picture: Picture, shrink: int) -> Picture:
    height, width = (max(1, side // shrink) for side in picture.shape[:2])
    # Averaging every pixel would cost ten times as much as sampling and then blurring.
    small = cv2.resize(picture[: height * shrink, : width * shrink], (width, height))
    return cv2.GaussianBlur(small, (3, 3), 0)


def in_the_light_of(reference: Picture, picture: Picture) -> Picture:
    """The picture with each colour scaled to match the reference overall."""
    ratios = (reference[::16, ::16] + np.float32(4)) / (picture[::16, ::16] + np.float32(4))
    gains = np.sort(ratios.reshape(-1, 3), 0)[ratios.size // 6]
    return picture if np.abs(gains - 1).max() < 0.015 else cv2.transform(picture, np.diag(gains))


class Expected:
    """What a picture may become, through noise and half a pixel's tremor, and not have changed."""

    def __init__(self, picture: Picture, threshold: int = CHANGED) -> None:
        self._least = cv2.addWeighted(picture, 0.5, cv2.erode(picture, NEAR), 0.5, -threshold)
        self._most = cv2.addWeighted(picture, 0.5, cv2.dilate(picture, NEAR), 0.5, threshold)

    def changed(self, picture: Picture) -> Picture:
        """A mask."""
        outside = cv2.bitwise_or(
            cv2.subtract(picture, self._most), cv2.subtract(self._least, picture)
        )
        grey = cv2.cvtColor(
            cv2.threshold(outside, 0, 255, cv2.THRESH_BINARY)[1], cv2.COLOR_BGR2GRAY
        )
        return cv2.threshold(grey, 0, 255, cv2.THRESH_BINARY)[1]


def outlines(mask: Picture) -> list[Picture]:
    """Of the separate shapes in a mask. Shapes that nearly touch are one."""
    return list(
        cv2.findContours(cv2.dilate(mask, JOIN), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    )


def box_of(outline: Picture) -> Box:
    left, top, width, height = cv2.boundingRect(outline)
    return Box(left, top, left + width, top + height)


class EmptyTable:
    def __init__(self, empty: Picture, edge: float | None) -> None:
        self._shrink = min(4, shrink_for(empty, edge))
        self._small = shrunk(empty, self._shrink)
        self._expected = Expected(self._small, CHANGED - 6)  # one picture has no flicker to bear

    def changed_boxes(self, picture: Picture) -> list[Box]:
        small = in_the_light_of(self._small, shrunk(picture, self._shrink))
        return [box_of(one).scaled(self._shrink) for one in outlines(self._expected.changed(small))]


def was_there(spot: Spot, picture: Picture, earlier: Picture) -> bool:
    """Whether a die is only print, or was lying there already.

    A chip may hide part of a printed die, so one unchanged half of it is enough.
    """
    half, slack = max(4, round(spot.edge * 0.45)), max(2, round(spot.edge / 8))
    now, then = (
        cv2.GaussianBlur(cv2.getRectSubPix(p, (side, side), (spot.x, spot.y)), (0, 0), half / 15)
        for p, side in ((picture, 2 * half), (earlier, 2 * (half + slack)))
    )
    wide = half + 2 * slack
    parts = zip(
        (now[:half], now[half:], now[:, :half], now[:, half:]),
        (then[:wide], then[half:], then[:, :wide], then[:, half:]),
        strict=True,
    )
    return any(_alike(*pair) for pair in parts)


def _alike(now: Picture, around: Picture) -> bool:
    """The same pattern in the same colours, allowing for shadow and a slight shift."""
    _, score, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(around, now, cv2.TM_CCOEFF_NORMED))
    then = around[y : y + now.shape[0], x : x + now.shape[1]]
    ratios = np.add(cv2.mean(now)[:3], 8) / np.add(cv2.mean(then)[:3], 8)
    same_colour = ratios.max() < 1.25 * ratios.min() and 0.5 < ratios.mean() < 1.5
    return bool(score > SAME_PATTERN and same_colour)
