"""The two networks, and the form of their inputs and outputs, which training shares.

The finder marks the dice in a picture and gives their size. The reader looks at a crop round one.
"""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from tablectl.vision.pictures import picture as pictures
from tablectl.vision.pictures.picture import Floats, Picture, Spot

SHIPPED = Path(__file__).parents[1] / "models"

STRIDE = 8
FINDER_EDGE = 22.0  # The finder knows dice from half to twice this many pixels.
CROP = 48
EDGES_IN_A_CROP = 2.1
LEAST_CONTRAST = 4  # A crop with fewer grey levels is not stretched until its noise shows.
# Up to this tilt, the top is the face that shows most, so a crop may be any way up.
ANY_WAY_UP = math.sin(math.radians(42))

# These are the places of what the reader says. Its classes 1 to 6 are the faces.
NOT_A_DIE = 0
COVERED = 7
CLASSES = 8
TILT = slice(8, 10)
OFFSET = slice(10, 12)
SIZE = 12
TILT_ERROR = 13  # This is the log of a ratio to USUAL_TILT_ERROR.
COCKED = 14
YAW = slice(15, 17)  # These are the cosine and sine of four times the angle of the top's edges.
READER_OUTPUTS = 17
USUAL_TILT_ERROR = math.exp(-3)


@dataclass(frozen=True)
class ConfidenceLimits:
    """How sure the networks must be. Training sets these from its validation pictures."""

    faintest: float  # The finder gives nearly every die at least this chance.
    least_dieness: float  # Finder and reader together give nearly every die at least this.
    sure_face: float  # A face with this chance is seldom wrong.
    plain_face: float  # A face with this chance at the first look needs no other.
    tilt_scale: float  # The errors of tilt are this share of what the reader foresees.

    @classmethod
    def stored_in(cls, folder: Path = SHIPPED) -> "ConfidenceLimits":
        return cls(**json.loads((folder / "limits.json").read_text("utf-8")))


def crop(picture: Picture, spot: Spot, axes: Floats) -> Picture:
    """The reader's view of a spot."""
    return pictures.crop(picture, spot, axes, CROP, EDGES_IN_A_CROP)


def finder_input(batch: Picture) -> Floats:
    values = np.ascontiguousarray(batch.transpose(0, 3, 1, 2), np.float32)
    return np.asarray(values / 64 - 1.5, np.float32)


def reader_input(crops: Picture) -> Floats:
    """Each crop at the same brightness and contrast."""
    values = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), np.float32)
    for one in values:
        mean, deviation = cv2.meanStdDev(one.reshape(len(one), -1))
        one -= mean.item()
        one /= deviation.item() + LEAST_CONTRAST
    return values


class Net:
    """Use each from one thread only."""

    def __init__(self, path: Path) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(path, np.uint8))

    def __call__(self, batch: Floats) -> Floats:
        self._net.setInput(batch)
        return np.array(self._net.forward(), np.float32)
