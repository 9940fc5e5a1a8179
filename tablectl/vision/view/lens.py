"""A lens's distortion. Frames are never straightened whole: only the crop round each die is."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Lens:
    focal_length: float  # It is in pixels.
    centre: tuple[float, float]
    radial: tuple[float, float]  # These are OpenCV's k1 and k2.

    def __post_init__(self) -> None:
        if not self.focal_length > 0:
            raise ValueError("a focal length must be above 0")

    def straightened(self, points: NDArray[Any]) -> NDArray[Any]:
        """Where a perfect lens would have put these points."""
        focal = self.focal_length
        x, y = self.centre
        matrix = np.array([[focal, 0, x], [0, focal, y], [0, 0, 1]])
        seen = np.asarray(points, float).reshape(-1, 1, 2)
        bend = np.array([*self.radial, 0, 0])
        return cv2.undistortPoints(seen, matrix, bend, P=matrix).reshape(-1, 2)

    def squeeze(self, x: float, y: float) -> NDArray[Any]:
        """What the lens does to a small square there, but for its size."""
        here, *beside = self.straightened(np.array([(x, y), (x + 4, y), (x, y + 4)]))
        squeeze = np.linalg.inv(np.column_stack(beside) - here[:, None])
        return np.asarray(squeeze / np.sqrt(abs(np.linalg.det(squeeze))))
