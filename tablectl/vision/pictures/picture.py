"""A picture, a place in it, and the square round that place."""

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]  # Its pixels are blue, green and red bytes.
Floats = NDArray[Any]


@dataclass(frozen=True)
class Spot:
    """Where the middle of a die is, and its edge, in pixels."""

    x: float
    y: float
    edge: float

    def apart(self, other: "Spot") -> float:
        """The distance between two spots, in edges of the larger."""
        return math.hypot(self.x - other.x, self.y - other.y) / max(self.edge, other.edge)


def same_size(*edges: float, within: float) -> bool:
    return max(edges) <= within * min(edges)


def crop(picture: Picture, spot: Spot, axes: Floats, side: int, edges: float) -> Picture:
    """The square of so many edges round a spot. `axes` takes its directions to the picture's."""
    span = spot.edge * edges
    # It samples finely and then averages, or the pips would alias.
    fine = side * max(1, math.ceil(span / side - 0.2))
    middle = (fine - 1) / 2
    (xx, xy), (yx, yy) = (axes * (span / fine)).tolist()
    rows = [[xx, xy, spot.x - (xx + xy) * middle], [yx, yy, spot.y - (yx + yy) * middle]]
    warped = cv2.warpAffine(
        picture,
        np.array(rows),
        (fine, fine),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cv2.resize(warped, (side, side), interpolation=cv2.INTER_AREA)


def turned_axes(angle: float, mirrored: bool = False) -> Floats:
    cos = math.cos(angle)
    sin = math.sin(angle)
    across = -1 if mirrored else 1
    return np.array([[across * cos, -sin], [across * sin, cos]])
