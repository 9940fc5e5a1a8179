"""How dice that lie flat look from the camera, so that a cocked one stands out."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablectl.vision.reader import Die

# Focal lengths, in picture widths. The wider the range, the more of a lean passes for perspective.
ANY_LENS = (0.55, 10.0)
TABLE_LENS = (0.9, 1.9)
STRAY = 0.22
LEAST_TILT_ERROR = 0.03
ENOUGH_DICE = 8
ENOUGH_SPREAD = 0.3  # It is in picture widths.


@dataclass(frozen=True)
class Plane:
    """A flat die's tilt grows evenly across the picture, as the camera sees more of its side."""

    tilt: tuple[float, float]  # This is the tilt at the picture's top left.
    per_pixel: float

    @classmethod
    def through(
        cls, dice: Sequence[Die], width: int, lens: tuple[float, float] = ANY_LENS
    ) -> "Plane":
        # There are only a few dice, and for so few numbers NumPy is the slower way.
        weights = [max(die.tilt_error, LEAST_TILT_ERROR) ** -2 for die in dice]
        x = fmean([die.spot.x for die in dice], weights)
        y = fmean([die.spot.y for die in dice], weights)
        across = fmean([die.tilt[0] for die in dice], weights)
        down = fmean([die.tilt[1] for die in dice], weights)
        rise = 0.0
        spread = 1e-9
        for die, weight in zip(dice, weights, strict=True):
            right = die.spot.x - x
            below = die.spot.y - y
            rise += weight * (right * (die.tilt[0] - across) + below * (die.tilt[1] - down))
            spread += weight * (right**2 + below**2)
        shortest, longest = lens
        slope = min(max(rise / spread, 1 / (longest * width)), 1 / (shortest * width))
        return cls((across - slope * x, down - slope * y), slope)

    @classmethod
    def through_most(cls, dice: Sequence[Die], width: int) -> "Plane":
        """A few of the dice may be cocked."""
        rough = cls.through(dice, width)
        return cls.through([die for die in dice if rough.lean(die) < STRAY] or dice, width)

    def at(self, x: float, y: float) -> NDArray[Any]:
        return np.asarray(self.tilt + self.per_pixel * np.array([x, y]))

    def lean(self, die: Die) -> float:
        """About the sine of the angle between a die and the cloth."""
        return float(np.hypot(*(die.tilt - self.at(die.spot.x, die.spot.y))))


def learnt_plane(dice: Sequence[Die], width: int) -> Plane | None:
    """From earlier throws, once they are enough."""
    places = [(die.spot.x, die.spot.y) for die in dice]
    if len(dice) < ENOUGH_DICE or np.ptp(places, axis=0).max() < ENOUGH_SPREAD * width:
        return None
    return Plane.through_most(dice, width)


def lean_among(die: Die, dice: Sequence[Die], width: int, lens: tuple[float, float]) -> float:
    """A die's lean, with only the other dice to tell how the cloth lies."""
    others = [other for other in dice if other is not die]
    if not others:
        return 0.0
    slope = Plane.through(dice, width, lens).per_pixel
    across = median(other.tilt[0] - slope * other.spot.x for other in others)
    down = median(other.tilt[1] - slope * other.spot.y for other in others)
    return Plane((across, down), slope).lean(die)
