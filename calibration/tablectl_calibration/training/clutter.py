"""The flat things that textures carry: print, stains, lamps, and pictures of keys and chips."""

import numpy as np
from numpy.random import Generator

from tablectl.sim import props
from tablectl.sim.paint import Colour, Floats, capsule, circle, fill, hull, turn
from tablectl_calibration.training.colours import any_colour, dark, ink, pale, times

WORDS = ["COME", "FIELD", "PASS", "LINE", "SIX", "NINE", "Bar", "for 1", "ODDS", "Don't", "8:1"]
LEGENDS = [*"ABCDEFGHJKLMNPQRSTWXZ0123456789<>/;+-=%&?", "fn", "esc", "alt", "F5", "ON", "OFF"]
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2


def add_print(rng: Generator, canvas: Floats, edge: float, colour: Colour) -> None:
    """A word, a line or a ring, as on a layout."""
    side = len(canvas)
    at, size = rng.uniform(0, side, 2), edge * rng.uniform(0.5, 2.6)
    match rng.integers(4):
        case 0 | 1:
            text = str(rng.choice(WORDS) if rng.random() < 0.5 else rng.integers(13))
            font, weight = int(rng.integers(8)), rng.uniform(0.05, 0.25)
            props.print_text(canvas, at, size, text, colour, font, weight, rng.uniform(0, 7))
        case 2:
            along = turn(rng.uniform(0, np.pi))[0] * side
            fill(canvas, capsule(at - along, at + along, rng.uniform(1, 9)), colour)
        case _:
            inner = circle(at, size * rng.uniform(0.75, 0.96))
            fill(canvas, np.vstack([circle(at, size), inner[::-1]]), colour)


def add_oddment(rng: Generator, canvas: Floats, edge: float) -> None:
    at, size, colour = rng.uniform(0, len(canvas), 2), edge * rng.uniform(0.5, 2), ink(rng)
    match rng.integers(9):
        case 0 | 1 | 2:
            add_print(rng, canvas, edge, colour)
        case 3:
            for _ in range(rng.integers(1, 6)):
                dot = circle(at + rng.normal(0, size / 2, 2), size * rng.uniform(0.05, 0.3))
                fill(canvas, dot, colour, blur=rng.choice([0, 1]))
        case 4 | 5:
            blot = hull(at + rng.normal(0, size * rng.uniform(0.4, 2), (rng.integers(3, 9), 2)))
            fill(canvas, blot, colour, rng.uniform(0.4, 1), rng.choice([0, 0, 1, 4]))
        case 6:
            add_lamps(rng, canvas, edge)
        case 7:
            _add_chip(rng, canvas, edge)
        case _:
            _add_keys(rng, canvas, at, size * 0.75)


def add_lamps(rng: Generator, canvas: Floats, edge: float) -> None:
    """A row of LEDs under the cloth."""
    at, step = (
        rng.uniform(0, len(canvas), 2),
        turn(rng.uniform(0, 7))[0] * edge * rng.uniform(0.4, 2),
    )
    glow, radius = any_colour(rng, (0, 1), (0.9, 1)), edge * rng.uniform(0.08, 0.25)
    places = [at + step * n for n in range(rng.integers(1, 6))]
    for place in places:
        props.draw_lamp(canvas, place, radius, glow)


def _add_keys(rng: Generator, canvas: Floats, at: Floats, size: float) -> None:
    """Lettered or blank squares: a keyboard, tiles, lammers or a layout's boxes."""
    cap, letters = (dark(rng), pale(rng)) if rng.random() < 0.6 else (ink(rng), ink(rng))
    angle, pitch, round_by = rng.uniform(0, 7), rng.uniform(1.08, 1.35), rng.uniform(0.02, 0.2)
    axes = turn(angle) * size * [1, rng.uniform(0.7, 1)]
    key = hull([circle(corner * (1 - 2 * round_by), round_by) for corner in SQUARE]) @ axes
    columns, rows, depth = int(rng.integers(1, 5)), int(rng.integers(1, 4)), rng.normal(0, 0.08, 2)
    if rng.random() < 0.6:
        tray = (SQUARE * (columns + 0.5, rows + 0.5) + ((columns - 1) / 2, (rows - 1) / 2)) * pitch
        fill(canvas, at + tray @ axes, ink(rng))
    for column, row in np.ndindex(columns, rows):
        middle = at + np.array([column, row]) @ axes * pitch
        fill(canvas, middle + key + depth * size, times(cap, 0.5))
        fill(canvas, middle + key, cap)
        for _ in range(rng.choice(3, p=[0.12, 0.63, 0.25])):
            place, height = (
                middle + rng.uniform(-0.22, 0.22, 2) @ axes,
                size * rng.uniform(0.16, 0.45),
            )
            props.print_text(
                canvas, place, height, str(rng.choice(LEGENDS)), letters, 0, 0.1, angle
            )


def _add_chip(rng: Generator, canvas: Floats, edge: float) -> None:
    at, radius = rng.uniform(0, len(canvas), 2), edge * rng.uniform(0.42, 1.25)
    props.draw_chip(
        canvas,
        at,
        radius,
        any_colour(rng, (0.4, 1), (0.2, 0.9)) if rng.random() < 0.6 else ink(rng),
        pale(rng) if rng.random() < 0.8 else ink(rng),
        spots=int(rng.choice([0, 3, 4, 4, 4, 5, 6, 6, 6, 8, 8, 10, 12, 16])),
        round_spots=bool(rng.random() < 0.5),
        spot_size=rng.uniform(0.08, 0.17),
        rim=rng.uniform(0.84, 1),
        inlay=float(rng.choice([0, rng.uniform(0.3, 0.6)], p=[0.5, 0.5])),
        angle=rng.uniform(0, 6),
        stack=rng.normal(0, radius * rng.uniform(0, 0.3), 2),
    )
