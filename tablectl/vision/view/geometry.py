"""What is known of where a camera is, as a weight for each way that it may hang and each lens.

A profile leaves one possibility. Without one, each die that is seen makes some likelier, whether it
is of an earlier throw or beside the die in question. So the same sum judges "flat" in every case,
and is as strict as what is known allows.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from tablectl.vision.pictures.picture import Floats
from tablectl.vision.reading.dice import Die
from tablectl.vision.view.plane import Plane, Size, normal_of, sight_axes

FOCAL_LENGTHS = np.geomspace(0.35, 4, 11)  # These are in lengths of the picture.
# These are angles, in radians.
GRID_STEP = 0.065
LOWEST = math.radians(76)  # No camera that is of use is further than this from overhead.
MODEL_ERROR = 0.035  # This allows for the grid, for a lens's distortion and for the cloth's give.
COCKED_FROM = math.radians(15)
COCKED_UP_TO = math.radians(45)
TAILS = 5  # The reader's errors of tilt follow Student's law, with these degrees of freedom.
LEAST_COCKED = 0.05  # Whatever the reader sees under a die, it may be leaning on something hidden.
TOO_LIKELY = 0.25  # To read a cocked die is taken to cost as much as three doubted flat ones.


@dataclass(frozen=True, eq=False)
class Geometry:
    size: Size
    per_pixel: Floats  # Each lens has one.
    normals: Floats  # Each way that the cloth may lie has a column.
    weights: Floats  # Each lens has a row, and each normal a column. They add up to 1.

    @classmethod
    def of(cls, plane: Plane | None, size: Size) -> "Geometry":
        if plane:
            normals = plane.normal(size)[:, None]
            return cls(size, np.array([plane.per_pixel]), normals, np.ones((1, 1)))
        normals, weights = _any_camera()
        return cls(size, 1 / (FOCAL_LENGTHS * max(size)), normals, weights)

    def given(self, dice: Iterable[Die]) -> "Geometry":
        """What is known once these dice have been seen. Some of them may be cocked."""
        weights = self.weights
        for die in dice:
            flat, cocked = self._likelihoods(die)
            weights = weights * (flat + cocked)
            # No camera is ever quite ruled out, and the smallest numbers are slow to work with.
            weights = np.maximum(weights / weights.sum(), 1e-25)
        return replace(self, weights=weights)

    def are_cocked(self, dice: Iterable[Die]) -> list[bool]:
        """Whether each die is too likely to be cocked, in the light of the others."""
        each = [self._likelihoods(die) for die in dice]
        logs = sum((np.log(flat + cocked) for flat, cocked in each), np.log(self.weights))
        weights = np.exp(np.maximum(logs - logs.max(), -50))
        weights /= weights.sum()
        chances = (float((weights * cocked / (flat + cocked)).sum()) for flat, cocked in each)
        return [chance > TOO_LIKELY for chance in chances]

    def is_cocked(self, die: Die) -> bool:
        return self.are_cocked([die])[0]

    def way_up(self, x: float, y: float) -> float:
        """The angle at which upright things point there. It is 0 until that is known."""
        (across, down), variance = self._flat_tilt(x, y)
        is_known = across**2 + down**2 > 2 * variance + COCKED_FROM**2
        return math.atan2(across, -down) if is_known else 0.0

    def likeliest_way_up(self, x: float, y: float) -> float:
        (across, down), _ = self._flat_tilt(x, y)
        return math.atan2(across, -down)

    def likeliest(self) -> Plane:
        tilt = self.normals[:2] @ self.weights.sum(0)
        return Plane.seen_as(tilt, float(self.per_pixel @ self.weights.sum(1)), self.size)

    def _flat_tilt(self, x: float, y: float) -> tuple[Floats, float]:
        """The mean and the variance of the tilt that a flat die would have there."""
        tilts = self._axes(x, y)[:, :2] @ self.normals
        mean = np.einsum("lan,ln->a", tilts, self.weights)
        return mean, float(np.einsum("lan,ln->", tilts * tilts, self.weights) - mean @ mean)

    def _axes(self, x: float, y: float) -> Floats:
        return sight_axes(x, y, self.size, self.per_pixel).astype(np.float32)

    def _likelihoods(self, die: Die) -> tuple[Floats, Floats]:
        """For each camera, the chance that a die is flat and looks so, and that it is cocked."""
        seen = normal_of(np.array(die.tilt, np.float32)) @ self._axes(die.spot.x, die.spot.y)
        squared_lean = np.maximum(2 - 2 * (seen @ self.normals), 0)
        variance = die.tilt_error**2 + MODEL_ERROR**2
        flat = (1 + squared_lean / (TAILS * variance)) ** (-1 - TAILS / 2) / (
            2 * math.pi * variance
        )
        # A cocked die leans any way, by any angle that is too great to be flat.
        past_flat = squared_lean**2 / (squared_lean**2 + COCKED_FROM**4)
        cocked = past_flat / (math.pi * (COCKED_UP_TO**2 - COCKED_FROM**2))
        chance = max(die.cocked, LEAST_COCKED)
        return flat * (1 - chance + 1e-6), cocked * chance


def plane_through(dice: Iterable[Die], size: Size) -> Plane:
    return Geometry.of(None, size).given(dice).likeliest()


@cache
def _any_camera() -> tuple[Floats, Floats]:
    """Most cameras hang nearly overhead, or look down from one side and are held upright."""
    steps = np.arange(-LOWEST, LOWEST, GRID_STEP)
    across, down = (grid.ravel() for grid in np.meshgrid(steps, steps))
    angle = np.hypot(across, down)
    upright = np.exp(-((across / (0.05 + 0.12 * angle)) ** 2) / 2) * (down < 0)
    overhead = np.exp(-((angle / 0.15) ** 2) / 2)
    askew = np.exp(-((angle / 0.35) ** 2) / 2)
    weights = 4 * upright / upright.sum() + 4 * overhead / overhead.sum() + askew / askew.sum()
    kept = (angle < LOWEST) & (weights > weights.max() / 400)
    tilts = np.stack([across, down], 1) * np.sinc(angle / math.pi)[:, None]
    by_lens = np.tile(weights[kept], (len(FOCAL_LENGTHS), 1)).astype(np.float32)
    return normal_of(tilts[kept]).T.astype(np.float32), by_lens / by_lens.sum()
