"""A scene's record while it is being filled with solids that keep out of each other's way."""

import math
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from tablectl.sim.paint import Floats
from tablectl_calibration.training import records
from tablectl_calibration.training.records import Kind
from tablectl_calibration.training.stock import Catalogue
from tablectl_calibration.training.viewpoint import Viewpoint


class TracedStage:
    def __init__(self, rng: Generator, catalogue: Catalogue, view: Viewpoint) -> None:
        self.rng = rng
        self.catalogue = catalogue
        self.view = view
        self.record = np.zeros((), records.SCENE)
        self.dice: list[Floats] = []  # These are their centres.
        self._footprints: list[tuple[float, float, float]] = []

    def has_room(self, place: Floats, radius: float) -> bool:
        x, y = place[:2].tolist()
        return all(math.hypot(x - u, y - v) >= radius + r for u, v, r in self._footprints)

    def take_room(self, place: Floats, radius: float) -> None:
        self._footprints.append((float(place[0]), float(place[1]), radius))

    def beside_a_die(self, radius: float) -> Floats:
        """A place for something of this radius, often close to a die and otherwise anywhere."""
        if not self.dice or self.rng.random() < 0.6:
            return self.view.anywhere(self.rng, 1.1)
        die = self.dice[self.rng.integers(len(self.dice))]
        return die[:2] + heading(self.rng)[:2] * (radius + self.rng.uniform(0.61, 1))

    def add(self, kind: Kind, centre: ArrayLike, axes: Floats, half: Any, **fields: Any) -> None:
        """Solids past the record's limit are left out. The rows of `axes` are the solid's own."""
        count = int(self.record["count"])
        if count == records.MOST_SOLIDS:
            return
        solid = self.record["solids"][count]
        usual = {"reach": math.hypot(*half), "roughness": self.rng.uniform(0.02, 0.3)}
        given = {"kind": kind, "centre": centre, "axes": axes, "half": half}
        for name, value in (usual | given | fields).items():
            solid[name] = value
        self.record["count"] = count + 1


def heading(rng: Generator) -> Floats:
    angle = rng.uniform(0, 2 * math.pi)
    return np.array([math.cos(angle), math.sin(angle), 0])


def yawed(angle: float) -> Floats:
    """Axes that are turned about the vertical."""
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])


def pitched(angle: float) -> Floats:
    """Axes whose first is raised by this angle."""
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]])
