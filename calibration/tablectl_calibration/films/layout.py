"""The print on one end of a craps table, seen from straight above."""

from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator

from tablectl.sim import props
from tablectl.sim.paint import Colour, Floats, capsule, circle, fill
from tablectl_calibration.films.pieces import DIE_EDGE

WHITE, GOLD, RED, BLACK = (0.82, 0.86, 0.86), (0.25, 0.74, 0.88), (0.17, 0.15, 0.76), (0.07,) * 3
FONTS = (cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_COMPLEX, cv2.FONT_HERSHEY_TRIPLEX)
PROPOSITIONS = [(2, 2), (5, 5), (3, 3), (4, 4), (1, 2), (1, 1), (6, 6), (5, 6)]


def print_layout(
    canvas: Floats, origin: Floats, scale: float, width: float, rng: Generator
) -> None:
    """`origin` is the pixel at the dealers' corner, and `scale` is in pixels to a metre.

    The plan is in widths of the table: along it from the back wall, and across from the dealers.
    """
    unit = width * scale
    stretch = np.array([rng.uniform(0.75, 1.0), 1.0])
    font = FONTS[rng.integers(len(FONTS))]
    ink = WHITE if rng.random() < 0.7 else GOLD
    printed_edge = DIE_EDGE * scale * rng.uniform(0.95, 1.8)

    def pixel(x: float, y: float) -> Floats:
        return np.asarray(origin + stretch * (x, y) * unit)

    def line(*points: tuple[float, float]) -> None:
        for start, end in pairwise(points):
            fill(canvas, capsule(pixel(*start), pixel(*end), 0.005 * unit), ink)

    def text(
        x: float, y: float, height: float, words: str, colour: Colour, angle: float = 0
    ) -> None:
        props.print_text(canvas, pixel(x, y), height * unit, words, colour, font, angle=angle)

    def pair(x: float, y: float, faces: tuple[int, int], colour: Colour, pips: Colour) -> None:
        for shift, face in zip((-0.6, 0.6), faces, strict=True):
            centre = pixel(x, y) + (shift * printed_edge, 0)
            props.print_die(canvas, centre, printed_edge, face, colour, pips)

    for inset in 0.09, 0.19, 0.27:
        radius = 0.33 - inset
        bend = circle((0.33, 0.67), radius, np.pi, np.pi / 2)[::3]
        line((inset, 0.06), *map(tuple, bend), (1.42, 1 - inset))
    line((0.09, 0.06), (1.42, 0.06), (1.42, 0.91))
    for y in 0.12, 0.3, 0.5:
        line((0.27, y), (1.42, y))
    for column, point in enumerate(["4", "5", "SIX", "8", "NINE", "10"]):
        x = 0.46 + 0.16 * column
        line((x, 0.06), (x, 0.3))
        text(x + 0.08, 0.22, 0.07 if point.isdigit() else 0.032, point, GOLD)
    text(0.85, 0.41, 0.11, "COME", RED)
    text(0.85, 0.57, 0.04, "2 . 3 . 4 . 9 . 10 . 11 . 12", GOLD)
    text(0.85, 0.66, 0.06, "FIELD", GOLD)
    text(0.72, 0.775, 0.035, "Don't Pass Bar", ink)
    text(0.85, 0.865, 0.05, "PASS LINE", ink)
    text(0.14, 0.38, 0.05, "PASS LINE", ink, np.pi / 2)
    pair(1.15, 0.77, (6, 6), WHITE, BLACK)
    pair(0.365, 0.21, (6, 6), WHITE, BLACK)
    box = max(0.2, 2.9 * printed_edge / unit / stretch[0])
    for number, faces in enumerate(PROPOSITIONS):
        x, y = 1.48 + box * (number % 2), 0.2 + 0.16 * (number // 2)
        line((x, y), (x + box, y), (x + box, y + 0.16), (x, y + 0.16), (x, y))
        pair(x + box / 2, y + 0.08, faces, *((WHITE, BLACK) if number < 4 else (RED, WHITE)))
