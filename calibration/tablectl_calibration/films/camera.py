"""A pinhole camera with a rolling shutter."""

from dataclasses import dataclass

import numpy as np

from tablectl.sim.paint import Floats

NEAREST = 0.05  # Anything nearer to the lens is drawn as if it were this far off.


@dataclass(frozen=True)
class PinholeCamera:
    size: tuple[int, int]  # This is the picture's width and height.
    position: Floats
    axes: Floats  # Its rows are the picture's right, down and forward, in the table's axes.
    focal_length: float  # It is in pixels.
    rate: float  # It is in frames a second.
    exposure: float  # It is in seconds.
    readout: float  # The last row is read this many seconds after the first.
    noise: float  # It is in grey levels.
    self_exposing: bool  # If so, it changes its gain when the view grows lighter or darker.

    def depth(self, points: Floats) -> Floats:
        return np.asarray(np.maximum((points - self.position) @ self.axes[2], NEAREST))

    def project(self, points: Floats) -> Floats:
        sideways = (points - self.position) @ self.axes[:2].T
        centre = (np.array(self.size) - 1) / 2
        return np.asarray(centre + sideways * (self.focal_length / self.depth(points))[..., None])

    def on_cloth(self, pixels: Floats) -> Floats:
        """The points of the cloth that these pixels show."""
        centre = (np.array(self.size) - 1) / 2
        rays = (pixels - centre) / self.focal_length @ self.axes[:2] + self.axes[2]
        return np.asarray(self.position - rays * (self.position[2] / rays[..., 2:]))

    def corners(self) -> Floats:
        width, height = self.size
        return np.array([(0, 0), (width, 0), (width, height), (0, height)], float)

    def sees(self, points: Floats, margin: float = 0.0) -> Floats:
        """Whether each point is in the picture, with `margin` metres to spare."""
        pixels = self.project(points)
        spare = np.minimum(pixels, np.array(self.size) - 1 - pixels).min(-1)
        return np.asarray(spare >= margin * self.focal_length / self.depth(points))

    def row_time(self, at: float, row: float) -> float:
        """The middle of a row's exposure, in the frame that is complete at `at`."""
        share = min(max(row / self.size[1], 0.0), 1.0)
        return at - (1 - share) * self.readout - self.exposure / 2


def axes_towards(forward: Floats, roll: float) -> Floats:
    """`roll` is the table's x axis in the picture, in radians clockwise from the right."""
    forward = forward / np.linalg.norm(forward)
    down = np.cross(forward, (np.cos(roll), np.sin(roll), 0))
    down /= np.linalg.norm(down)
    return np.stack([np.cross(down, forward), down, forward])
