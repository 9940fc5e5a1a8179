"""The separate shapes that differ from the table in one small picture."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from tablectl.vision.pictures.box import Box
from tablectl.vision.pictures.picture import Picture
from tablectl.vision.reading.dice import SMALLEST
from tablectl.vision.watching.background import Changes
from tablectl.vision.watching.difference import NEIGHBOURS, outlines

LEAST_PIXELS = 5  # They are pixels of the small picture.
MOST_BLOBS = 60  # With more, the whole view has changed.
# These two are a blob's area over the square of its length.
THINNEST_BOLD = 0.12
THINNEST_FAINT = 0.3
BOLD_SHARE = 0.15
MOVING_SHARE = 0.12  # A blob is moving if this share of its pixels is.


@dataclass(eq=False)
class Blob:
    """Places and sizes are in the whole frame's pixels."""

    outline: NDArray[np.float32]
    box: Box
    x: float
    y: float
    area: float
    length: float
    colour: NDArray[Any]
    ground: NDArray[Any]  # This is the colour of the table under it.
    bold: bool  # Not merely a speck, or what is left of a shadow.
    moving: bool
    at_border: bool
    by_shade: bool  # It is on the edge of broad shade, which might be the rest of a hand.

    # These depend on the glance before.
    stirs_at_border: int = 0  # It has moved there in this many glances.
    reaching: bool = False  # It reaches in from outside the view, as an arm or a stick does.
    fresh: bool = True  # Nothing small was there.
    moves: int = 0  # It, or something like it nearby, has moved by itself in this many glances.
    still_since: float = 0.0

    @property
    def is_loose(self) -> bool:
        """Whether it could be a die or a chip that nobody holds."""
        return not self.reaching and not self.by_shade

    @property
    def is_solid(self) -> bool:
        """Edges of shadows, and what noise leaves, are faint or straggly."""
        return self.area > (THINNEST_BOLD if self.bold else THINNEST_FAINT) * self.length**2

    def is_a_speck(self, edge: float | None) -> bool:
        """Whether it is too small to be a die with this edge, or any die if none is given."""
        return self.area <= (edge or SMALLEST) ** 2 / 2

    def gap(self, x: float, y: float) -> float:
        """How far a point is from it, or 0 if the point is inside."""
        return max(0.0, -cv2.pointPolygonTest(self.outline, (x, y), measureDist=True))

    def covers(self, other: "Blob") -> bool:
        return self.box.holds(other.x, other.y) and self.gap(other.x, other.y) == 0


def find_blobs(changes: Changes, reduction: int) -> list[Blob] | None:
    """None if there are too many to be things on a table."""
    shapes = outlines(cv2.dilate(changes.things, NEIGHBOURS))
    # The smallest blob that counts, once dilated, has an outline of this area.
    shapes = [shape for shape in shapes if cv2.contourArea(shape) >= 2 * LEAST_PIXELS]
    if len(shapes) > MOST_BLOBS:
        return None
    blobs = (_blob(shape, changes, reduction) for shape in shapes)
    return [blob for blob in blobs if blob]


def _blob(outline: Picture, changes: Changes, reduction: int) -> Blob | None:
    box = Box.around(outline)
    inside = box.mask(outline)
    own = cv2.bitwise_and(inside, box.of(changes.things))
    pixels = cv2.countNonZero(own)
    if pixels < LEAST_PIXELS:
        return None
    moments = cv2.moments(own, binaryImage=True)
    moved = cv2.countNonZero(cv2.bitwise_and(inside, box.of(changes.moving)))
    return Blob(
        outline=((outline + 0.5) * reduction).astype(np.float32),
        box=box.scaled(reduction),
        x=(box.left + moments["m10"] / pixels + 0.5) * reduction,
        y=(box.top + moments["m01"] / pixels + 0.5) * reduction,
        area=pixels * reduction**2,
        length=max(cv2.minAreaRect(outline)[1]) * reduction,
        colour=np.array(cv2.mean(box.of(changes.picture), own)[:3]),
        ground=np.array(cv2.mean(box.of(changes.background), own)[:3]),
        bold=cv2.countNonZero(cv2.bitwise_and(own, box.of(changes.bold))) >= BOLD_SHARE * pixels,
        moving=moved > MOVING_SHARE * pixels,
        at_border=box.at_edge(changes.things),
        by_shade=_is_by_shade(box, changes.shade),
    )


def _is_by_shade(box: Box, shade: Picture | None) -> bool:
    if shade is None:
        return False
    around = box.grown(2, shade).of(shade)
    return 0.15 < cv2.countNonZero(around) / around.size < 0.85
