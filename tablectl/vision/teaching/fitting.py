"""Lays a pattern over a close-up as exactly as it will go, and says how well the two agree.

Only the disc inside a face is compared. However a die is turned, that never takes in the cloth or
the die's sides. Brightness and contrast are taken out, so that a shadow does not matter.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from tablectl.vision.pictures.picture import Floats
from tablectl.vision.teaching.closeup import (
    CLOSEUP_SIDE,
    Closeup,
    distances,
    pose_of,
    posed,
)
from tablectl.vision.teaching.lesson import PATTERN_SIDE, PIXELS_TO_AN_EDGE

RADIUS = 0.42 * PIXELS_TO_AN_EDGE
DISC = distances(PATTERN_SIDE) < RADIUS
ANGLES = np.arange(36) * 2 * np.pi / 36
MOST_STEPS = 8
SETTLED = 0.06  # A fit has settled once it moves by fewer pixels than this.
RIGIDITY = 0.004  # A small mark says little of its shape, and must not be stretched by noise.
USUAL_STRAIN = 0.01
COST_OF_STRAIN = 0.8
LEAST_SCALE = 0.68
MOST_SCALE = 1.25
BLEMISH_SPREAD = 1.3  # It is in pixels, and is about half of a pip's radius.
SAME_HUE = 0.1
CONTRASTS_DIFFER = 1.7
FAINTEST = 2.0  # A face with fewer grey levels of contrast is not stretched until its noise shows.

_ROWS, _COLUMNS = np.nonzero(DISC)
_ACROSS, _DOWN = ((steps - (PATTERN_SIDE - 1) / 2) / RADIUS for steps in (_COLUMNS, _ROWS))
_UNCHANGED = np.eye(2, 3)
_IN_THE_DISC = np.flatnonzero(DISC)


def inside(face: Floats) -> Floats:
    """The colours of the pixels in a face's disc."""
    return face.reshape(-1, 3).take(_IN_THE_DISC, 0)


def standardised(colours: Floats) -> Floats:
    """Takes any number of sets of pixels. The product of two that it gives is their correlation."""
    count = colours.shape[-2]
    # NumPy finds a mean along this axis many times more slowly than it multiplies.
    means = np.full((1, count), 1 / count, np.float32) @ colours
    values = (colours - means).reshape(*colours.shape[:-2], -1)
    lengths = np.sqrt(np.einsum("...i,...i", values, values))[..., None]
    return np.asarray(values / np.maximum(lengths, FAINTEST * (3 * count) ** 0.5), np.float32)


def is_of_colour(colours: Floats, usual: Floats, within: float) -> Floats:
    """Whether each could be the usual colour in another light. `within` is a share of the sum."""
    brightness = (colours @ np.ones(3, np.float32))[..., None] + 45
    usual_brightness = float(usual.sum()) + 45
    off_hue = np.abs((colours + 15) / brightness - (usual + 15) / usual_brightness)
    ratio = brightness[..., 0] / usual_brightness
    same_hue = (off_hue[..., 0] < within) & (off_hue[..., 1] < within) & (off_hue[..., 2] < within)
    return np.asarray(same_hue & (ratio > 0.45) & (ratio < 2.2))


def windows(closeup: Closeup, reach: int) -> tuple[Floats, Floats]:
    """The disc at each shift of up to `reach` pixels, standardised, and those shifts."""
    steps = np.arange(-reach, reach + 1)
    shifts = np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2)
    margin = (CLOSEUP_SIDE - PATTERN_SIDE) // 2
    unshifted = (_ROWS + margin) * CLOSEUP_SIDE + _COLUMNS + margin
    places = unshifted + (shifts @ (1, CLOSEUP_SIDE))[:, None]
    return standardised(closeup.pixels.reshape(-1, 3).take(places, 0)), shifts


