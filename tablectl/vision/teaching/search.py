"""Finds the places in a picture that are roughly like a pattern, however that is turned."""

from collections.abc import Sequence

import cv2
import numpy as np

from tablectl.vision.pictures.box import Box
from tablectl.vision.pictures.picture import Floats, Picture
from tablectl.vision.teaching.closeup import distances
from tablectl.vision.teaching.fitting import RADIUS, Stencil, is_of_colour, standardised
from tablectl.vision.teaching.lesson import PATTERN_SIDE, PIXELS_TO_AN_EDGE

# The search is made at half of a pattern's resolution.
EDGE = PIXELS_TO_AN_EDGE // 2
REACH = int(RADIUS / 2)
SIDE = 2 * REACH + 1
DISC = distances(SIDE) < RADIUS / 2
SOFTNESS = 0.7
ROUGHLY_ALIKE = 0.6  # It is a correlation. Small marks score little when they fall between pixels.
ROUGHLY_THE_HUE = 0.12
LEAST_CONTRAST = 0.35  # It is a share of the faintest pattern's contrast.
PEAKS_APART = np.ones((5, 5), np.uint8)
WINDOWS_AT_A_TIME = 4000  # This many take about 10 MB.
MOST_PEAKS = 60
ROOM_FOR_A_PEAK = 3 * EDGE**2  # A chip has many poor peaks, and each would need fitting.


class Search:
    def __init__(self, stencils: Sequence[Stencil], edge: float) -> None:
        self._edge = edge
        self._colours = [stencil.colour for stencil in stencils]
        turns = np.stack([_halved(turn)[DISC] for one in stencils for turn in one.turns[::2]])
        self._values = standardised(turns)
        self._least_variance = LEAST_CONTRAST**2 * float(turns.var(1).sum(1).min())

    def peaks(self, picture: Picture, box: Box) -> list[Floats]:
        """Where a top face may have its middle, in this box, with the likeliest first."""
        part = box.grown(round(0.6 * self._edge), picture)
        size = np.array([part.width, part.height])
        width, height = np.round(size * EDGE / self._edge).astype(int).tolist()
        if min(width, height) < SIDE:
            return []
        small = cv2.resize(part.of(picture), (width, height), interpolation=cv2.INTER_AREA)
        scores = self._scores(cv2.GaussianBlur(small.astype(np.float32), (0, 0), SOFTNESS))
        is_peak = (scores > ROUGHLY_ALIKE) & (scores == cv2.dilate(scores, PEAKS_APART))
        most = min(MOST_PEAKS, 1 + width * height // ROOM_FOR_A_PEAK)
        places = np.argwhere(is_peak)[np.argsort(-scores[is_peak])[:most], ::-1]
        return list((places + 0.5) * size / (width, height) - 0.5 + (part.left, part.top))

    def _scores(self, small: Floats) -> Floats:
        height, width = small.shape[:2]
        rows, columns = np.nonzero(DISC)
        window = (rows - REACH) * width + columns - REACH
        places = np.flatnonzero(self._worth_comparing(small))
        scores = np.zeros(height * width, np.float32)
        for start in range(0, len(places), WINDOWS_AT_A_TIME):
            some = places[start : start + WINDOWS_AT_A_TIME]
            values = standardised(small.reshape(-1, 3).take(some[:, None] + window, 0))
            scores[some] = (values @ self._values.T).max(1)
        return scores.reshape(height, width)

    def _worth_comparing(self, small: Floats) -> Floats:
        """Nearly all of a table is ruled out by its colour, or by being plain."""
        square = (SIDE - 2, SIDE - 2)
        means = cv2.blur(small, square)
        variances = (cv2.blur(small * small, square) - means * means) @ np.ones(3, np.float32)
        worth = np.zeros(small.shape[:2], bool)
        within = np.s_[REACH:-REACH, REACH:-REACH]
        worth[within] = variances[within] > self._least_variance
        colours = means[worth]
        alike = [is_of_colour(colours, usual, ROUGHLY_THE_HUE) for usual in self._colours]
        worth[worth] = np.any(alike, 0)
        return worth


def _halved(face: Floats) -> Floats:
    margin = PATTERN_SIDE // 2 - SIDE
    middle = face[margin:-margin, margin:-margin]
    halved = cv2.resize(middle, (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(halved, (0, 0), SOFTNESS)
