"""Where a scene's camera stands, and how its picture is squeezed."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from tablectl.sim.paint import Floats, turn
from tablectl_calibration.training.records import SIDE

TARGET = np.array([0, 0, 0.5])
# It is measured from straight down. From any lower, a top face is a sliver.
LOWEST = math.radians(75)


@dataclass(frozen=True)
class Viewpoint:
    eye: Floats
    across: Floats  # This is one pixel's step at the target.
    down: Floats
    upright: Floats
    edge: float  # A die at the target is this many pixels across.

    def cloth_at(self, across: float, down: float) -> Floats:
        """Where a die lies that shows at this offset from the middle of the picture."""
        heading = TARGET + self.across * across + self.down * down - self.eye
        reach = (TARGET[2] - self.eye[2]) / min(heading[2], -1e-3)
        return np.asarray((self.eye + heading * min(reach, 2.5))[:2])

    def anywhere(self, rng: Generator, share: float) -> Floats:
        """A place on the cloth, within this share of the picture's width."""
        return self.cloth_at(*rng.uniform(-share * SIDE / 2, share * SIDE / 2, 2))


def between(rng: Generator, low: float, high: float) -> float:
    """Even on a scale of ratios."""
    return low * math.exp(rng.random() * math.log(high / low))


def viewpoint(rng: Generator, edge: float, low_share: float) -> Viewpoint:
    """`low_share` is the chance that the camera is held low, and not hung over the table."""
    tilt, roll = _tilt_and_roll(rng, low_share)
    toward_eye = np.array([0, -math.sin(tilt), math.cos(tilt)])
    level = np.array([[1, 0, 0], [0, -math.cos(tilt), -math.sin(tilt)]])
    right, down = turn(roll) @ level
    across, downward = _squeeze(rng) @ np.array([right, down]) / edge
    distance = between(rng, max(6, 1.3 * SIDE / edge), 120)
    return Viewpoint(TARGET + toward_eye * distance, across, downward, -down, edge)


def _tilt_and_roll(rng: Generator, low_share: float) -> tuple[float, float]:
    """A camera overhead may be turned any way. People nearly always hold a low one upright."""
    if rng.random() < low_share:
        return rng.triangular(math.radians(25), LOWEST, LOWEST), rng.normal(0, 0.12)
    return math.radians(43) * rng.random(), rng.uniform(0, 2 * math.pi)


def _squeeze(rng: Generator) -> Floats:
    """Pictures get squeezed to fit a square, and a wide lens stretches what is off its axis."""
    if rng.random() < 0.1:
        ratio = rng.uniform(0.52, 1) ** (0.5 if rng.random() < 0.7 else -0.5)
        return np.diag([1 / ratio, ratio])
    axes = turn(rng.uniform(0, math.pi))
    ratio = 1 + 0.12 * rng.random() ** 3
    return np.asarray(axes.T @ np.diag([1 / ratio, ratio]) @ axes)
