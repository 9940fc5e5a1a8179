"""How a die is made, and what is painted at each point of it.

In the die's own axes the cube runs from -1 to 1, so lengths are in half-edges.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tablectl.sim.paint import Colour, Floats

PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}
# Each row is an axis, with the face on its negative side and then the one on its positive side.
FACES = np.array([[4, 3], [5, 2], [6, 1]])
FOIL = (0.35, 0.68, 0.85)


@dataclass(frozen=True, eq=False)
class Artwork:
    """Pictures that a die carries in place of pips."""

    # It is indexed by face, row and column. Each point has a colour and then an opacity.
    faces: Floats

    def at(self, face: Floats, across: Floats, down: Floats) -> Floats:
        """Faces are counted from 0 here."""
        side = self.faces.shape[1]
        column, row = np.clip((np.stack([across, down]) + 1) * side / 2, 0, side - 1).astype(int)
        return np.asarray(self.faces[face, row, column].T)


@dataclass(frozen=True)
class Finish:
    """The default is a red casino die. A tuple of six has one value for each face."""

    body: Colour = (0.09, 0.07, 0.72)
    inks: tuple[Colour, ...] = ((0.93, 0.95, 0.95),) * 6
    pip_radii: tuple[float, ...] = (0.22,) * 6
    # The pips lie this far from the middle of the face, across it and along it.
    pip_spreads: tuple[tuple[float, float], ...] = ((0.55, 0.55),) * 6
    pip_depth: float = 0.0
    pip_ring: float = 0.0  # Bird's-eye pips have a ring of the body's colour inside.
    panel: Colour | None = None  # Some dice carry their pips on an inlaid disc.
    panel_radius: float = 0.85
    marbling: float = 0.0
    stamp: float = 0.0  # This is how boldly a casino's monogram and serial number show.
    edge_radius: float = 0.04
    corner_radius: float = 1.8  # A sphere of this radius trims the corners.
    corner_shade: float = 1.0
    clarity: float = 0.3
    gloss: float = 0.3
    artwork: Artwork | None = None

    @cached_property
    def pip_centres(self) -> Floats:
        """Indexed by direction, pip and face. A face with under six pips repeats its first."""
        filled = [(PIPS[face] + PIPS[face][:1] * 6)[:6] for face in range(1, 7)]
        return np.asarray((np.array(filled) * np.array(self.pip_spreads)[:, None]).T, np.float32)


class Surface:
    """Points on a die, each placed on its face. Edges are blurred over `pixel` half-edges."""

    def __init__(self, points: Floats, finish: Finish, pixel: float) -> None:
        self._points = points
        self._finish = finish
        self._pixel = pixel
        indices = np.arange(points.shape[1])
        axis = np.abs(points).argmax(0)
        self._indices = indices
        self._axis = axis
        self._face = FACES[axis, (points[axis, indices] > 0).astype(int)] - 1
        self._on_face = np.stack([points[(axis + 1) % 3, indices], points[(axis + 2) % 3, indices]])
        self._radius = np.asarray(finish.pip_radii, np.float32)[self._face]
        self._to_pips = self._on_face[:, None] - finish.pip_centres.take(self._face, 2)
        self._squared_distances = self._to_pips[0] ** 2 + self._to_pips[1] ** 2
        distance = np.sqrt(self._squared_distances.min(0))
        ring = np.abs(distance / self._radius - 0.52) < 0.14
        self.pip: Floats = self._within(distance, self._radius) * ~(ring & bool(finish.pip_ring))
        self._ink = np.asarray(finish.inks, np.float32).T.take(self._face, 1)
        if finish.artwork:
            # Opposite faces are seen from opposite sides, and neither may come out mirrored.
            across = self._on_face[0] * np.sign(points[axis, indices])
            drawn = finish.artwork.at(self._face, across, self._on_face[1])
            self._ink = drawn[:3]
            self.pip = drawn[3]

    def _within(self, distance: Floats, radius: Floats | float) -> Floats:
        return np.asarray(np.clip((radius - distance) / (2 * self._pixel) + 0.5, 0, 1))

    def hollow(self) -> Floats:
        """How a drilled pip turns the normal."""
        across, along = self._to_pips[:, self._squared_distances.argmin(0), self._indices]
        slope = np.zeros_like(self._points)
        slope[(self._axis + 1) % 3, self._indices] = across
        slope[(self._axis + 2) % 3, self._indices] = along
        return np.asarray(slope * self.pip * self._finish.pip_depth / self._radius)

    def painted(self, body: Floats) -> Floats:
        """The colour at each point, given that of the bare material there."""
        finish = self._finish
        x, y, z = self._points
        u, v = self._on_face
        if finish.marbling:
            swirl = np.sin(2.3 * x + 2 * np.sin(3.1 * y + 1.7 * z) + 40 * finish.marbling * z)
            body = body + finish.marbling * swirl * (0.25 + body / 2)
        if finish.panel:
            disc = self._within(np.hypot(u, v), finish.panel_radius)
            body = body + disc * (_column(finish.panel) - body)
        if finish.stamp:
            monogram = (self._face == 0) & (np.abs(np.hypot(u, v) - 0.62) < 0.12)
            serial = (self._face % 2 == 1) & (np.abs(u) < 0.12) & (np.abs(v) < 0.55)
            strokes = np.sin(31 * u + 3 * np.sin(17 * v)) * np.sin(27 * v) > 0
            body = body + finish.stamp * ((monogram | serial) & strokes) * (_column(FOIL) - body)
        return np.asarray(body + self.pip * (self._ink - body))


def _column(colour: Colour) -> Floats:
    return np.asarray(colour, np.float32)[:, None]
