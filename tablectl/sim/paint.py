"""Blending onto a canvas: a BGR picture of floats from 0 to 1."""

from functools import lru_cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[Any]
Colour = tuple[float, float, float]

SUBPIXEL_BITS = 4


def overlap(
    canvas: Floats, left: int, top: int, patch: Floats
) -> tuple[Floats, tuple[slice, slice]]:
    """The part of the canvas under a patch, and the part of the patch over the canvas."""
    x0 = max(left, 0)
    y0 = max(top, 0)
    x1 = max(x0, min(left + patch.shape[1], canvas.shape[1]))
    y1 = max(y0, min(top + patch.shape[0], canvas.shape[0]))
    return canvas[y0:y1, x0:x1], (slice(y0 - top, y1 - top), slice(x0 - left, x1 - left))


def blend(canvas: Floats, left: int, top: int, alpha: Floats, colour: ArrayLike) -> None:
    """Lay one colour, or a picture the size of `alpha`, over the canvas."""
    under, part = overlap(canvas, left, top, alpha)
    if under.size:
        over = np.asarray(colour, np.float32)
        weight = alpha[part].astype(np.float32)
        over = over[part] if over.ndim == 3 else np.tile(over, (*weight.shape, 1))
        under[:] = cv2.blendLinear(over, under, weight, 1 - weight)


def fill(
    canvas: Floats, outline: ArrayLike, colour: Colour, opacity: float = 1.0, blur: float = 0.0
) -> None:
    """Fill a polygon, with soft edges if `blur` is given."""
    points = np.asarray(outline, np.float64).reshape(-1, 2)
    margin = 2 + 2.5 * blur
    left, top = np.floor(np.maximum(points.min(0), 0) - margin).astype(int)
    right, bottom = np.ceil(np.minimum(points.max(0), canvas.shape[1::-1]) + margin).astype(int)
    if right <= left or bottom <= top:
        return
    mask = np.zeros((bottom - top, right - left), np.uint8)
    fixed_point = np.round((points - (left, top)) * 2**SUBPIXEL_BITS).astype(np.int32)
    cv2.fillPoly(mask, [fixed_point], (255,), cv2.LINE_AA, SUBPIXEL_BITS)
    alpha: Floats = mask.astype(np.float32) * (opacity / 255)
    if blur:
        alpha = cv2.GaussianBlur(alpha, (0, 0), blur)
    blend(canvas, left, top, alpha, colour)


def hull(points: ArrayLike) -> Floats:
    return cv2.convexHull(np.asarray(points, np.float32).reshape(-1, 2)).reshape(-1, 2)


def circle(centre: ArrayLike, radius: float, start: float = 0, end: float = 2 * np.pi) -> Floats:
    """Points along a circle, or along an arc of it."""
    return np.asarray(radius * _arc(start, end) + np.asarray(centre))


@lru_cache(4)
def _arc(start: float, end: float) -> Floats:
    angles = np.linspace(start, end, 25)
    return np.stack([np.cos(angles), np.sin(angles)], 1)


def capsule(start: ArrayLike, end: ArrayLike, width: float) -> Floats:
    """The outline of a thick line with round ends."""
    return hull([circle(start, width / 2), circle(end, width / 2)])


def turn(angle: float) -> Floats:
    """A matrix that turns row vectors in the plane."""
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def to_bytes(canvas: Floats) -> NDArray[np.uint8]:
    return np.asarray(np.clip(canvas * 255 + 0.5, 0, 255), np.uint8)