class Stencil:
    """A pattern's picture, made ready for fitting."""

    def __init__(self, picture: Floats) -> None:
        self.picture = picture.astype(np.float32)
        self.colour = inside(self.picture).mean(0)
        self.contrast = _contrast(self.picture)
        self.values = standardised(inside(self.picture))
        self.turns = [posed(self.picture, pose_of(-angle), PATTERN_SIDE) for angle in ANGLES]
        self._turned_values = standardised(np.stack([inside(turn) for turn in self.turns]))
        self._effects = self._effects_of_moving()
        self._compliance = np.linalg.inv(self._effects @ self._effects.T + RIGIDITY * np.eye(6))

    def rough_pose(self, values: Floats, shifts: Floats) -> tuple[float, Floats]:
        """The best of every turn at every one of these windows, and its correlation."""
        scores = values @ self._turned_values.T
        shift, turn = divmod(int(scores.argmax()), len(ANGLES))
        return float(scores[shift, turn]), pose_of(ANGLES[turn], *shifts[shift])

    def fit(self, closeup: Closeup, pose: Floats) -> "Fit":
        """Improves a rough pose, by the inverse compositional method of Baker and Matthews."""
        for _ in range(MOST_STEPS):
            pull = self._effects @ standardised(inside(closeup.face(pose)))
            step = (self._compliance @ (pull + RIGIDITY * _strain(pose))).reshape(2, 3)
            change = _UNCHANGED + step / (RADIUS, RADIUS, 1)
            undone = cv2.invertAffineTransform(change)
            better = pose[:, :2] @ undone
            better[:, 2] += pose[:, 2]
            largest, smallest = _stretches(better)
            if smallest < LEAST_SCALE or largest > MOST_SCALE:
                break
            pose = better
            if np.abs(step).max() < SETTLED:
                break
        return Fit(self, closeup, pose)

    def _effects_of_moving(self) -> Floats:
        """How the values change with each of the six numbers of a pose."""
        colours = inside(self.picture)
        length = np.linalg.norm(colours - self.colour) + FAINTEST
        slopes = [inside(np.gradient(self.picture, axis=axis)) / length for axis in (1, 0)]
        levers = _ACROSS[:, None], _DOWN[:, None], 1
        effects = np.stack([slope * lever for slope in slopes for lever in levers])
        effects = (effects - effects.mean(1, keepdims=True)).reshape(6, -1)
        # A change that only alters the contrast would be undone by standardising.
        return np.asarray(effects - np.outer(effects @ self.values, self.values), np.float32)


@dataclass(frozen=True, eq=False)
class Fit:
    stencil: Stencil
    closeup: Closeup
    pose: Floats

    def refined(self) -> "Fit":
        return self.stencil.fit(self.closeup, self.pose)

    @cached_property
    def face(self) -> Floats:
        return self.closeup.face(self.pose)

    @cached_property
    def has_the_colours(self) -> bool:
        """The correlation takes no account of the face's colour, or of how bold its marks are."""
        colour = np.array(cv2.mean(inside(self.face)[None])[:3])
        boldness = _contrast(self.face) / self.stencil.contrast
        is_as_bold = 1 / CONTRASTS_DIFFER < boldness < CONTRASTS_DIFFER
        return is_as_bold and bool(is_of_colour(colour, self.stencil.colour, SAME_HUE))

    @cached_property
    def placing(self) -> Floats:
        """The matrix that takes the face's points to the picture's pixels."""
        return self.closeup.in_the_picture(self.pose)

    @property
    def top(self) -> Floats:
        return self.placing[:, 2]

    @cached_property
    def unlikeness(self) -> float:
        """One less the correlation, so 0 is a perfect match."""
        return 1 - float(standardised(inside(self.face)) @ self.stencil.values)

    @property
    def misfit(self) -> float:
        """The unlikeness, and more for any stretching. Four bars can be stretched to fit five."""
        strain = sum(math.log(stretch) ** 2 for stretch in _stretches(self.pose))
        return self.unlikeness + COST_OF_STRAIN * max(0, strain - USUAL_STRAIN)

    @cached_property
    def blemish(self) -> float:
        """The worst difference in any one place, as a share of the boldest mark.

        One pip more or fewer changes the correlation only a little, but it brings this near to 1.
        """
        usual = self.stencil.values
        return _boldest(standardised(inside(self.face)) - usual) / max(_boldest(usual), 1e-6)

    @property
    def scale(self) -> float:
        return float(np.linalg.det(self.pose[:, :2]) ** 0.5)

    @property
    def skew(self) -> float:
        """The face is longer one way than the other by this share. A flat die's is square."""
        largest, smallest = _stretches(self.pose)
        return largest / smallest - 1


def _stretches(pose: Floats) -> tuple[float, float]:
    """The most and the least that a pose stretches anything: its singular values."""
    (a, b, _), (c, d, _) = pose.tolist()
    turning = math.hypot(a + d, c - b) / 2
    shearing = math.hypot(a - d, c + b) / 2
    return turning + shearing, turning - shearing


def _strain(pose: Floats) -> Floats:
    """How far a pose is from only turning and shifting, in pixels at the rim of the disc."""
    (a, b, _), (c, d, _) = pose.tolist()
    shear = a * b + c * d
    doubled = a * a + c * c - 1, shear, 0, shear, b * b + d * d - 1, 0
    return np.asarray(np.multiply(doubled, RADIUS / 2))


def _contrast(face: Floats) -> float:
    """It is a share of the brightness, so a shadow does not change it."""
    means, deviations = cv2.meanStdDev(inside(face)[None])
    return (cv2.norm(deviations) + FAINTEST) / (float(means.mean()) + 10)


def _boldest(values: Floats) -> float:
    face = np.zeros((PATTERN_SIDE, PATTERN_SIDE, 3), np.float32)
    face[DISC] = values.reshape(-1, 3)
    return float(np.linalg.norm(cv2.GaussianBlur(face, (0, 0), BLEMISH_SPREAD), axis=2).max())
