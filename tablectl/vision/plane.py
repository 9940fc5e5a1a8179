"""How dice that lie flat look from the camera, so that a cocked one stands out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablectl.vision.reader import Die

# Focal lengths, in picture widths. The wider the range, the more of a lean passes for perspective.
ANY_LENS = (0.55, 10.0)
TABLE_LENS = (0.9, 1.9)
STRAY = 0.22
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
        places = np.array([(die.spot.x, die.spot.y) for die in dice])
        tilts = np.array([die.tilt for die in dice])
        weights = np.array([die.tilt_error for die in dice]).clip(0.03) ** -2
        middle, mean = (np.average(values, 0, weights) for values in (places, tilts))
        apart = (places - middle) * weights[:, None]
        slope = (apart * (tilts - mean)).sum() / ((apart * (places - middle)).sum() + 1e-9)
        shortest, longest = lens
        slope = float(np.clip(slope, 1 / (longest * width), 1 / (shortest * width)))
        across, down = (mean - slope * middle).tolist()
        return cls((across, down), slope)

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
    slope = Plane.through(dice, width, lens).per_pixel
    corners = [np.subtract(d.tilt, slope * np.array([d.spot.x, d.spot.y])) for d in others]
    across, down = np.median(corners, 0).tolist() if others else (0, 0)
    return Plane((across, down), slope).lean(die) if others else 0.0
