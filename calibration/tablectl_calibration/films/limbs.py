"""Hands and the stick: how they move, and their shapes as sets of tapered rods."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from tablectl.sim.paint import Colour, Floats
from tablectl_calibration.films.scene import any_colour

# A hand's joints are in millimetres: forward, towards the thumb and up, from what it grips.
# After the wrist come the thumb and each finger, from root to tip.
OPEN = [
    [(-125, 0, 30)],
    [(-100, 25, 22), (-65, 55, 15), (-30, 72, 10)],
    [(-30, 27, 28), (12, 35, 24), (50, 41, 12)],
    [(-26, 8, 30), (20, 10, 26), (62, 11, 12)],
    [(-30, -11, 28), (12, -15, 24), (52, -19, 12)],
    [(-38, -28, 25), (-6, -39, 20), (25, -48, 10)],
]
GRIPPING = [
    [(-115, -10, 55)],
    [(-90, 18, 42), (-52, 38, 28), (-18, 24, 8)],
    [(-25, 17, 62), (14, 14, 48), (26, 10, 8)],
    [(-23, -2, 64), (17, -5, 48), (26, -9, 8)],
    [(-28, -21, 60), (8, -24, 44), (2, -25, 15)],
    [(-36, -38, 54), (-6, -40, 40), (-16, -37, 18)],
]
OPEN_JOINTS, GRIPPING_JOINTS = np.concatenate(OPEN) / 1000, np.concatenate(GRIPPING) / 1000
JOINT_RADII = np.array([26, 19, 12, 9, *(13, 9.5, 8) * 3, 12, 8, 6.5]) / 1000
DIGITS = [bone for root in range(1, 16, 3) for bone in pairwise([0, root, root + 1, root + 2])]
KNUCKLES = [(1, 4), (4, 7), (7, 10), (10, 13)]
BONES = np.array(DIGITS + KNUCKLES)
ELBOW, SHOULDER = np.array([-0.38, -0.03, 0.13]), np.array([-0.95, 0.08, 0.2])
ELBOW_RADIUS = 0.042

# The stick's hook lies on the cloth behind the dice, and its shaft rises to the stickman.
CANE = (
    np.array(
        [
            (6, 50, -4),
            (15, 25, -4),
            (16, 0, -4),
            (13, -22, -4),
            (0, -42, -2),
            (-30, -52, 5),
            (-1600, -52, 420),
        ]
    )
    / 1000
)
RATTAN = (0.38, 0.62, 0.78)


class Rods(NamedTuple):
    """A part of a limb that is all of one colour."""

    ends: Floats  # It is indexed by rod, end and axis.
    radii: Floats  # It is indexed by rod and end.
    colour: Colour


class Limb(ABC):
    """It grips at a point, which goes from stop to stop as people move: with the least jerk.

    It is in the scene only from its first stop to its last.
    """

    def __init__(self, at: float, point: Floats, body: Floats) -> None:
        self.body = body  # Its owner stands here.
        self.start = at
        self._times = [at]
        self._stops = [np.array([*point, 1.0])]

    @property
    def end(self) -> float:
        return self._times[-1]

    @property
    def last_point(self) -> Floats:
        return self._stops[-1][:3]

    def move(self, to: Floats, seconds: float | None = None, grip: float | None = None) -> float:
        """Add a stop, and say when it is reached. `grip` is 0 for an open hand and 1 for shut."""
        if seconds is None:
            seconds = 0.2 + 0.65 * float(np.linalg.norm(to - self.last_point)) ** 0.7
        self._times.append(self.end + seconds)
        self._stops.append(np.array([*to, self._stops[-1][3] if grip is None else grip]))
        return self.end

    def pause(self, seconds: float, grip: float | None = None) -> float:
        return self.move(self.last_point, seconds, grip)

    def point(self, at: float) -> Floats:
        return self._state(at)[:3]

    def forward(self, point: Floats) -> Floats:
        """The level direction in which it points, when it grips at `point`."""
        reach = (point - self.body) * (1, 1, 0)
        return np.asarray(reach / np.linalg.norm(reach))

    def rods(self, at: float) -> list[Rods]:
        state = self._state(at)
        x, y, _ = self.forward(state[:3])
        axes = np.array([(x, y, 0), (-y, x, 0), (0, 0, 1)])
        return [part._replace(ends=state[:3] + part.ends @ axes) for part in self._shape(state[3])]

    @abstractmethod
    def _shape(self, grip: float) -> list[Rods]:
        """They are in the limb's own axes."""

    def _state(self, at: float) -> Floats:
        after = bisect_right(self._times, at)
        if after in (0, len(self._times)):
            return self._stops[max(after - 1, 0)]
        share = (at - self._times[after - 1]) / (self._times[after] - self._times[after - 1])
        eased = share**3 * (10 - 15 * share + 6 * share**2)
        start, end = self._stops[after - 1 : after + 1]
        return np.asarray(start + eased * (end - start))


class HumanHand(Limb):
    def __init__(self, at: float, point: Floats, body: Floats, rng: Generator) -> None:
        super().__init__(at, point, body)
        paleness = rng.random()
        dark, pale = np.array([0.17, 0.24, 0.38]), np.array([0.66, 0.73, 0.92])
        self._skin = tuple(dark + paleness * (pale - dark))
        saturation = (0.0, 0.1) if rng.random() < 0.5 else (0.3, 0.9)
        self._sleeve = any_colour(rng, rng.uniform(0, 360), saturation, (0.08, 0.95))
        self._bare = float(rng.choice([0.08, 0.15, 0.6, 1.0]))  # This share of the forearm is bare.
        self._size = rng.uniform(0.88, 1.08)
        self._handedness = np.array([1, rng.choice([-1, 1]), 1])

    def _shape(self, grip: float) -> list[Rods]:
        joints = OPEN_JOINTS + grip * (GRIPPING_JOINTS - OPEN_JOINTS)
        cuff = joints[0] + self._bare * (ELBOW - joints[0])
        cuff_radius = JOINT_RADII[0] + self._bare * (ELBOW_RADIUS - JOINT_RADII[0])
        skin = np.concatenate([joints[BONES], [(joints[0], cuff)]])
        skin_radii = np.concatenate([JOINT_RADII[BONES], [(JOINT_RADII[0], cuff_radius)]])
        sleeve = np.array([(cuff - (0.03, 0, 0), ELBOW), (ELBOW, SHOULDER)])
        sleeve_radii = np.array([(cuff_radius + 0.008, 0.052), (0.052, 0.065)])
        scale = self._size * self._handedness
        return [
            Rods(skin * scale, skin_radii * self._size, self._skin),
            Rods(sleeve * scale, sleeve_radii * self._size, self._sleeve),
        ]


class Stick(Limb):
    def _shape(self, grip: float) -> list[Rods]:
        ends = np.stack([CANE[:-1], CANE[1:]], 1)
        radii = np.full((len(ends), 2), 0.0045)
        radii[-1, 1] = 0.008
        return [Rods(ends, radii, RATTAN)]
