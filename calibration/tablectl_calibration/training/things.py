"""The solid things on a table that are not dice."""

import math

import numpy as np
from numpy.random import Generator

from tablectl.sim.paint import Colour, Floats
from tablectl_calibration.training.colours import any_colour, dark, ink, pale, skin
from tablectl_calibration.training.records import CHIP_THICKNESS, Kind
from tablectl_calibration.training.stage import TracedStage, heading, pitched, yawed
from tablectl_calibration.training.stock import Texture
from tablectl_calibration.training.viewpoint import between

SPOT_COUNTS = (0, 0, 3, 4, 4, 4, 5, 6, 6, 6, 8, 8, 10, 12, 16)


def chip_radius(rng: Generator) -> float:
    """Mostly a casino's chip beside a casino's die, but also coins, counters and the puck."""
    return rng.uniform(0.95, 1.25) if rng.random() < 0.6 else between(rng, 0.4, 2.1)


def stack_chips(stage: TracedStage, place: Floats, radius: float, height: float) -> None:
    rng = stage.rng
    round_spots = rng.random() < 0.35
    spot_width = rng.uniform(0.07, 0.19)
    stage.take_room(place, radius)
    stage.add(
        Kind.CHIPS,
        (place[0], place[1], height / 2),
        yawed(rng.uniform(0, 7)),
        (radius, radius, height / 2),
        rounding=min(height / 2, 0.03 if rng.random() < 0.8 else 0.2),
        gloss=rng.random() ** 3,
        colour=any_colour(rng, (0.4, 1), (0.2, 0.9)) if rng.random() < 0.6 else ink(rng),
        trim=pale(rng) if rng.random() < 0.8 else ink(rng),
        spots=SPOT_COUNTS[rng.integers(len(SPOT_COUNTS))],
        spot_width=spot_width,
        spot_depth=spot_width + rng.uniform(0.02, 0.22),
        round_spots=round_spots,
        inlay=rng.uniform(0.2, 0.62) * (rng.random() < 0.65),
        texture=stage.catalogue.texture(rng, Texture.LEGEND, Texture.LEGEND, Texture.BUSY),
        texture_scale=rng.uniform(60, 130) / radius,
        texture_share=rng.random() < 0.5,
    )


def add_chips(stage: TracedStage) -> None:
    rng = stage.rng
    radius = chip_radius(rng)
    place = stage.beside_a_die(radius)
    if stage.has_room(place, radius):
        stack_chips(stage, place, radius, CHIP_THICKNESS * int(between(rng, 1, 12)))


def stand_block(
    stage: TracedStage, place: Floats, yaw: float, half: tuple[float, float, float]
) -> None:
    rng = stage.rng
    stage.add(
        Kind.BLOCK,
        (place[0], place[1], half[2]),
        yawed(yaw),
        half,
        rounding=min(half) * between(rng, 0.03, 1),
        gloss=rng.random() ** 2,
        colour=ink(rng),
        texture=stage.catalogue.texture(rng, Texture.PLAIN, Texture.BUSY, Texture.LITTERED),
        texture_scale=between(rng, 12, 90),
        texture_share=rng.random() < 0.65,
    )


def add_block(stage: TracedStage) -> None:
    """A box, a pebble, a bead or a ball."""
    rng = stage.rng
    size = between(rng, 0.15, 2)
    half = size, size * rng.uniform(0.4, 1), size * rng.uniform(0.2, 1)
    place = stage.beside_a_die(1.2 * size)
    if stage.has_room(place, 1.2 * size):
        stage.take_room(place, 1.2 * size)
        stand_block(stage, place, rng.uniform(0, 7), half)


def add_wall(stage: TracedStage) -> None:
    """A table's rail or the side of a tray, just beyond the last die."""
    rng = stage.rng
    yaw = rng.uniform(0, 7)
    outward = yawed(yaw)[0]
    last = max((float(die @ outward) for die in stage.dice), default=0)
    half = between(rng, 0.15, 3), 30, between(rng, 0.2, 1.6)
    stand_block(stage, outward * (last + 0.7 + rng.exponential(0.6) + half[0]), yaw, half)


