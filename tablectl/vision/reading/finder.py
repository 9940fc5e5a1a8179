"""Finds what may be dice, at any size, by running the finder over a picture pyramid."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from tablectl.vision.pictures.box import Box
from tablectl.vision.pictures.picture import Picture, Spot
from tablectl.vision.reading import nets
from tablectl.vision.reading.dice import Candidate

PYRAMID_STEP = 0.55
MOST_PIXELS = 2_500_000  # A larger picture is searched from a smaller copy down.
QUICK_EDGE = 20  # Dice of a known size are shrunk to this, which the finder still knows well.
MARGIN = 10  # Pixels of a level, so that a die at the side of a box is seen with its ground.
MOST_CANDIDATES = 200
STRONG = 0.9
FILLS = 0.4  # A die's edge, as a share of the length of a box.


class NetFinder:
    def __init__(self, folder: Path = nets.SHIPPED, faintest: float | None = None) -> None:
        self._faintest = faintest or nets.ConfidenceLimits.stored_in(folder).faintest
        self._net = nets.Net(folder / "finder.onnx")

    def search(self, picture: Picture, box: Box, edge: float | None) -> Iterator[Candidate]:
        """With a die's `edge` known, one level of the pyramid is enough."""
        is_filled = False
        for scale in [min(1.0, QUICK_EDGE / edge)] if edge else _pyramid(box):
            # The coarser levels are for larger dice, and a box that one die fills holds none.
            if is_filled:
                break
            part = box.grown(round(MARGIN / scale), picture)
            if min(part.width, part.height) * scale < nets.STRIDE:
                continue
            said = self._net(nets.finder_input(_shrunk(part.of(picture), scale)[None]))
            for spot, strength in _candidates(said[0], self._faintest):
                x = (spot.x + 0.5) / scale - 0.5 + part.left
                y = (spot.y + 0.5) / scale - 0.5 + part.top
                # The margin is only for the finder to see by. What lies in it is not new.
                size = spot.edge / scale
                if box.gap(x, y) < size / 4 and size < 1.2 * box.length:
                    is_filled |= strength > STRONG and size > FILLS * box.length
                    yield Candidate(Spot(x, y, size), strength)


def distinct(candidates: Iterable[Candidate]) -> list[Candidate]:
    """Several cells and levels see each die. This keeps the strongest sight, strongest first."""
    kept: list[Candidate] = []
    for one in sorted(candidates, key=lambda candidate: -candidate.strength):
        if not any(_repeats(one.spot, other.spot) for other in kept):
            kept.append(one)
        if len(kept) == MOST_CANDIDATES:
            break
    return kept


def _repeats(one: Spot, other: Spot) -> bool:
    return one.apart(other) < 0.35 and 0.67 < one.edge / other.edge < 1.5


def _pyramid(box: Box) -> Iterator[float]:
    scale = min(1.0, math.sqrt(MOST_PIXELS / (box.width * box.height)))
    yield scale
    while min(box.width, box.height) * scale > 2 * nets.FINDER_EDGE:
        scale *= PYRAMID_STEP
        yield scale


def _shrunk(picture: Picture, scale: float) -> Picture:
    how = cv2.INTER_AREA if scale < 0.7 else cv2.INTER_LINEAR
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=how)


def _candidates(said: NDArray[np.float32], faintest: float) -> Iterator[Candidate]:
    """Every cell that sees a die, and not only the peaks: two small dice may share one peak."""
    logits, across, down, size = said
    for row, column in np.argwhere(logits > math.log(faintest / (1 - faintest))).tolist():
        x = (column + 0.5 + float(across[row, column])) * nets.STRIDE - 0.5
        y = (row + 0.5 + float(down[row, column])) * nets.STRIDE - 0.5
        edge = math.exp(size[row, column]) * nets.FINDER_EDGE
        yield Candidate(Spot(x, y, edge), 1 / (1 + math.exp(-logits[row, column])))
