"""How much a blob looks like a certain die in motion."""

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from tablectl.vision.pictures.picture import Picture, Spot
from tablectl.vision.watching.blobs import Blob

# In motion a die is blurred into the table, and goes with its shadow. These are the shares of the
# die's colour and of the table's that its blob may show. What is left over is black.
_MIXES = np.array(
    [
        (die, (1 - die) - shadow)
        for die in np.linspace(0.125, 1, 8)
        for shadow in np.linspace(-0.1, min(1.5 * die, 1.2 - die, 0.5), 5)
    ]
)

LARGEST_AREA = 16  # It is in square edges. Several dice and their shadows may make one blob.
LONGEST = 9  # It is in edges. A fast die leaves a streak.
LONGEST_AT_BORDER = 3
USUAL_AREAS = (0.7, 5)
PLAINLY = 0.4  # A blob with less oddness than this is plainly like the die.
HUES_DIFFER = 0.17  # It is measured in the share that any one colour has of the three.
SAME_COLOUR = 0.25  # It is a share of the die's contrast with the table.


@dataclass(frozen=True, eq=False)
class Appearance:
    """A die's size in pixels and its mean colour."""

    edge: float
    colour: NDArray[Any]

    @classmethod
    def of(cls, spot: Spot, picture: Picture) -> "Appearance":
        side = max(1, round(0.9 * spot.edge))
        patch = cv2.getRectSubPix(picture, (side, side), (spot.x, spot.y))
        return cls(spot.edge, np.array(cv2.mean(patch)[:3]))

    def is_too_large(self, blob: Blob) -> bool:
        """Whether a blob is more than dice of this size would make by lying or rolling there."""
        longest = LONGEST_AT_BORDER if blob.reaching else LONGEST
        return blob.area > LARGEST_AREA * self.edge**2 or blob.length > longest * self.edge

    def oddness(self, blob: Blob) -> float:
        """0 for a blob that is just like the die, and 1 or more for one that can hardly be it."""
        misses = _MIXES @ np.array([self.colour, blob.ground]) - blob.colour
        off_colour = math.sqrt(np.einsum("ij,ij->i", misses, misses).min())
        contrast = math.dist(blob.colour, blob.ground) + 15
        area = blob.area / self.edge**2
        least, most = USUAL_AREAS
        off_size = math.log(max(least / area, area / most, 1))
        return off_colour / contrast / (2 * SAME_COLOUR) + off_size / 3

    def is_plainly(self, blob: Blob) -> bool:
        """Whether a blob is of the die's size and colour, with nothing else about it."""
        area = blob.area / self.edge**2
        return not blob.reaching and USUAL_AREAS[0] < area and self.oddness(blob) < PLAINLY

    def has_the_size_of(self, other: "Appearance", within: float) -> bool:
        return max(self.edge, other.edge) < within * min(self.edge, other.edge)

    def is_as_bright_as(self, other: "Appearance") -> bool:
        """One may lie in shadow, which takes up to half of the light."""
        darker, brighter = sorted([self.colour.sum(), other.colour.sum()])
        return bool(brighter < 2 * darker)

    def has_the_colour_of(self, other: "Appearance") -> bool:
        """One may lie in shadow, and faces differ in how much of them is pip."""
        ours, theirs = (colour / (colour.sum() + 30) for colour in (self.colour, other.colour))
        return bool(np.abs(ours - theirs).max() < HUES_DIFFER)
