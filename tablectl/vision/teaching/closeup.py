"""The part of a picture round a die's top face, as it would look from straight above."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from tablectl.vision.pictures.picture import Floats, Picture, Spot, crop, turned_axes
from tablectl.vision.reading.dice import Die, Reader
from tablectl.vision.teaching.lesson import PATTERN_SIDE, PIXELS_TO_AN_EDGE
from tablectl.vision.view.geometry import Geometry
from tablectl.vision.view.lens import Lens
from tablectl.vision.view.plane import Plane, Size

CLOSEUP_SIDE = 2 * PIXELS_TO_AN_EDGE
SOFTNESS = 0.55  # A blur of this many pixels takes out the grain, which is never the same twice.
STEEPEST = 0.85  # It is the sine of an angle.


@dataclass(frozen=True)
class FlatDieModel:
    """How a die that lies flat looks in each part of the picture."""

    edge: float
    plane: Plane
    size: Size
    lens: Lens | None

    def squeeze(self, x: float, y: float) -> Floats:
        return self.lens.squeeze(x, y) if self.lens else np.eye(2)

    def way_up(self, x: float, y: float) -> float:
        return Geometry.of(self.plane, self.size).way_up(x, y)

    def read(self, reader: Reader, picture: Picture, spot: Spot) -> Die:
        return reader.read(picture, spot, self.squeeze(spot.x, spot.y), self.way_up(spot.x, spot.y))

    def rise(self, x: float, y: float) -> Floats:
        """The step in pixels from the middle of a die to the middle of its top."""
        return np.asarray(self.squeeze(x, y) @ self.plane.tilt_at(x, y, self.size) * self.edge / 2)

    def top_of(self, spot: Spot) -> Floats:
        return np.asarray((spot.x, spot.y) + self.rise(spot.x, spot.y))

    def under(self, top: Floats) -> Spot:
        """The die that has its top here."""
        x, y = (top - self.rise(*top)).tolist()
        return Spot(x, y, self.edge)

    def foreshortening(self, x: float, y: float) -> Floats:
        """The matrix that a top face is seen through, apart from its size and its turn."""
        tilt = self.plane.tilt_at(x, y, self.size)
        tilt = tilt * STEEPEST / max(STEEPEST, math.hypot(*tilt))
        cosine = math.sqrt(1 - tilt @ tilt)
        return np.asarray(self.squeeze(x, y) @ (np.eye(2) - np.outer(tilt, tilt) / (1 + cosine)))


class Closeup:
    """A pose is a 2 by 3 matrix. It takes a face's points to a close-up's, both from the middle."""

    def __init__(self, picture: Picture, top: Floats, view: FlatDieModel) -> None:
        x, y = top.tolist()
        axes = view.foreshortening(x, y)
        edges = CLOSEUP_SIDE / PIXELS_TO_AN_EDGE
        cropped = crop(picture, Spot(x, y, view.edge), axes, CLOSEUP_SIDE, edges)
        self.pixels = cv2.GaussianBlur(cropped.astype(np.float32), (0, 0), SOFTNESS)
        self.top = top
        self._axes = axes * view.edge / PIXELS_TO_AN_EDGE

    def face(self, pose: Floats) -> Floats:
        """The face that lies in this pose, set straight as a pattern is."""
        return posed(self.pixels, pose, PATTERN_SIDE)

    def in_the_picture(self, pose: Floats) -> Floats:
        """The matrix that takes the points of a face in this pose to the picture's pixels."""
        placed = self._axes @ pose
        placed[:, 2] += self.top
        return np.asarray(placed)


def pose_of(angle: float = 0, across: float = 0, down: float = 0) -> Floats:
    return np.column_stack([turned_axes(angle), (across, down)])


def posed(pixels: Floats, pose: Floats, side: int) -> Floats:
    matrix = pose.copy()
    matrix[:, 2] += (len(pixels) - 1) / 2 - pose[:, :2].sum(1) * (side - 1) / 2
    how = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(pixels, matrix, (side, side), flags=how, borderMode=cv2.BORDER_REPLICATE)


def distances(side: int) -> Floats:
    """How far each pixel of a square is from its middle."""
    steps = np.arange(side) - (side - 1) / 2
    return np.asarray(np.hypot(steps, steps[:, None]))
