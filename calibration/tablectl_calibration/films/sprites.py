"""Small pictures that are laid over a frame, and what motion does to them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from tablectl.sim.paint import Colour, Floats
from tablectl_calibration.films.video import Picture

SUBPIXEL_BITS = 4


class Rect(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, pixels: Floats, margin: float) -> "Rect":
        points = pixels.reshape(-1, 2)
        left, top = np.floor(points.min(0) - margin).astype(int).tolist()
        right, bottom = np.ceil(points.max(0) + margin + 1).astype(int).tolist()
        return cls(left, top, right, bottom)

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top, self.right - self.left

    def overlap(self, other: "Rect") -> "Rect | None":
        left, right = max(self.left, other.left), min(self.right, other.right)
        top, bottom = max(self.top, other.top), min(self.bottom, other.bottom)
        return Rect(left, top, right, bottom) if left < right and top < bottom else None

    def union(self, other: "Rect") -> "Rect":
        left, right = min(self.left, other.left), max(self.right, other.right)
        return Rect(left, min(self.top, other.top), right, max(self.bottom, other.bottom))

    def within(self, outer: "Rect") -> tuple[slice, slice]:
        """The rows and columns of this rectangle, in a picture of the outer one."""
        rows = slice(self.top - outer.top, self.bottom - outer.top)
        return rows, slice(self.left - outer.left, self.right - outer.left)


@dataclass(frozen=True)
class Sprite:
    """Its pixels are BGRA, already multiplied by their opacity. A shadow has only the opacity."""

    left: int
    top: int
    pixels: Picture

    @cached_property
    def rect(self) -> Rect:
        rows, columns = self.pixels.shape[:2]
        return Rect(self.left, self.top, self.left + columns, self.top + rows)

    @cached_property
    def _clear(self) -> Picture:
        opacity = self.pixels if self.pixels.ndim == 2 else cv2.extractChannel(self.pixels, 3)
        return cv2.cvtColor(cv2.bitwise_not(opacity), cv2.COLOR_GRAY2BGR)

    @cached_property
    def _colour(self) -> Picture:
        return cv2.cvtColor(self.pixels, cv2.COLOR_BGRA2BGR)

    def lay_over(self, picture: Picture, place: Rect) -> None:
        """`place` is the part of the frame that the picture shows."""
        if common := self.rect.overlap(place):
            under, own = picture[common.within(place)], common.within(self.rect)
            cv2.multiply(under, self._clear[own], under, 1 / 255)
            if self.pixels.ndim == 3:
                cv2.add(under, self._colour[own], under)

    def smeared(self, travel: Floats) -> "Sprite":
        """Blur along a line, by averaging with copies that are shifted by ever smaller halves."""
        pixels = self.pixels
        step = travel / 2
        while np.abs(step).max() > 0.5:
            x, y = np.round(step).astype(int).tolist()
            down, up, right, left = max(y, 0), max(-y, 0), max(x, 0), max(-x, 0)
            one = cv2.copyMakeBorder(pixels, up, down, left, right, cv2.BORDER_CONSTANT)
            other = cv2.copyMakeBorder(pixels, down, up, right, left, cv2.BORDER_CONSTANT)
            pixels = cv2.addWeighted(one, 0.5, other, 0.5, 0)
            step = step / 2
        taller, wider = np.subtract(pixels.shape[:2], self.pixels.shape[:2]).tolist()
        return Sprite(self.left - wider // 2, self.top - taller // 2, pixels)

    def warped(self, matrix: Floats, about: Floats, to: Floats) -> "Sprite":
        """Apply a 2 by 2 matrix about a point of the frame, and move that point to another."""
        left, top, right, bottom = self.rect
        corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
        rect = Rect.around((corners - about) @ matrix.T + to, 1)
        shift = matrix @ (corners[0] - about) + to - rect[:2]
        pixels = cv2.warpAffine(self.pixels, np.column_stack([matrix, shift]), rect.shape[::-1])
        return Sprite(rect.left, rect.top, pixels)

    def enlarged(self, times: int) -> "Sprite":
        pixels = cv2.resize(self.pixels, None, fx=times, fy=times)
        return Sprite(self.left * times, self.top * times, pixels)


def average(sprites: list[Sprite]) -> Sprite:
    """What a sensor sees of something that is at each of these places for a part of the time."""
    if len(sprites) == 1:
        return sprites[0]
    rect = sprites[0].rect
    for sprite in sprites:
        rect = rect.union(sprite.rect)
    total = np.zeros((*rect.shape, *sprites[0].pixels.shape[2:]), np.uint16)
    for sprite in sprites:
        total[sprite.rect.within(rect)] += sprite.pixels
    return Sprite(rect.left, rect.top, cv2.convertScaleAbs(total, alpha=1 / len(sprites)))


def opaque(colour: Colour, shade: float = 1.0) -> tuple[float, ...]:
    return (*(min(255.0, 255 * shade * part) for part in colour), 255.0)


def fill_convex(pixels: Picture, rect: Rect, outlines: Floats, colour: tuple[float, ...]) -> None:
    """Fill each of several polygons, which are given in the frame's pixels."""
    fixed = np.round((outlines - rect[:2]) * 2**SUBPIXEL_BITS).astype(np.int32)
    for outline in fixed:
        cv2.fillConvexPoly(pixels, outline, colour, cv2.LINE_AA, SUBPIXEL_BITS)
