"""Small scenes of dice, as varied as we can make them, for the ray tracer to draw."""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tablectl_calibration.training import lying, records, things
from tablectl_calibration.training.stage import Stage, heading
from tablectl_calibration.training.stock import TEXELS_TO_AN_EDGE, Catalogue, Texture
from tablectl_calibration.training.viewpoint import TARGET, between, viewpoint

CASINO_SHARE = 0.3
DICELESS_SHARE = 0.14
ANY_CLOTH = (Texture.PLAIN, Texture.PLAIN, Texture.PALE, Texture.BUSY, Texture.LITTERED)
ODDMENTS = (things.add_chips, things.add_block, things.add_block, things.add_cable, things.add_keys)


def scenes(seed: int, catalogue: Catalogue, numbers: range) -> NDArray[np.void]:
    drawn = np.empty(len(numbers), records.SCENE)
    for place, number in enumerate(numbers):
        drawn[place] = _scene(np.random.default_rng([seed, 1, number]), catalogue)
    return drawn


def _scene(rng: Generator, catalogue: Catalogue) -> NDArray[np.void]:
    view = viewpoint(rng, _edge(rng))
    stage = Stage(rng, catalogue, view)
    record = stage.record
    record["eye"] = view.eye
    record["target"] = TARGET
    record["across"] = view.across
    record["down"] = view.down
    record["upright"] = view.upright
    record["cloth_angle"] = rng.uniform(0, 7)
    record["cloth_scale"] = math.sqrt(TEXELS_TO_AN_EDGE * view.edge) * between(rng, 0.7, 1.7)
    _light(stage)
    with_dice = rng.random() > DICELESS_SHARE
    if rng.random() < CASINO_SHARE:
        _set_a_casino_table(stage, with_dice)
    else:
        _set_any_table(stage, with_dice)
    if rng.random() < 0.12:
        things.add_wall(stage)
    if rng.random() < 0.14:
        things.add_reach(stage)
    return record


def _edge(rng: Generator) -> float:
    """A few dice are far too big, so that a lone pip is not learnt as an ace."""
    kind = rng.random()
    if kind < 0.07:
        return between(rng, 60, 260)
    return between(rng, 11, 20) if kind < 0.22 else between(rng, 19, 56)


def _set_a_casino_table(stage: Stage, with_dice: bool) -> None:
    rng = stage.rng
    stage.record["cloth"] = stage.catalogue.texture(rng, Texture.LAYOUT)
    if with_dice:
        lying.add_dice(stage, stage.catalogue.make(rng, casino=rng.random() < 0.8), mixed=False)
    if rng.random() < 0.35:
        lying.print_dice(stage)
    for _ in range(rng.integers(7)):
        things.add_chips(stage)
    if rng.random() < 0.15:
        things.add_cable(stage)


def _set_any_table(stage: Stage, with_dice: bool) -> None:
    rng = stage.rng
    cloths = ANY_CLOTH if with_dice else (Texture.BUSY, Texture.LITTERED)
    stage.record["cloth"] = stage.catalogue.texture(rng, *cloths)
    stage.record["polish"] = between(rng, 0.3, 4) * (rng.random() < 0.2)
    if with_dice:
        lying.add_dice(stage, stage.catalogue.make(rng, casino=False), mixed=rng.random() < 0.6)
    if rng.random() < (0.4 if with_dice else 0.8):
        for _ in range(rng.integers(1, 7)):
            ODDMENTS[rng.integers(len(ODDMENTS))](stage)


def _light(stage: Stage) -> None:
    """Anything from an overcast sky to one bare bulb, or a flash beside the lens."""
    rng = stage.rng
    stage.record["sky"] = stage.catalogue.texture(rng, Texture.BUSY, Texture.LITTERED)
    stage.record["ambient"] = between(rng, 0.06, 1.2) * np.exp(rng.normal(0, 0.08, 3))
    lamps = stage.record["lamps"]
    lamps["spread"] = 0.1
    count = int(between(rng, 1, records.LAMPS + 1))
    for number in range(count):
        toward = heading(rng) * between(rng, 0.15, 2.5) + (0, 0, 1)
        if rng.random() < 0.1:
            toward = stage.view.eye / np.linalg.norm(stage.view.eye) + rng.normal(0, 0.08, 3)
        colour = rng.uniform(0.2, 1.2) / count * np.exp(rng.normal(0, 0.08, 3))
        lamps[number] = toward / np.linalg.norm(toward), colour, between(rng, 0.03, 0.6)
