"""The two small networks, and the form of their inputs and outputs, which training shares.

The finder marks the top faces in a picture and gives their size. The reader looks at one crop,
scaled so that the die fills half of it.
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
FINDER_EDGE = 28.0  # the finder knows dice from about 0.65 to 1.6 times this many pixels
CROP = 40
CROP_EDGE = 20.0
NOT_A_DIE, COVERED = 0, 7  # the reader's classes 1 to 6 are the faces
CLASSES = 8
TILT, OFFSET, SIZE, TILT_ERROR = slice(8, 10), slice(10, 12), 12, 13  # its other outputs
USUAL_TILT_ERROR = math.exp(-3)  # which the last is the log of a ratio to


@dataclass(frozen=True)
class Spot:
    """Where a top face is, and its edge, in pixels."""

    x: float
    y: float
    edge: float

    def apart(self, other: "Spot") -> float:
        """The distance between two spots, in edges of the larger."""
        return math.hypot(self.x - other.x, self.y - other.y) / max(self.edge, other.edge)


def crop(picture: Picture, spot: Spot, axes: NDArray[Any]) -> Picture:
    """The reader's view of a spot. `axes` turns or mirrors it: crop directions to picture's."""
    fine = max(1, round(spot.edge / CROP_EDGE))  # sample finely, then average, or pips alias
    side = CROP * fine
    linear = axes * spot.edge / (CROP_EDGE * fine)
    shift = np.array([spot.x, spot.y]) - linear @ np.full(2, (side - 1) / 2)
    warped = cv2.warpAffine(
        picture,
        np.column_stack([linear, shift]),
        (side, side),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cv2.resize(warped, (CROP, CROP), interpolation=cv2.INTER_AREA)


def look_axes(angle: float, mirrored: bool) -> NDArray[Any]:
    cos, sin = np.cos(angle), np.sin(angle)
    across = -1 if mirrored else 1
    return np.array([[across * cos, -sin], [across * sin, cos]])


def finder_input(pictures: Picture) -> NDArray[np.float32]:
    values = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32)
    return np.asarray(values / 64 - 1.5, np.float32)


def reader_input(crops: Picture) -> NDArray[np.float32]:
    """Each crop at the same brightness and contrast."""
    values = np.ascontiguousarray(crops.transpose(0, 3, 1, 2), np.float32)
    values -= values.mean((1, 2, 3), keepdims=True)
    values /= values.std((1, 2, 3), keepdims=True) + 4
    return values


class Net:
    """One of the shipped networks. Use each from one thread only."""

    def __init__(self, name: str) -> None:
        model = (files("tablectl.vision") / "models" / f"{name}.onnx").read_bytes()
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))

    def __call__(self, batch: NDArray[np.float32]) -> NDArray[np.float32]:
        self._net.setInput(batch)
        return np.array(self._net.forward(), np.float32)
