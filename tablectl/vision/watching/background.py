"""The table as it lay a moment ago, and what differs from it now."""

from typing import NamedTuple

import cv2
import numpy as np

from tablectl.vision.pictures.picture import Picture
from tablectl.vision.watching.difference import (
    NEIGHBOURS,
    SHAKEN,
    Borders,
    Tolerance,
    contrast_in,
    difference,
    plain_difference,
)
from tablectl.vision.watching.light import in_the_light_of, without_bands
from tablectl.vision.watching.steadying import Steadier

TICK_S = 0.02  # How long each pixel has been still is kept in a byte, as a count of these.
THINGS_STAY_S = 0.6  # What lies still for so long becomes part of the table.
CREEP = 0.45  # This share of the contrast at an edge is a shift of about one pixel.
COVERED_FOR_S = 4.0  # What was under it is remembered for so long.

# Wariness is extra tolerance, in grey levels.
WARIER_BY = 2
WARIEST = 16
WARINESS_LOST_A_SECOND = 2


class Changes(NamedTuple):
    """Two pictures in the same light, and masks of how they differ."""

    picture: Picture
    background: Picture
    things: Picture
    bold: Picture  # Those parts of the things that differ by far more than they need to.
    shade: Picture | None
    moving: Picture  # These pixels have changed since the picture before.


class Background:
    """A hand that rests becomes part of the table. When it lifts, the cloth is known again."""

    def __init__(self, at: float, picture: Picture, steadier: Steadier) -> None:
        self._steadier = steadier
        self._table = picture
        self._under = picture
        self._previous = picture
        self._still_ticks: Picture = np.zeros(picture.shape[:2], np.uint8)
        self._at = at
        self._wariness = 0.0
        self._shaded_borders: Borders = {}

    def be_warier(self) -> None:
        """Allows for specks that the measure of noise has missed, as from heavy compression."""
        self._wariness = min(self._wariness + WARIER_BY, WARIEST)

    def compare(self, at: float, picture: Picture) -> Changes:
        picture = self._steadier.steadied(at, picture, self._table)
        picture = without_bands(picture, self._previous)
        self._follow_the_light(picture)
        self._take_back_what_is_uncovered(picture)
        table = self._table
        strays, shade, self._shaded_borders = difference(picture, table, self._shaded_borders)
        contrast = contrast_in(table)
        tolerance = self._tolerance(at, strays, contrast)
        beyond = cv2.subtract(strays, tolerance.at(contrast))
        things = _above(beyond, 0)
        bold = _above(beyond, tolerance.flat)
        stirring, moving = self._movement(picture, tolerance, shaded=shade is not None)
        self._take_in_what_is_still(at, picture, stirring)
        return Changes(picture, table, things, bold, shade, moving)

    def _tolerance(self, at: float, strays: Picture, contrast: Picture) -> Tolerance:
        self._wariness = max(0, self._wariness - WARINESS_LOST_A_SECOND * (at - self._at))
        measured = Tolerance.measured(strays, self._table, contrast)
        if measured.tremor >= SHAKEN:
            self._steadier.suspect(at)
        return Tolerance(measured.flat + self._wariness, measured.tremor)

    def _movement(
        self, picture: Picture, tolerance: Tolerance, *, shaded: bool
    ) -> tuple[Picture, Picture]:
        """Masks of all that has moved since the picture before, and of that without shadows."""
        # A plain cloth shows no tremor, but dice that lie on it do.
        contrast = contrast_in(cv2.cvtColor(self._previous, cv2.COLOR_BGR2GRAY))
        allowed = Tolerance(tolerance.flat, max(tolerance.tremor, CREEP)).at(contrast)
        stirring = cv2.compare(plain_difference(picture, self._previous), allowed, cv2.CMP_GT)
        if not shaded:
            return stirring, stirring
        strays = difference(picture, self._previous, self._shaded_borders).strays
        return stirring, cv2.compare(strays, allowed, cv2.CMP_GT)

    def _follow_the_light(self, picture: Picture) -> None:
        relit = in_the_light_of(picture, self._table)
        if relit is not self._table:
            self._table = relit
            self._under = in_the_light_of(picture, self._under)
            self._previous = in_the_light_of(picture, self._previous)

    def _take_back_what_is_uncovered(self, picture: Picture) -> None:
        from_under = cv2.cvtColor(cv2.absdiff(picture, self._under), cv2.COLOR_BGR2GRAY)
        from_table = cv2.cvtColor(cv2.absdiff(picture, self._table), cv2.COLOR_BGR2GRAY)
        much_closer = cv2.compare(cv2.convertScaleAbs(from_under, alpha=3), from_table, cv2.CMP_LT)
        self._table = cv2.copyTo(self._under, much_closer, self._table.copy())

    def _take_in_what_is_still(self, at: float, picture: Picture, stirring: Picture) -> None:
        unmoved = cv2.bitwise_not(cv2.dilate(stirring, NEIGHBOURS, iterations=2))
        ticks = min(255, round((at - self._at) / TICK_S))
        self._still_ticks = cv2.bitwise_and(cv2.add(self._still_ticks, ticks), unmoved)
        self._table = self._updated(self._table, picture, THINGS_STAY_S)
        self._under = self._updated(self._under, picture, COVERED_FOR_S)
        self._previous = picture
        self._at = at

    def _updated(self, old: Picture, picture: Picture, still_s: float) -> Picture:
        settled = _above(self._still_ticks, still_s / TICK_S)
        return cv2.copyTo(picture, settled, old.copy())


def _above(levels: Picture, least: float) -> Picture:
    return cv2.threshold(levels, least, 255, cv2.THRESH_BINARY)[1]
