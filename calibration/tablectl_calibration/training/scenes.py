"""Small scenes of dice, as varied as we can make them, for the ray tracer to draw."""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tablectl_calibration.training import lying, records, things
from tablectl_calibration.training.stage import TracedStage, heading
from tablectl_calibration.training.stock import TEXELS_TO_AN_EDGE, Catalogue, Texture
from tablectl_calibration.training.viewpoint import TARGET, between, viewpoint

CASINO_SHARE = 0.38
DICELESS_SHARE = 0.08
NO_MIRROR = 1e6
ANY_CLOTH = (
    *(Texture.PLAIN, Texture.PALE, Texture.BUSY) * 2,
    Texture.LITTERED,
    Texture.ROOM,
)
ODDMENTS = (things.add_chips, things.add_block, things.add_block, things.add_cable, things.add_keys)


def scene(rng: Generator, catalogue: Catalogue) -> NDArray[np.void]:
    at_a_casino = rng.random() < CASINO_SHARE
    view = viewpoint(rng, _edge(rng), low_share=0.15 if at_a_casino else 0.42)
    stage = TracedStage(rng, catalogue, view)
    record = stage.record
    record["eye"] = view.eye
    record["target"] = TARGET
    record["across"] = view.across
    record["down"] = view.down
    record["upright"] = view.upright
    record["mirror_at"] = NO_MIRROR
    record["cloth_angle"] = rng.uniform(0, 7)
    record["cloth_scale"] = math.sqrt(TEXELS_TO_AN_EDGE * view.edge) * between(rng, 0.7, 1.7)
    _light(stage)
    with_dice = rng.random() > DICELESS_SHARE
    if at_a_casino:
        _set_a_casino_table(stage, with_dice)
    else:
        _set_any_table(stage, with_dice)
    if at_a_casino and rng.random() < 0.12:
        things.add_mirror(stage)
    elif rng.random() < 0.14:
        things.add_wall(stage)
    if stage.dice and rng.random() < (0.16 if at_a_casino else 0.05):
        _add_glare(stage)
    if rng.random() < 0.14:
        things.add_reach(stage)
    return record


def _edge(rng: Generator) -> float:
    """A few dice are far too big, so that a lone pip is not learnt as an ace."""
    kind = rng.random()
    if kind < 0.04:
        return between(rng, 60, 260)
    return between(rng, 13, 20) if kind < 0.16 else between(rng, 20, 44)


def _set_a_casino_table(stage: TracedStage, with_dice: bool) -> None:
    rng = stage.rng
    stage.record["cloth"] = stage.catalogue.texture(rng, Texture.LAYOUT)
    if with_dice:
        lying.add_dice(stage, casino=rng.random() < 0.88, mixed=rng.random() < 0.7)
    if rng.random() < 0.25:
        lying.print_dice(stage)
    for _ in range(rng.integers(7)):
        things.add_chips(stage)
    if rng.random() < 0.15:
        things.add_cable(stage)


def _set_any_table(stage: TracedStage, with_dice: bool) -> None:
    rng = stage.rng
    cloths = ANY_CLOTH if with_dice else (Texture.BUSY, Texture.LITTERED, Texture.ROOM)
    stage.record["cloth"] = stage.catalogue.texture(rng, *cloths)
    stage.record["polish"] = between(rng, 0.3, 4) * (rng.random() < 0.2)
    if with_dice:
        lying.add_dice(stage, casino=False, mixed=rng.random() < 0.7)
    if rng.random() < (0.4 if with_dice else 0.8):
        for _ in range(rng.integers(1, 7)):
            ODDMENTS[rng.integers(len(ODDMENTS))](stage)


def _light(stage: TracedStage) -> None:
    """Anything from an overcast sky to one bare bulb, or a flash beside the lens."""
    rng = stage.rng
    stage.record["sky"] = stage.catalogue.texture(rng, Texture.ROOM)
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


def _add_glare(stage: TracedStage) -> None:
    """Puts a lamp where the top of a polished die mirrors it, which washes that face out."""
    rng = stage.rng
    to_eye = stage.view.eye - stage.dice[0]
    toward = to_eye / np.linalg.norm(to_eye) * (-1, -1, 1) + rng.normal(0, 0.04, 3)
    lamp = stage.record["lamps"][0]
    lamp["toward"] = toward / np.linalg.norm(toward)
    lamp["spread"] = between(rng, 0.16, 0.55)
