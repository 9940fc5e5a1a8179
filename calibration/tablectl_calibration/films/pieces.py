"""The loose things on a table. Lengths are in metres, and z is up."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.random import Generator

from tablectl.sim.finish import FACES, Finish
from tablectl.sim.paint import Colour, Floats

DIE_EDGE = 0.019
UPRIGHT = np.array([1.0, 0.0, 0.0, 0.0])  # It is a quaternion, with its real part first.


@dataclass(frozen=True)
class DiePiece:
    finish: Finish

    height: ClassVar[float] = DIE_EDGE
    mass: ClassVar[float] = 0.0088


@dataclass(frozen=True)
class Disc:
    """A chip, unless it is given the size of a puck."""

    colour: Colour
    trim: Colour
    words: str
    spots: int = 6
    radius: float = 0.0195
    height: float = 0.0033
    mass: float = 0.010


Piece = DiePiece | Disc


def rotation_of(pose: Floats) -> Floats:
    """The matrix from a piece's axes to the table's. A pose is a position and a quaternion."""
    w, x, y, z = (pose[3:] / np.linalg.norm(pose[3:])).tolist()
    return np.array(
        [
            [1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)],
            [2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)],
            [2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)],
        ]
    )


def upper_face(pose: Floats) -> tuple[int, float]:
    """The face of a die that is most nearly on top, and its tilt in degrees."""
    upward = rotation_of(pose)[2]
    axis = int(np.abs(upward).argmax())
    tilt = np.degrees(np.arccos(min(1.0, abs(upward[axis]))))
    return int(FACES[axis, int(upward[axis] > 0)]), float(tilt)


def any_turn(rng: Generator) -> Floats:
    quaternion = rng.normal(size=4)
    return quaternion / np.linalg.norm(quaternion)


def turned(yaw: float) -> Floats:
    """Upright, and turned about the vertical."""
    return np.array([np.cos(yaw / 2), 0, 0, np.sin(yaw / 2)])


def lying_flat(rng: Generator, yaw: float) -> Floats:
    """A die with any face on top."""
    half = np.sqrt(0.5)
    sides = [(1, 0, 0), (0, 1, 0), (half, half, 0), (half, -half, 0)]
    sides += [(half, 0, half), (half, 0, -half)]
    w, x, y = sides[rng.integers(6)]
    cosine, sine = np.cos(yaw / 2), np.sin(yaw / 2)
    return np.array([cosine * w, cosine * x - sine * y, cosine * y + sine * x, sine * w])
