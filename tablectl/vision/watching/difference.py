"""Tells things from shade, noise and tremor, between two small pictures in the same light."""

from typing import NamedTuple

import cv2
import numpy as np

from tablectl.vision.pictures.box import Box
from tablectl.vision.pictures.frames import size_of
from tablectl.vision.pictures.picture import Picture

NEIGHBOURS = np.ones((3, 3), np.uint8)

# Shade is judged on a coarse grid. What is less than three cells broad is a thing.
CELLS_ALONG = 72
EVEN = 64  # This is a gain of one, as a byte.
DEEPEST_SHADE = 3.0  # It is a ratio, either way, since a shadow may also lift.
FAINTEST_SHADE = 1.25
UNNOTICED = 0.08
SHADE_STAYS = 5  # It is in glances.
LARGEST_THING = 0.27  # It is a share of the view's length.

# A pixel has not changed until it strays by more than the sum of these.
LEAST_TOLERANCE = 4  # It is in grey levels.
TOLERANCE_FOR_BRIGHTNESS = 0.07  # It is a share of the picture's mean level.
TOLERANCE_FOR_NOISE = 3.0  # It is a multiple of the usual difference.
# It is a share of the light lost, since a real shadow is slightly of another colour.
TOLERANCE_IN_SHADE = 0.25
# These two are shares of the contrast at an edge. It is measured between them.
STEADY = 0.12
SHAKEN = 0.9


# This says where on the coarse grid shade meets the view's border, and for how many glances.
Borders = dict[Box, int]


class PictureDifference(NamedTuple):
    strays: Picture  # Each pixel differs by this many grey levels, beyond what shade explains.
    shade: Picture | None  # A mask of where the light is broadly other, if it is anywhere.
    borders: Borders


def difference(picture: Picture, earlier: Picture, borders_before: Borders) -> PictureDifference:
    """`borders_before` are the `borders` of the last difference that was taken."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    earlier_grey = cv2.cvtColor(earlier, cv2.COLOR_BGR2GRAY)
    broad = _broad_gain(grey, earlier_grey)
    borders = _leave_out_small_patches(broad, borders_before)
    if cv2.norm(broad, np.full_like(broad, EVEN), cv2.NORM_INF) <= UNNOTICED * EVEN:
        return PictureDifference(plain_difference(picture, earlier), None, borders)
    # Near the edge of a hard shadow, the gain on either side of it will do.
    least = _spread(cv2.erode(broad, NEIGHBOURS), picture)
    most = _spread(cv2.dilate(broad, NEIGHBOURS), picture)
    gain = cv2.min(cv2.max(cv2.divide(grey, earlier_grey, scale=EVEN), least), most)
    shaded = cv2.multiply(earlier, cv2.cvtColor(gain, cv2.COLOR_GRAY2BGR), scale=1 / EVEN)
    explained = cv2.absdiff(cv2.multiply(earlier_grey, gain, scale=1 / EVEN), earlier_grey)
    strays = plain_difference(picture, shaded)
    strays = cv2.addWeighted(strays, 1, explained, -TOLERANCE_IN_SHADE, 0)
    evenly_lit = cv2.inRange(gain, EVEN / FAINTEST_SHADE, EVEN * FAINTEST_SHADE)
    return PictureDifference(strays, cv2.bitwise_not(evenly_lit), borders)


def plain_difference(picture: Picture, earlier: Picture) -> Picture:
    return _strongest_colour(cv2.absdiff(picture, earlier))


class Tolerance(NamedTuple):
    """How far a pixel may stray and not have changed."""

    flat: float  # It is in grey levels.
    tremor: float  # This share of the contrast around it is added.

    @classmethod
    def measured(cls, strays: Picture, earlier: Picture, contrast: Picture) -> "Tolerance":
        """Most of a view is unchanged, so most of its strays are noise, or at edges tremor."""
        some_strays = strays[2::7, 2::7].ravel()
        some_contrasts = contrast[2::7, 2::7].ravel()
        count = len(some_strays)
        noise = float(np.sort(some_strays, kind="stable")[: count * 2 // 3 + 1].mean())
        edges = np.argsort(some_contrasts, kind="stable")[-count // 40 :]
        shares = np.sort((some_strays[edges] - noise) / (some_contrasts[edges] + 1.0))
        tremor = min(STEADY + 2.5 * max(0, float(shares[len(shares) * 3 // 4])), SHAKEN)
        brightness = max(cv2.mean(earlier[::8]))
        flat = LEAST_TOLERANCE + TOLERANCE_FOR_BRIGHTNESS * brightness + TOLERANCE_FOR_NOISE * noise
        return cls(flat, tremor)

    def at(self, contrast: Picture) -> Picture:
        return cv2.convertScaleAbs(contrast, alpha=self.tremor, beta=self.flat)


def contrast_in(picture: Picture) -> Picture:
    """Says how much each pixel's neighbours differ among themselves."""
    spread = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, NEIGHBOURS)
    return spread if spread.ndim == 2 else _strongest_colour(spread)


def _broad_gain(grey: Picture, earlier_grey: Picture) -> Picture:
    """The median keeps the edge of a shadow sharp, and takes no notice of anything small."""
    cells = [max(1, round(side * CELLS_ALONG / max(grey.shape))) for side in size_of(grey)]
    now = cv2.add(cv2.resize(grey, cells), 4)
    then = cv2.add(cv2.resize(earlier_grey, cells), 4)
    broad = cv2.medianBlur(cv2.divide(now, then, scale=EVEN), 5)
    return broad.clip(round(EVEN / DEEPEST_SHADE), round(EVEN * DEEPEST_SHADE))


def _leave_out_small_patches(broad: Picture, borders_before: Borders) -> Borders:
    """A dark die in a close-up would pass for shade. A person's shadow is larger, or stays.

    This evens out the small patches, and gives the places of all patches at the view's border.
    """
    even = cv2.inRange(broad, EVEN * (1 - UNNOTICED), EVEN * (1 + UNNOTICED))
    borders = {}
    for outline in outlines(cv2.bitwise_not(even)):
        box = Box.around(outline)
        if box.at_edge(broad):
            ages = [age for earlier, age in borders_before.items() if earlier.meets(box)]
            borders[box] = max(ages, default=0) + 1
        if box.length < LARGEST_THING * CELLS_ALONG and borders.get(box, 0) < SHADE_STAYS:
            cv2.drawContours(broad, [outline], 0, (EVEN,), cv2.FILLED)
    return borders


def outlines(mask: Picture) -> list[Picture]:
    return list(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])


def _spread(coarse: Picture, over: Picture) -> Picture:
    return cv2.resize(coarse, size_of(over), interpolation=cv2.INTER_LINEAR)


def _strongest_colour(picture: Picture) -> Picture:
    blue, green, red = cv2.split(picture)
    return cv2.max(cv2.max(blue, green), red)
