"""What differs between a picture and an earlier one of the same view, whatever the light."""

import cv2
import numpy as np

from tablectl.vision.pictures.box import Box
from tablectl.vision.pictures.picture import Picture, Spot
from tablectl.vision.watching.difference import NEIGHBOURS, outlines
from tablectl.vision.watching.light import in_the_light_of

CHANGED = 20  # It is out of 255, in any colour.
TREMOR = 4  # The view may shake by this many pixels between two frames.
SAME_PATTERN = 0.8  # It is a correlation.
WATCHED_EDGE = 6.5  # A die is shrunk to about this many pixels.
JOIN = np.ones((5, 5), np.uint8)


def shrink_for(picture: Picture, edge: float | None) -> int:
    """Says how far a view can be shrunk and still show its dice. An even step samples better."""
    if edge:
        return 2 * max(1, round(edge / WATCHED_EDGE / 2))
    length = max(picture.shape)
    if length < 1100:
        return 2
    return 4 if length < 2600 else 8


def shrunk(picture: Picture, shrink: int) -> Picture:
    height, width = (max(1, side // shrink) for side in picture.shape[:2])
    # Averaging every pixel would cost ten times as much as sampling and then blurring.
    return soft(cv2.resize(picture[: height * shrink, : width * shrink], (width, height)))


def soft(small: Picture) -> Picture:
    return cv2.GaussianBlur(small, (3, 3), 0)


class ExpectedPicture:
    """What a picture may become, through noise and so many pixels' tremor, and not have changed."""

    def __init__(self, picture: Picture, threshold: int = CHANGED, tremor: float = 0.5) -> None:
        least = cv2.erode(picture, NEIGHBOURS)
        most = cv2.dilate(picture, NEIGHBOURS)
        between = cv2.addWeighted(least, 0.5, most, 0.5, 0)
        self._middle = cv2.addWeighted(picture, 1 - tremor, between, tremor, 0)
        self._tolerance = cv2.addWeighted(most, tremor / 2, least, -tremor / 2, threshold - 2)

    def changed(self, picture: Picture) -> Picture:
        """A mask. Going through grey is quick, and asks a little more of each colour."""
        beyond = cv2.subtract(cv2.absdiff(picture, self._middle), self._tolerance)
        return cv2.threshold(cv2.cvtColor(beyond, cv2.COLOR_BGR2GRAY), 0, 255, cv2.THRESH_BINARY)[1]


class EmptyTable:
    def __init__(self, empty: Picture, edge: float | None) -> None:
        self._shrink = min(4, shrink_for(empty, edge))
        self._small = shrunk(empty, self._shrink)
        self._expected = ExpectedPicture(self._small, CHANGED - 6)  # A still has no flicker.

    def changed_boxes(self, picture: Picture) -> list[Box]:
        small = in_the_light_of(self._small, shrunk(picture, self._shrink))
        # Shapes that nearly touch are one.
        joined = cv2.dilate(self._expected.changed(small), JOIN)
        return [Box.around(outline).scaled(self._shrink) for outline in outlines(joined)]


def was_there(spot: Spot, picture: Picture, earlier: Picture) -> bool:
    """Whether a die is only print, or was lying there already.

    A chip may hide part of a printed die, so one unchanged half of it is enough.
    """
    half = max(4, round(spot.edge * 0.45))
    slack = max(2, round(spot.edge / 8))
    now = _softened_patch(picture, spot, 2 * half, half / 15)
    then = _softened_patch(earlier, spot, 2 * (half + slack), half / 15)
    wide = half + 2 * slack
    parts = zip(
        (now[:half], now[half:], now[:, :half], now[:, half:]),
        (then[:wide], then[half:], then[:, :wide], then[:, half:]),
        strict=True,
    )
    return any(_alike(*pair) for pair in parts)


def lies_as_in(spot: Spot, picture: Picture, earlier: Picture) -> bool:
    """Whether a die has neither moved nor turned, apart from the camera's tremor."""
    side = round(1.2 * spot.edge)
    slack = max(TREMOR, round(spot.edge / 12))
    now = _softened_patch(picture, spot, side, spot.edge / 30)
    then = _softened_patch(earlier, spot, side + 2 * slack, spot.edge / 30)
    return bool(cv2.matchTemplate(then, now, cv2.TM_CCOEFF_NORMED).max() > SAME_PATTERN)


def _softened_patch(picture: Picture, spot: Spot, side: int, blur: float) -> Picture:
    patch = cv2.getRectSubPix(picture, (side, side), (spot.x, spot.y))
    return cv2.GaussianBlur(patch, (0, 0), blur)


def _alike(now: Picture, around: Picture) -> bool:
    """The same pattern in the same colours, allowing for shadow and a slight shift."""
    slack = (len(around) - len(now)) // 2
    then = around[slack:-slack, slack:-slack]
    ratios = [(a + 8) / (b + 8) for a, b in zip(cv2.mean(now)[:3], cv2.mean(then), strict=False)]
    if max(ratios) > 1.25 * min(ratios) or not 1.5 < sum(ratios) < 4.5:
        return False
    return bool(cv2.matchTemplate(around, now, cv2.TM_CCOEFF_NORMED).max() > SAME_PATTERN)
