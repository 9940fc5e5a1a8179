"""What is known of one camera's view. Any of it may be missing."""

from dataclasses import dataclass

import cv2
import numpy as np

from tablectl.vision.frames import size_of
from tablectl.vision.lens import Lens
from tablectl.vision.nets import Picture
from tablectl.vision.plane import Plane
from tablectl.vision.side import Side

Zone = tuple[tuple[float, float], ...]  # a polygon's corners, in pixels


@dataclass(frozen=True, eq=False)
class Profile:
    empty: Picture | None = None  # the view with no dice or chips
    area: Zone | None = None  # where dice count; None for everywhere
    ignored: tuple[Zone, ...] = ()
    overlap: tuple[Zone, ...] | None = None  # what the other camera sees too; None for unknown
    edge: float | None = None  # of a die, in pixels
    plane: Plane | None = None
    lens: Lens | None = None
    throws_from: Side | None = None  # at a craps end, the side that the dice fly in from

    def in_play(self, x: float, y: float) -> bool:
        inside = self.area is None or _holds(self.area, x, y)
        return inside and not any(_holds(zone, x, y) for zone in self.ignored)

    def sees_alone(self, x: float, y: float) -> bool:
        return self.overlap is not None and not any(_holds(zone, x, y) for zone in self.overlap)

    def misfit(self, size: tuple[int, int]) -> str | None:
        """Why a picture of this width and height cannot be of this view, if it cannot."""
        if self.empty is None or size_of(self.empty) == size:
            return None
        now, then = (f"{width}×{height}" for width, height in (size, size_of(self.empty)))
        return f"the picture is {now}, but the empty table's is {then}"


def _holds(zone: Zone, x: float, y: float) -> bool:
    return cv2.pointPolygonTest(np.array(zone, np.float32), (x, y), False) >= 0