def add_mirror(stage: TracedStage) -> None:
    """A craps table's mirror, just beyond the last die. Each die has its double behind it."""
    rng = stage.rng
    outward = heading(rng)
    at = max((float(die @ outward) for die in stage.dice), default=0) + rng.uniform(0.6, 1)
    stage.record["to_mirror"] = outward
    stage.record["mirror_at"] = at
    stage.record["mirror_tint"] = rng.uniform(0.35, 0.95) * np.exp(rng.normal(0, 0.06, 3))
    for solid in stage.record["solids"][: stage.record["count"]].copy():
        gap = at - float(solid["centre"] @ outward)
        if solid["kind"] == Kind.DIE and gap < 3:
            fields = {name: solid[name] for name in solid.dtype.names}
            fields["centre"] = solid["centre"] + 2 * gap * outward
            fields["axes"] = solid["axes"] - 2 * np.outer(solid["axes"] @ outward, outward)
            stage.add(**fields)
    along = np.array([-outward[1], outward[0], 0]) * 30
    _rod(stage, outward * at - along, outward * at + along, between(rng, 0.03, 0.15), ink(rng))


def add_keys(stage: TracedStage) -> None:
    """Lettered keys, tiles or cubes, in rows."""
    rng = stage.rng
    size = between(rng, 0.3, 0.9)
    half = size, size * rng.uniform(0.8, 1), size * rng.uniform(0.2, 1)
    axes = yawed(rng.uniform(0, 7))
    corner = stage.view.anywhere(rng, 0.9)
    pitch = 2 * size * rng.uniform(1.05, 1.35)
    rounding = min(half) * rng.uniform(0.1, 0.6)
    for column, row in np.ndindex(int(rng.integers(1, 4)), int(rng.integers(1, 3))):
        place = corner + (axes[0, :2] * column + axes[1, :2] * row) * pitch
        if stage.has_room(place, size):
            stage.take_room(place, size)
            stage.add(
                Kind.BLOCK,
                (place[0], place[1], half[2]),
                axes,
                half,
                rounding=rounding,
                gloss=0.5,
                texture=stage.catalogue.texture(rng, Texture.LEGEND),
                texture_scale=55 / size,
                texture_share=1,
            )


def _rod(stage: TracedStage, start: Floats, end: Floats, radius: float, colour: Colour) -> None:
    dx, dy, dz = (end - start).tolist()
    stage.add(
        Kind.BLOCK,
        (start + end) / 2,
        pitched(math.atan2(dz, math.hypot(dx, dy))) @ yawed(math.atan2(dy, dx)),
        (math.hypot(dx, dy, dz) / 2 + radius, radius, radius),
        rounding=radius,
        gloss=0.5,
        colour=colour,
        texture=stage.catalogue.texture(stage.rng, Texture.PLAIN),
        texture_scale=30,
        texture_share=0.08,
    )


def add_cable(stage: TracedStage) -> None:
    """A cable, a pen or the hook of the stick, lying on the cloth."""
    rng = stage.rng
    radius = between(rng, 0.06, 0.3)
    colour = (dark, ink, skin)[rng.integers(3)](rng)
    point = np.append(stage.beside_a_die(radius), radius)
    step = heading(rng) * rng.uniform(0.7, 3)
    bend = yawed(rng.normal(0, 0.5))
    for _ in range(rng.integers(1, 6)):
        if not all(stage.has_room(point + step * share, radius) for share in (0.25, 0.5, 0.75, 1)):
            return
        _rod(stage, point, point + step, radius, colour)
        point = point + step
        step = step @ bend


def add_reach(stage: TracedStage) -> None:
    """Fingers or the stick, held over or beside a die."""
    rng = stage.rng
    near = stage.dice[0][:2] if stage.dice else stage.view.anywhere(rng, 0.8)
    tip = np.append(near + rng.normal(0, 0.8, 2), rng.uniform(1.4, 2.2))
    back = heading(rng)
    aside = np.array([-back[1], back[0], 0])
    back[2] = rng.uniform(0.1, 0.6)
    if rng.random() < 0.35:
        _rod(
            stage, tip - back * rng.uniform(0, 3), tip + back * 14, rng.uniform(0.12, 0.3), ink(rng)
        )
        return
    colour = skin(rng)
    for finger in range(rng.integers(1, 5)):
        start = tip + aside * finger * rng.uniform(0.9, 1.15) + back * rng.uniform(0, 0.8)
        _rod(stage, start, tip + aside * finger * 0.85 + back * 4, rng.uniform(0.38, 0.52), colour)
    _rod(stage, tip + aside + back * 5.5, tip + aside + back * 14, 1.7, colour)
