"""Finds what may be dice, at any size, by running the finder over a picture pyramid."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from tablectl.vision import nets
from tablectl.vision.box import Box
from tablectl.vision.nets import Picture, Spot

PYRAMID_STEP = 0.62
MOST_PIXELS = 2_500_000  # a larger picture is searched from a smaller copy down
QUICK_EDGE = 22  # dice of a known size are shrunk to this, which the finder still knows well
FAINTEST = 0.06


class Candidate(NamedTuple):
    spot: Spot
    strength: float


class Finder:
    def __init__(self) -> None:
        self._net = nets.Net("finder")

    def search(
        self, picture: Picture, box: Box, edge: float | None, *, enlarge: bool = False
    ) -> Iterator[Candidate]:
        """With a die's `edge` known, one level of the pyramid is enough."""
        box = box if edge else box.grown(16, picture)
        for scale in [QUICK_EDGE / edge] if edge else _pyramid(box, enlarge):
            if min(box.width, box.height) * scale < nets.STRIDE:
                continue
            if abs(scale - 1) < 0.05:
                scale, level = 1.0, box.of(picture)
            else:
                how = cv2.INTER_AREA if scale < 0.7 else cv2.INTER_LINEAR
                level = cv2.resize(box.of(picture), None, fx=scale, fy=scale, interpolation=how)
            for spot, strength in peaks(self._net(nets.finder_input(level[None]))[0], FAINTEST):
                x, y = ((v + 0.5) / scale - 0.5 for v in (spot.x, spot.y))
                yield Candidate(Spot(x + box.left, y + box.top, spot.edge / scale), strength)


def _pyramid(box: Box, enlarge: bool) -> Iterator[float]:
    scale = min(
        1 / PYRAMID_STEP if enlarge else 1.0, (MOST_PIXELS / (box.width * box.height)) ** 0.5
    )
    while min(box.width, box.height) * scale >= 1.2 * nets.FINDER_EDGE:
        yield scale
        scale *= PYRAMID_STEP


def peaks(said: NDArray[np.float32], faintest: float) -> Iterator[Candidate]:
    """The dice in the finder's answer for one picture."""
    logits, across, down, size = said
    if logits.max() < math.log(faintest):  # nearly always, where there is only a chip
        return
    heat = 1 / (1 + np.exp(-np.maximum(logits, -30)))
    tops = (heat > faintest) & (logits >= cv2.dilate(logits, np.ones((3, 3), np.uint8)))
    for row, column in zip(*np.nonzero(tops), strict=True):
        x = float(column + 0.5 + across[row, column]) * nets.STRIDE - 0.5
        y = float(row + 0.5 + down[row, column]) * nets.STRIDE - 0.5
        edge = float(np.exp(size[row, column])) * nets.FINDER_EDGE
        yield Candidate(Spot(x, y, edge), float(heat[row, column]))
