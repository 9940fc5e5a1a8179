"""Random surfaces for dice to lie on. Many are spotted, since spots alone are no die."""

import cv2
import numpy as np
from numpy.random import Generator

from tablectl.sim.paint import Colour, Floats, blend
from tablectl_calibration.training.colours import any_colour, dark, ink, pale
from tablectl_calibration.training.viewpoint import between


def smooth_noise(rng: Generator, side: int, across: int, down: int | None = None) -> Floats:
    coarse = rng.standard_normal((down or across, across), np.float32)
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)


def plain(rng: Generator, side: int, colour: Colour) -> Floats:
    grain = smooth_noise(rng, side, int(rng.integers(20, side))) * rng.exponential(0.025)
    return np.asarray(np.asarray(colour, np.float32) * (1 + grain[..., None]), np.float32)


def surface(rng: Generator, side: int, busy: float) -> Floats:
    """Cloth, paper, wood, carpet, weave or stone. `busy` is the chance of a bold pattern."""
    baize, drab = any_colour(rng, (0.5, 1), (0.2, 0.75)), any_colour(rng, (0, 0.35), (0.2, 0.8))
    bases = (baize, any_colour(rng), drab, pale(rng), dark(rng))
    base = bases[rng.choice(5, p=[0.17, 0.2, 0.27, 0.23, 0.13])]
    grain: Floats = np.zeros((side, side), np.float32)
    for _ in range(rng.integers(4)):
        across = int(rng.integers(3, side))
        down = across if rng.random() < 0.6 else int(rng.integers(2, 10))
        grain += smooth_noise(rng, side, across, down) * rng.exponential(0.06)
    pattern = rng.choice(6, p=[0.18, 0.1, 0.1, 0.27, 0.15, 0.2]) if rng.random() < busy else None
    if pattern in (0, 1, 2):
        grain += (_pile, _weave, _wood)[pattern](rng, side)
    spin = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 180), 1)
    grain = cv2.warpAffine(grain, spin, (side, side), borderMode=cv2.BORDER_REFLECT)
    canvas = np.asarray(base, np.float32) * np.maximum(1 + grain[..., None], 0.05)
    if pattern in (3, 4, 5):
        (_add_stitches, _add_leaves, add_dust)[pattern - 3](rng, canvas)
    return np.asarray(np.clip(canvas, 0, 1), np.float32)


def _pile(rng: Generator, side: int) -> Floats:
    """Tufts or pebbles, lit from one side, with dark creases between."""
    cells, lumps = int(between(rng, 6, 60)), np.zeros((side, side), np.float32)
    for octave in range(3):
        noise = np.abs(smooth_noise(rng, side, cells << octave)) ** rng.uniform(0.4, 1)
        lumps += (noise - 0.75) * rng.uniform(0.3, 0.8) ** octave
    relief = (lumps - np.roll(lumps, 2, 0)) * rng.uniform(0, 1.5)
    return np.asarray((lumps + relief) * rng.uniform(0.12, 0.7))


def _weave(rng: Generator, side: int) -> Floats:
    wave = np.arange(side, dtype=np.float32) * between(rng, 0.15, 2)
    slip = smooth_noise(rng, side, 12) * rng.uniform(0, 1.2)
    weave = np.sin(wave[:, None] + slip) * np.sin(wave * rng.uniform(0.6, 1.5) + slip.T)
    return np.asarray(np.tanh(weave * rng.uniform(1, 4)) * rng.uniform(0.05, 0.8))


def _wood(rng: Generator, side: int) -> Floats:
    rings = np.arange(side) / between(rng, 4, 30) + smooth_noise(rng, side, 4, 3) * rng.random()
    pores = np.maximum(smooth_noise(rng, side, 60, int(rng.integers(5, 25))) - 0.8, 0)
    return np.asarray(-((rings % 1) ** 3) * rng.uniform(0.05, 0.6) - pores * rng.uniform(0, 0.5))


def _dabs(side: int, middles: Floats, halves: Floats, widths: Floats, shades: Floats) -> Floats:
    """A mask of short round-ended strokes."""
    mask = np.zeros((2 * side, 2 * side), np.uint8)
    ends = np.round(2 * np.hstack([middles - halves, middles + halves])).astype(int).tolist()
    for (x0, y0, x1, y1), width, shade in zip(ends, widths.tolist(), shades.tolist(), strict=True):
        cv2.line(mask, (x0, y0), (x1, y1), (255 * shade,), max(1, round(2 * width)))
    return cv2.resize(mask, (side, side), interpolation=cv2.INTER_AREA).astype(np.float32) / 255


