"""How the cloth lies before a camera, and so how a flat die looks in each part of its picture.

Directions are the camera's own: across the picture, down it, and back toward the lens. A tilt is
the first two parts of a normal, as seen along the line of sight to its place.
"""

import math
from dataclasses import dataclass

import numpy as np

from tablectl.vision.pictures.picture import Floats
from tablectl.vision.reading.dice import Die

Size = tuple[int, int]


@dataclass(frozen=True)
class Plane:
    """The form that a profile stores: how a flat die's tilt changes at the picture's middle."""

    tilt: tuple[float, float]  # At that rate, this would be the tilt at the picture's top left.
    per_pixel: float  # This is one over the focal length.

    @classmethod
    def seen_as(cls, tilt: Floats, per_pixel: float, size: Size) -> "Plane":
        """`tilt` is a flat die's at the middle of the picture."""
        across, down = (tilt - per_pixel * _middle(size)).tolist()
        return cls((across, down), per_pixel)

    def normal(self, size: Size) -> Floats:
        return normal_of(self.tilt + self.per_pixel * _middle(size))

    def tilt_at(self, x: float, y: float, size: Size) -> Floats:
        (axes,) = sight_axes(x, y, size, np.array([self.per_pixel]))
        return np.asarray(axes[:2] @ self.normal(size))

    def lean(self, die: Die, size: Size) -> float:
        """About the angle between a die and the cloth."""
        flat = normal_of(self.tilt_at(die.spot.x, die.spot.y, size))
        return math.dist(flat, normal_of(np.array(die.tilt)))


def normal_of(tilt: Floats) -> Floats:
    """Takes any number of tilts. One that is past edge on is taken as edge on."""
    squared = (tilt * tilt).sum(-1, keepdims=True)
    normal = np.concatenate([tilt, np.sqrt(np.maximum(1 - squared, 0))], -1)
    return np.asarray(normal / np.sqrt(np.maximum(squared, 1)))


def sight_axes(x: float, y: float, size: Size, per_pixel: Floats) -> Floats:
    """For each lens, the camera's axes as they would be if it were swung to face a place."""
    back = np.ones((len(per_pixel), 3))
    back[:, :2] = np.outer(per_pixel, _middle(size) - (x, y))
    back /= np.sqrt((back * back).sum(1, keepdims=True))
    halfway = (back + (0, 0, 1)) / (1 + back[:, 2:])
    axes = np.eye(3) - back[:, :, None] * halfway[:, None]
    axes[:, 2] = back
    return np.asarray(axes)


def _middle(size: Size) -> Floats:
    return np.asarray(np.divide(size, 2))
