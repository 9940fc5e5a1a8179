"""Finds what may be dice, at any size, by running the finder over a picture pyramid."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from tablectl.vision import nets
from tablectl.vision.nets import Picture, Spot

PYRAMID_STEP = 0.62
MOST_PIXELS = 2_500_000  # a larger picture is searched from a smaller copy down
FAINTEST = 0.2


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def grown(self, margin: int, picture: Picture) -> "Box":
        height, width = picture.shape[:2]
        left, top = max(0, self.left - margin), max(0, self.top - margin)
        return Box(left, top, min(width, self.right + margin), min(height, self.bottom + margin))


class Candidate(NamedTuple):
    spot: Spot
    strength: float


class Finder:
    def __init__(self) -> None:
        self._net = nets.Net("finder")

    def search(self, picture: Picture, box: Box) -> Iterator[Candidate]:
        part = picture[box.top : box.bottom, box.left : box.right]
        height, width = part.shape[:2]
        scale = min(1.0, (MOST_PIXELS / (height * width)) ** 0.5)
        while min(height, width) * scale >= nets.FINDER_EDGE:
            level = cv2.resize(part, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            for x, y, edge, strength in self._peaks(level):
                x, y = (x + 0.5) / scale - 0.5 + box.left, (y + 0.5) / scale - 0.5 + box.top
                yield Candidate(Spot(x, y, edge / scale), strength)
            scale *= PYRAMID_STEP

    def _peaks(self, level: Picture) -> Iterator[tuple[float, float, float, float]]:
        logits, across, down, size = self._net(nets.finder_input(level[None]))[0]
        heat = 1 / (1 + np.exp(-np.maximum(logits, -30)))
        peaks = (heat > FAINTEST) & (logits >= cv2.dilate(logits, np.ones((3, 3), np.uint8)))
        for row, column in zip(*np.nonzero(peaks), strict=True):
            yield (
                float(column + 0.5 + across[row, column]) * nets.STRIDE - 0.5,
                float(row + 0.5 + down[row, column]) * nets.STRIDE - 0.5,
                float(np.exp(size[row, column])) * nets.FINDER_EDGE,
                float(heat[row, column]),
            )
