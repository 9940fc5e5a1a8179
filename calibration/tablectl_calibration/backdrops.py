"""Random surfaces for dice to lie on, and the things on them that are not dice."""

import colorsys

import cv2
import numpy as np
from numpy.random import Generator

from tablectl.sim import props
from tablectl.sim.paint import Colour, Floats, capsule, circle, fill, hull, turn

WORDS = ["COME", "FIELD", "PASS", "LINE", "SIX", "NINE", "Bar", "for 1", "ODDS", "Don't", "8:1"]


def any_colour(
    rng: Generator, saturation: tuple[float, float] = (0, 1), value: tuple[float, float] = (0.05, 1)
) -> Colour:
    return colorsys.hsv_to_rgb(rng.random(), rng.uniform(*saturation), rng.uniform(*value))


def pale(rng: Generator) -> Colour:
    return any_colour(rng, (0, 0.22), (0.72, 1))


def dark(rng: Generator) -> Colour:
    return any_colour(rng, (0, 0.6), (0.01, 0.2))


def ink(rng: Generator) -> Colour:
    return (pale, any_colour, any_colour, dark)[rng.integers(4)](rng)


def smooth_noise(rng: Generator, side: int, across: int, down: int) -> Floats:
    coarse = rng.standard_normal((down, across), np.float32)
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)[..., None]


def surface(rng: Generator, side: int) -> Floats:
    """Cloth, paper, wood, carpet or weave."""
    base = (any_colour(rng, (0.5, 1), (0.2, 0.75)), any_colour(rng), pale(rng))[rng.integers(3)]
    grain: Floats = np.zeros((side, side, 1), np.float32)
    for _ in range(rng.integers(4)):
        across = int(rng.integers(3, side))
        down = across if rng.random() < 0.6 else int(rng.integers(2, 10))
        grain += smooth_noise(rng, side, across, down) * rng.exponential(0.07)
    if rng.random() < 0.3:
        grain += _pile(rng, side) * rng.uniform(0.08, 0.4)
    if rng.random() < 0.12:  # dust and speckle
        specks = smooth_noise(rng, side, *[int(rng.integers(15, 60))] * 2) > rng.uniform(1.2, 2.6)
        grain += specks * rng.uniform(-0.8, 1.5)
    if rng.random() < 0.18:
        wave = np.arange(side, dtype=np.float32) * np.exp(rng.uniform(-1.6, 0.7))
        slip = smooth_noise(rng, side, 12, 12)[..., 0] * rng.uniform(0, 1.2)
        weave = np.sin(wave[:, None] + slip) * np.sin(wave * rng.uniform(0.6, 1.5) + slip.T)
        grain += np.tanh(weave * rng.uniform(1, 4))[..., None] * rng.uniform(0.05, 0.8)
    grain = spun(grain[..., 0], rng.uniform(0, 180))[..., None]
    return np.asarray(np.clip(np.asarray(base, np.float32) * (1 + grain), 0, 1))


def _pile(rng: Generator, side: int) -> Floats:
    """Tufts or pebbles: bright lumps with dark creases between, at several scales."""
    cells, lumps = int(np.exp(rng.uniform(1.4, 3.3))), np.zeros((side, side, 1), np.float32)
    for octave in range(3):
        noise = smooth_noise(rng, side, *[cells << octave] * 2)
        lumps += (
            (np.abs(noise) ** rng.uniform(0.4, 1) - 0.75) * 1.6 * rng.uniform(0.3, 0.8) ** octave
        )
    return lumps


def spun(picture: Floats, degrees: float) -> Floats:
    side = picture.shape[0]
    matrix = cv2.getRotationMatrix2D((side / 2, side / 2), degrees, 1)
    return cv2.warpAffine(picture, matrix, (side, side), borderMode=cv2.BORDER_REFLECT)


def add_clutter(rng: Generator, canvas: Floats, edge: float) -> list[tuple[float, float, float]]:
    """Print and oddments. Gives the place and size of each, as decoys to train on."""
    side, decoys = canvas.shape[0], []
    for _ in range(rng.integers(1, 8)):
        at, size, colour = rng.uniform(0, side, 2), edge * rng.uniform(0.5, 2), ink(rng)
        match rng.integers(7):
            case 0 | 1:
                text = str(rng.choice(WORDS) if rng.random() < 0.5 else rng.integers(13))
                font, weight = int(rng.integers(8)), rng.uniform(0.05, 0.25)
                props.print_text(canvas, at, size, text, colour, font, weight)
            case 2:
                along = turn(rng.uniform(0, np.pi))[0] * side
                fill(canvas, capsule(at - along, at + along, rng.uniform(1, 8)), colour)
            case 3:
                ring = (round(at[0]), round(at[1]))
                cv2.circle(canvas, ring, round(size), colour, int(rng.integers(1, 6)))
            case 4:
                for _ in range(rng.integers(1, 6)):
                    dot = circle(at + rng.normal(0, size / 2, 2), size * rng.uniform(0.05, 0.25))
                    fill(canvas, dot, colour)
            case 5:
                blot = hull(at + rng.normal(0, size * rng.uniform(0.4, 2), (rng.integers(3, 9), 2)))
                fill(canvas, blot, colour, rng.uniform(0.4, 1), rng.choice([0, 0, 1, 4]))
            case _:
                _add_keys(rng, canvas, at, size * 0.7, colour)
        decoys.append((at[0], at[1], size))
    return decoys


def _add_keys(rng: Generator, canvas: Floats, at: Floats, size: float, colour: Colour) -> None:
    """A row of lettered squares, like a keyboard's or a layout's boxes."""
    axes, letters = turn(rng.uniform(0, np.pi)) * size, ink(rng)
    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) @ axes / 2
    for n in range(rng.integers(1, 5)):
        middle = at + axes[0] * 1.2 * n
        fill(canvas, middle + square, colour)
        props.print_text(canvas, middle, size * 0.4, chr(rng.integers(65, 91)), letters)


def add_chip(rng: Generator, canvas: Floats, at: Floats, radius: float) -> None:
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
        inlay=float(rng.choice([0, rng.uniform(0.3, 0.6)], p=[0.6, 0.4])),
        angle=rng.uniform(0, 6),
        stack=rng.normal(0, radius * rng.uniform(0, 0.3), 2),
    )
