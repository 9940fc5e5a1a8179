"""What shares the cloth with the dice: chips, print, the stick and hands."""

from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike

from tablectl.sim.finish import PIPS
from tablectl.sim.paint import Colour, Floats, blend, capsule, circle, fill, hull, turn


def draw_chip(
    canvas: Floats,
    centre: ArrayLike,
    radius: float,
    colour: Colour,
    trim: Colour = (0.9, 0.92, 0.92),
    *,
    spots: int = 6,
    round_spots: bool = False,
    spot_size: float = 0.13,
    rim: float = 0.97,
    inlay: float = 0.5,
    angle: float = 0.0,
    stack: ArrayLike = (0, 0),
) -> None:
    """A chip with a spotted edge. `stack` is the offset from it to the foot of its stack.

    The spots reach out to `rim`. `rim`, `spot_size` and `inlay` are shares of the radius.
    """
    middle = np.asarray(centre, float)
    sides = hull([circle(middle, radius), circle(middle + np.asarray(stack), radius)])
    fill(canvas, sides + radius * 0.12, (0, 0, 0), 0.4, radius * 0.08)
    fill(canvas, sides, (colour[0] * 0.6, colour[1] * 0.6, colour[2] * 0.6))
    fill(canvas, circle(middle, radius), colour)
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * spot_size
    shape = circle((0, 0), spot_size) if round_spots else square
    spot = shape + (rim - spot_size, 0)
    for n in range(spots):
        fill(canvas, middle + radius * (spot @ turn(angle + 2 * np.pi * n / spots)), trim)
    if inlay:
        fill(canvas, circle(middle, radius * inlay), trim)


def print_die(
    canvas: Floats, centre: ArrayLike, edge: float, face: int, colour: Colour, ink: Colour
) -> None:
    """The flat picture of a die that layouts carry."""
    middle = np.asarray(centre, float)
    corners = [circle(middle + np.multiply(at, 0.4 * edge), 0.1 * edge) for at in PIPS[4]]
    fill(canvas, hull(corners), colour)
    for at in PIPS[face]:
        fill(canvas, circle(middle + np.multiply(at, 0.27 * edge), 0.095 * edge), ink)


def print_text(
    canvas: Floats,
    centre: ArrayLike,
    height: float,
    text: str,
    colour: Colour,
    font: int = cv2.FONT_HERSHEY_TRIPLEX,
    weight: float = 0.1,
    angle: float = 0.0,
) -> None:
    scale = height / 22
    thickness = max(1, round(height * weight))
    (width, rise), drop = cv2.getTextSize(text, font, scale, thickness)
    mask = np.zeros((rise + drop + 4 * thickness, width + 4 * thickness), np.uint8)
    origin = (2 * thickness, rise + 2 * thickness)
    cv2.putText(mask, text, origin, font, scale, (255,), thickness, cv2.LINE_AA)
    size = np.array(mask.shape[::-1])
    span = np.ceil(size @ np.abs(turn(angle))).astype(int)
    matrix = np.column_stack([turn(angle).T, span / 2 - size / 2 @ turn(angle)])
    left, top = np.round(np.asarray(centre) - span / 2).astype(int)
    blend(canvas, left, top, cv2.warpAffine(mask, matrix, span.tolist()) / np.float32(255), colour)


def draw_lamp(canvas: Floats, centre: ArrayLike, radius: float, glow: Colour) -> None:
    """An LED shining through the cloth."""
    fill(canvas, circle(centre, 2 * radius), glow, 0.6, radius)
    pale_core = (0.5 + glow[0] / 2, 0.5 + glow[1] / 2, 0.5 + glow[2] / 2)
    fill(canvas, circle(centre, radius), pale_core, 1, 0.8)


class Silhouette(NamedTuple):
    """Something that reaches over the cloth. The first outline casts the shadow."""

    outlines: list[Floats]
    colour: Colour
    height: float  # It is given as the offset of the shadow, in pixels.


def stick(hook: ArrayLike, grip: ArrayLike, edge: float) -> Silhouette:
    """The stickman's cane, its hook curled round the point `hook`. `edge` is a die's."""
    dx, dy = np.asarray(hook, float) - np.asarray(grip)
    heading = float(np.arctan2(dy, dx))
    curl = circle(hook, 1.7 * edge, heading - np.pi / 2, heading + np.pi / 2)[::4]
    parts = [capsule(*ends, 0.42 * edge) for ends in pairwise([np.asarray(grip, float), *curl])]
    return Silhouette(parts, (0.4, 0.65, 0.8), 0.3 * edge)


def hand(
    palm: ArrayLike, elbow: ArrayLike, edge: float, skin: Colour = (0.5, 0.6, 0.8)
) -> Silhouette:
    """A hand and forearm from above. `edge` is a die's."""
    middle = np.asarray(palm, float)
    dx, dy = middle - np.asarray(elbow)
    onward = turn(float(np.arctan2(dy, dx))) * edge
    parts = [capsule(middle, elbow, 3.1 * edge), circle(middle, 2.2 * edge)]
    for across, reach in (-3.1, 1.8), (-1.6, 4.7), (-0.5, 5.2), (0.6, 4.9), (1.7, 4.0):
        knuckle, tip = middle + np.array([[0, across / 2], [reach, across]]) @ onward
        parts.append(capsule(knuckle, tip, 0.9 * edge))
    return Silhouette(parts, skin, 0.6 * edge)
