"""Lets the shipped networks judge how a strange die lies, by showing it to them as a plain ace.

They know cubes, shadows, fingers and chips far better than sixty throws could teach. It is only
strange marks that mislead them, so those are painted out.
"""

from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from tablectl.vision.pictures.box import Box
from tablectl.vision.pictures.picture import Floats, Picture, Spot
from tablectl.vision.reading.dice import Die, Reader
from tablectl.vision.teaching.closeup import FlatDieModel, distances
from tablectl.vision.teaching.fitting import DISC, RADIUS, Fit, Stencil
from tablectl.vision.teaching.lesson import PATTERN_SIDE, PIXELS_TO_AN_EDGE

_DISTANCES = distances(PATTERN_SIDE)
RIM = np.abs(_DISTANCES - RADIUS) < 1
PIP = np.clip(0.125 * PIXELS_TO_AN_EDGE + 0.5 - _DISTANCES, 0, 1)[..., None]
CLOSINGS_IN = 3
EDGES_SHOWN = 2  # The reader looks no further than this from the top's middle.
PALE = 110  # A body that is brighter than this gets a dark pip.
DARK = 70  # A body that is darker than this is hard to tell from its shadow.
LIGHTENED = (255 * np.linspace(0, 1, 256) ** 0.5).astype(np.uint8)


def body_colour(face: Floats) -> Floats:
    """Marks seldom take up half of a face's rim, so this closes in on its commonest colour."""
    colours = face[RIM]
    colour = np.median(colours, 0)
    for _ in range(CLOSINGS_IN):
        nearest = np.linalg.norm(colours - colour, axis=1).argsort()[: len(colours) // 2]
        colour = np.median(colours[nearest], 0)
    return np.asarray(colour)


def read_as_an_ace(reader: Reader, picture: Picture, fit: Fit, view: FlatDieModel) -> Die:
    """Everything but the face holds for the real die."""
    x, y = np.round(fit.top).astype(int).tolist()
    box = Box(x, y, x + 1, y + 1).grown(round(EDGES_SHOWN * view.edge), picture)
    placing = fit.placing - np.array([(0, 0, box.left), (0, 0, box.top)])
    painted = _painted(box.of(picture), fit, placing)
    if body_colour(fit.face).max() < DARK:
        painted = cv2.LUT(painted, LIGHTENED)
    spot = view.under(fit.top)
    within = Spot(spot.x - box.left, spot.y - box.top, spot.edge)
    die = reader.read(painted, within, view.squeeze(x, y), view.way_up(x, y))
    return replace(die, spot=Spot(die.spot.x + box.left, die.spot.y + box.top, die.spot.edge))


def _painted(part: Picture, fit: Fit, placing: Floats) -> Picture:
    body = body_colour(fit.face)
    ink = 0.12 * body if body.mean() > PALE else np.full(3, min(235, 3 * body.mean() + 120))
    ace = np.dstack([body + PIP * (ink - body), _marks_of(fit.stencil)]).astype(np.float32)
    matrix = placing.copy()
    matrix[:, 2] -= placing[:, :2].sum(1) * (PATTERN_SIDE - 1) / 2
    layer = cv2.warpAffine(ace, matrix, part.shape[1::-1])
    return np.asarray(part + layer[..., 3:] * (layer[..., :3] - part), np.uint8)


@lru_cache(64)
def _marks_of(stencil: Stencil) -> Floats:
    """How thickly to paint each pixel: all of the disc, and the marks that reach out of it."""
    boldness = np.linalg.norm(stencil.picture - body_colour(stencil.picture), axis=2)
    is_marked = boldness > boldness[DISC].max() / 2
    count, parts = cv2.connectedComponents(is_marked.astype(np.uint8), connectivity=4)
    # The cloth is unlike the body too, but it lies outside the disc.
    marks = [part for part in range(1, count) if DISC[parts == part].mean() > 0.3]
    reaching = cv2.dilate(np.isin(parts, marks).astype(np.float32), np.ones((3, 3), np.uint8))
    return cv2.GaussianBlur(np.maximum(reaching, DISC | RIM), (0, 0), 0.5)
