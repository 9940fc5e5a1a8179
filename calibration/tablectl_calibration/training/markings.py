"""What a casino stamps on its dice: a name round the ace, a logo on the two, a serial number.

One texture holds all six faces, three to a row. Its first colour is the foil on each face, and its
second the key letters on the backs of the pips, which show through the die.
"""

import math
import string

import cv2
import numpy as np
from numpy.random import Generator

from tablectl.sim import props
from tablectl.sim.paint import Colour, Floats, circle, fill, hull, turn
from tablectl_calibration.training.colours import any_colour, pale
from tablectl_calibration.training.records import TEXTURE_SIDE

CELL = TEXTURE_SIDE // 3
HALF_EDGE = CELL / 2
MIDDLE = np.array([HALF_EDGE, HALF_EDGE])
FOIL = (1.0, 0.0, 0.0)
KEY_LETTER = (0.0, 1.0, 0.0)


def foil(rng: Generator) -> Colour:
    """It is mostly white, silver or gold."""
    gold = (rng.uniform(0.25, 0.6), rng.uniform(0.65, 0.85), rng.uniform(0.85, 1))
    return (pale(rng), pale(rng), gold, gold, any_colour(rng, (0, 1), (0.6, 1)))[rng.integers(5)]


def markings(rng: Generator) -> Floats:
    faces = np.zeros((6, CELL, CELL, 3), np.float32)
    ace, two, _, four, _, six = faces
    if rng.random() < 0.85:
        _add_name(rng, ace)
    if rng.random() < 0.85:
        _add_logo(rng, two)
    if rng.random() < 0.3:
        _add_logo(rng, four)
    for face, share in (six, 0.85), (four, 0.15):
        if rng.random() < share:
            number = str(rng.integers(100, 10_000))
            _write(rng, face, MIDDLE, rng.uniform(0.24, 0.42), number, math.pi / 2)
    if rng.random() < 0.6:
        props.print_text(ace, MIDDLE, 0.26 * HALF_EDGE, _word(rng, 1, 1), KEY_LETTER, 0, 0.2)
    canvas = np.zeros((TEXTURE_SIDE, TEXTURE_SIDE, 3), np.float32)
    canvas[: 2 * CELL, : 3 * CELL] = np.vstack(
        [np.hstack(list(faces[:3])), np.hstack(list(faces[3:]))]
    )
    return np.asarray(cv2.GaussianBlur(canvas, (0, 0), 0.6))


def _word(rng: Generator, shortest: int, longest: int) -> str:
    length = rng.integers(shortest, longest + 1)
    return "".join(rng.choice(list(string.ascii_uppercase), length))


def _write(
    rng: Generator, face: Floats, at: Floats, height: float, text: str, angle: float
) -> None:
    font = int(rng.integers(8))
    props.print_text(face, at, height * HALF_EDGE, text, FOIL, font, rng.uniform(0.1, 0.24), angle)


def _add_name(rng: Generator, face: Floats) -> None:
    """The name goes round the pip, or in lines above and below it."""
    height = rng.uniform(0.16, 0.3)
    if rng.random() < 0.2:
        for side in -1, 1:
            _write(rng, face, MIDDLE + (0, side * 0.58 * HALF_EDGE), height, _word(rng, 4, 7), 0)
        return
    radius = rng.uniform(0.5, 0.76)
    places = int(2 * math.pi * radius / height / rng.uniform(0.8, 1.05))
    name = f"{_word(rng, places // 3, places // 2)} {_word(rng, places // 4, places // 2)}"
    start = rng.uniform(0, 2 * math.pi)
    for place, letter in enumerate(name[:places]):
        angle = start + 2 * math.pi * place / places
        at = MIDDLE + radius * HALF_EDGE * np.array([math.cos(angle), math.sin(angle)])
        if letter != " ":
            _write(rng, face, at, height, letter, angle + math.pi / 2)


def _add_logo(rng: Generator, face: Floats) -> None:
    """It lies in the middle of the face, where a three or a five has a pip."""
    angle = math.pi / 4 * int(rng.integers(8))
    match rng.integers(6):
        case 0 | 1 | 2:
            _write(rng, face, MIDDLE, rng.uniform(0.35, 0.85), _word(rng, 1, 2), angle)
        case 3:
            height = rng.uniform(0.16, 0.3)
            for line in -0.65, 0.65:
                at = MIDDLE + turn(angle)[1] * line * height * HALF_EDGE
                _write(rng, face, at, height, _word(rng, 3, 7), angle)
        case 4:
            radius = rng.uniform(0.25, 0.5) * HALF_EDGE
            inner = circle(MIDDLE, radius * rng.uniform(0.75, 0.9))
            fill(face, np.vstack([circle(MIDDLE, radius), inner[::-1]]), FOIL)
            if rng.random() < 0.6:
                _write(rng, face, MIDDLE, radius / HALF_EDGE, _word(rng, 1, 1), angle)
        case _:
            for _ in range(rng.integers(2, 6)):
                corners = MIDDLE + rng.normal(0, 0.22 * HALF_EDGE, (3, 2))
                fill(face, hull(corners), FOIL)
