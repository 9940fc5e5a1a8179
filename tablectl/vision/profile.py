"""What is known of one camera's view. Any of it may be missing."""

from dataclasses import dataclass

import cv2
import numpy as np

from tablectl.vision.lens import Lens
from tablectl.vision.nets import Picture
from tablectl.vision.plane import Plane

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

    def in_play(self, x: float, y: float) -> bool:
        inside = self.area is None or _holds(self.area, x, y)
        return inside and not any(_holds(zone, x, y) for zone in self.ignored)

    def sees_alone(self, x: float, y: float) -> bool:
        return self.overlap is not None and not any(_holds(zone, x, y) for zone in self.overlap)

    def misfit(self, picture: Picture) -> str | None:
        if self.empty is None or self.empty.shape == picture.shape:
            return None
        now, then = (f"{p.shape[1]}×{p.shape[0]}" for p in (picture, self.empty))
        return f"the picture is {now}, but the empty table's is {then}"


def _holds(zone: Zone, x: float, y: float) -> bool:
    return cv2.pointPolygonTest(np.array(zone, np.float32), (x, y), False) >= 0