def _add_stitches(rng: Generator, canvas: Floats) -> None:
    """Knitting, tweed, mesh, perforations or polka dots: a lattice, more or less regular."""
    side, pitch, heading = len(canvas), between(rng, 5, 34), rng.uniform(0, np.pi)
    turns = heading + np.array([0, rng.uniform(1, 2.1), rng.uniform(0, np.pi)])
    across, down, slant = np.stack([np.cos(turns), np.sin(turns)], 1)
    steps = np.arange(-side, side, pitch)
    grid = steps[:, None, None] * across + steps[:, None] * down * rng.uniform(1, 1.9)
    middles = grid.reshape(-1, 2) + side / 2
    middles = middles[(np.abs(middles - side / 2) < side / 2 + pitch).all(1)]
    for _ in range(rng.integers(1, 3)):
        rough = rng.random()
        kept = middles[rng.random(len(middles)) > 0.4 * rough * rng.random()]
        kept = kept + rng.normal(0, pitch * 0.16 * rough, kept.shape) + rng.uniform(0, pitch, 2)
        lengths = pitch * rng.uniform(-0.1, 0.5) * np.exp(rng.normal(0, 0.4 * rough, len(kept)))
        widths = pitch * rng.uniform(0.2, 0.65) * np.exp(rng.normal(0, 0.25 * rough, len(kept)))
        shades = 1 - rough * rng.random(len(kept)) ** 2
        mask = _dabs(side, kept, np.maximum(lengths, 0)[:, None] * slant, widths, shades)
        mask = cv2.GaussianBlur(mask, (0, 0), 0.3 + pitch * 0.09 * rng.random())
        mask *= np.clip(1 + smooth_noise(rng, side, 40) * 0.3 * rough, 0, 1)
        colour = pale(rng) if canvas.mean() < 0.35 else dark(rng)
        blend(canvas, 0, 0, mask * rng.uniform(0.3, 1), colour if rng.random() < 0.8 else ink(rng))


def _add_leaves(rng: Generator, canvas: Floats) -> None:
    """Overlapping shapes of all sizes, which have the statistics of real photographs."""
    side, palette = len(canvas), np.array([ink(rng) for _ in range(rng.integers(2, 6))])
    layer, least = np.clip(canvas * 255, 0, 255).astype(np.uint8), between(rng, 1.5, 7)
    count = int(rng.integers(60, 800))
    radii = np.minimum(least / np.sqrt(rng.random(count) + 1e-3), side / 3)
    colours = (
        255 * palette[rng.integers(len(palette), size=count)] * rng.uniform(0.5, 1, (count, 1))
    )
    for radius, colour, (x, y, squash, turn, square) in zip(
        np.sort(radii)[::-1].tolist(),
        colours.tolist(),
        rng.random((count, 5)).tolist(),
        strict=True,
    ):
        box = ((x * side, y * side), (2 * radius, radius * (0.4 + 1.6 * squash)), turn * 180)
        if square < 0.35:
            cv2.fillConvexPoly(layer, cv2.boxPoints(box).astype(np.int32), colour, cv2.LINE_AA)
        else:
            cv2.ellipse(layer, box, colour, -1, cv2.LINE_AA)
    canvas += (layer / np.float32(255) - canvas) * rng.uniform(0.4, 1)


def add_dust(rng: Generator, canvas: Floats) -> None:
    """Specks, crumbs, lint and scratches."""
    side, count = len(canvas), int(between(rng, 6, 500))
    middles = rng.uniform(0, side, (count, 2))
    widths = between(rng, 1, 5) * np.exp(rng.normal(0, 0.4, count))
    halves = rng.normal(0, 1, (count, 2)) * rng.choice(
        [0, 1, 2, 9], (count, 1), p=[0.4, 0.3, 0.2, 0.1]
    )
    mask = _dabs(side, middles, halves, widths, rng.uniform(0.2, 1, count))
    mask = cv2.GaussianBlur(mask, (0, 0), rng.uniform(0.3, 1.3))
    blend(canvas, 0, 0, mask * rng.uniform(0.3, 1), pale(rng) if canvas.mean() < 0.4 else dark(rng))
