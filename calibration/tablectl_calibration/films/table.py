"""The shape of a table or tray: x runs from the back wall, and y across from the middle."""

from dataclasses import dataclass

import numpy as np

from tablectl.sim.paint import Floats

CORNER_STEPS = 7


@dataclass(frozen=True)
class TableShape:
    length: float
    width: float
    wall: float  # This is its height, which is 0 for an open cloth.
    corner: float  # This is its radius.

    def outline(self) -> Floats:
        """The foot of the wall, anticlockwise from above."""
        across = self.width / 2 - self.corner
        far = self.length - self.corner
        centres = [(far, across), (self.corner, across), (self.corner, -across), (far, -across)]
        arcs = []
        for quarter, centre in enumerate(centres):
            angles = (quarter + np.linspace(0, 1, CORNER_STEPS)) * np.pi / 2
            arcs.append(centre + self.corner * np.column_stack([np.cos(angles), np.sin(angles)]))
        return np.concatenate(arcs)

    def room_at(self, point: Floats) -> float:
        """The distance to the nearest wall, which is negative outside."""
        straight = np.array([self.length, self.width]) / 2 - self.corner
        beyond = np.abs(point[:2] - (self.length / 2, 0)) - straight
        return float(self.corner - np.linalg.norm(np.maximum(beyond, 0)) - min(beyond.max(), 0))
