"""The networks, and the form of their inputs and outputs, which training shares.

The finder marks the dice in a picture and gives their size. The readers look at a crop round one
die. The quick reader looks first. For a die that is seen from above, the overhead reader confirms
the face and measures the tilt. The careful reader, at ten times the cost, takes what is left.
"""

import math
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]  # BGR bytes

STRIDE = 8
FINDER_EDGE = 22.0  # The finder knows dice from half to twice this many pixels.
QUICK_CROP = 48
CAREFUL_CROP = 96
EDGES_IN_A_CROP = 2.4
OVERHEAD_CROP = 40  # This reader's crop is centred on the top face, and not on the whole die.
EDGES_IN_AN_OVERHEAD_CROP = 2.0
LEAST_CONTRAST = 4  # In grey levels. A crop with less is not stretched until its noise shows.

# What a reader says. Its classes 1 to 6 are the faces. The overhead reader stops at TILT_ERROR.
NOT_A_DIE = 0
COVERED = 7
CLASSES = 8
TILT = slice(8, 10)
OFFSET = slice(10, 12)
SIZE = 12
TILT_ERROR = 13  # The log of a ratio to USUAL_TILT_ERROR.
COCKED = 14
PRINTED = 15
READER_OUTPUTS = 16
USUAL_TILT_ERROR = math.exp(-3)


@dataclass(frozen=True)
class Spot:
    """Where the middle of a die is, and its edge, in pixels."""

    x: float
    y: float
    edge: float

    def apart(self, other: "Spot") -> float:
        """The distance between two spots, in edges of the larger."""
        return math.hypot(self.x - other.x, self.y - other.y) / max(self.edge, other.edge)


def crop(
    picture: Picture, spot: Spot, axes: NDArray[Any], side: int, edges: float = EDGES_IN_A_CROP
) -> Picture:
    """A reader's view of a spot. `axes` turns or mirrors it: crop directions to picture's."""
    span = spot.edge * edges
    # Sample finely and then average, or the pips alias.
    least = CAREFUL_CROP if side == QUICK_CROP else side
    fine = least * max(1, round(span / least))
    middle = (fine - 1) / 2
    (xx, xy), (yx, yy) = (axes * (span / fine)).tolist()
    rows = [[xx, xy, spot.x - (xx + xy) * middle], [yx, yy, spot.y - (yx + yy) * middle]]
    warped = cv2.warpAffine(
        picture,
        np.array(rows),
        (fine, fine),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cv2.resize(warped, (side, side), interpolation=cv2.INTER_AREA)


def look_axes(angle: float, mirrored: bool) -> NDArray[Any]:
    cos = np.cos(angle)
    sin = np.sin(angle)
    across = -1 if mirrored else 1
    return np.array([[across * cos, -sin], [across * sin, cos]])


def finder_input(pictures: Picture) -> NDArray[np.float32]:
    values = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32)
    return np.asarray(values / 64 - 1.5, np.float32)


def reader_input(crops: Picture) -> NDArray[np.float32]:
    """Each crop at the same brightness and contrast."""
    values = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), np.float32)
    for one in values:
        mean, deviation = cv2.meanStdDev(one.reshape(len(one), -1))
        one -= mean.item()
        one /= deviation.item() + LEAST_CONTRAST
    return values


class Net:
    """One of the shipped networks. Use each from one thread only."""

    def __init__(self, name: str) -> None:
        model = (files("tablectl.vision") / "models" / f"{name}.onnx").read_bytes()
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))

    def __call__(self, batch: NDArray[np.float32]) -> NDArray[np.float32]:
        self._net.setInput(batch)
        return np.array(self._net.forward(), np.float32)
