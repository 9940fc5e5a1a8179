"""Cloth with no die on it. Lint, specks and weave pass for aces and sixes unless they are taught.

These pictures are flat, so they need no ray tracing.
"""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from tablectl.sim.paint import Floats, to_bytes
from tablectl.vision.pictures.picture import Picture, Spot
from tablectl_calibration.training import photograph, stock, surfaces
from tablectl_calibration.training.colours import any_colour
from tablectl_calibration.training.examples import label_at
from tablectl_calibration.training.records import SIDE, Kind
from tablectl_calibration.training.viewpoint import between

SPECKS = 6  # So many of each picture's boldest spots are shown to the reader.


def bare_cloth(rng: Generator, rooms: Sequence[Picture]) -> tuple[Floats, Floats]:
    """Gives the light at each pixel, and labels for the places that are most like a pip."""
    kind = rng.random()
    if kind < 0.35:
        canvas = _felt(rng)
    elif kind < 0.55 and rooms:
        canvas = stock.part_of_a_room(rng, rooms)[:SIDE, :SIDE]
    else:
        canvas = surfaces.surface(rng, SIDE, busy=0.9)
    picture = to_bytes(cv2.GaussianBlur(canvas, (0, 0), rng.uniform(0.4, 1.2)))
    return photograph.light_of(picture), _specks(rng, picture)


def _felt(rng: Generator) -> Floats:
    colour = any_colour(rng, (0, 0.8), (0.06, 0.5))
    fibres = sum(surfaces.smooth_noise(rng, SIDE, int(between(rng, 8, SIDE))) for _ in range(3))
    shade = np.exp(fibres * between(rng, 0.02, 0.2))
    canvas = np.asarray(colour * shade[..., None], np.float32)
    for _ in range(rng.integers(3)):
        dusty = canvas.copy()
        surfaces.add_dust(rng, dusty)
        canvas += (dusty - canvas) * between(rng, 0.1, 1)
    return canvas


def _specks(rng: Generator, picture: Picture) -> Floats:
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32)
    boldness = np.abs(cv2.GaussianBlur(grey, (0, 0), 1.5) - cv2.GaussianBlur(grey, (0, 0), 4))
    margin = SIDE // 8
    inner = boldness[margin:-margin, margin:-margin]
    labels = []
    for _ in range(SPECKS):
        x, y = cv2.minMaxLoc(inner)[3]
        cv2.circle(inner, (x, y), margin, (0,), cv2.FILLED)
        labels.append(label_at(Kind.LURE, Spot(x + margin, y + margin, between(rng, 12, 45))))
    return np.array(labels)
