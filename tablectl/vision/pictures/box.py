"""An upright rectangle of pixels."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from tablectl.vision.pictures.picture import Picture


class Box(NamedTuple):
    left: int
    top: int
    right: int  # It is just outside the box, as in a slice.
    bottom: int

    @classmethod
    def around(cls, outline: Picture) -> "Box":
        left, top, width, height = cv2.boundingRect(outline)
        return cls(left, top, left + width, top + height)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def length(self) -> int:
        return max(self.width, self.height)

    def of(self, picture: Picture) -> Picture:
        return picture[self.top : self.bottom, self.left : self.right]

    def mask(self, outline: Picture) -> Picture:
        """The inside of an outline, as far as this box goes."""
        mask = np.zeros((self.height, self.width), np.uint8)
        return cv2.drawContours(
            mask, [outline], 0, (255,), cv2.FILLED, offset=(-self.left, -self.top)
        )

    def grown(self, margin: int, picture: Picture) -> "Box":
        height, width = picture.shape[:2]
        left = max(0, self.left - margin)
        top = max(0, self.top - margin)
        return Box(left, top, min(width, self.right + margin), min(height, self.bottom + margin))

    def scaled(self, times: int) -> "Box":
        return Box(self.left * times, self.top * times, self.right * times, self.bottom * times)

    def at_edge(self, picture: Picture) -> bool:
        height, width = picture.shape[:2]
        return min(self.left, self.top, width - self.right, height - self.bottom) <= 0

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def gap(self, x: float, y: float) -> float:
        return math.hypot(
            max(self.left - x, 0, x - self.right), max(self.top - y, 0, y - self.bottom)
        )

    def meets(self, other: "Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom
