"""How dice lie in a scene: apart, side by side, on chips, cocked, or printed on the cloth."""

import math

import numpy as np

from tablectl.sim.paint import Floats
from tablectl_calibration.training import things
from tablectl_calibration.training.records import CHIP_THICKNESS, Kind
from tablectl_calibration.training.stage import TracedStage, heading, pitched, yawed
from tablectl_calibration.training.stock import Texture
from tablectl_calibration.training.viewpoint import between

ROOM = 0.61  # A die's footprint, between the circles inside and outside its square.
QUARTER = math.pi / 2
# A die's axes with each of its six faces up.
FACES_UP = [
    np.roll(np.diag([1.0, sign, sign]), (shift, 0), (0, 1))
    for shift in range(3)
    for sign in (1, -1)
]


def add_dice(stage: TracedStage, *, casino: bool, mixed: bool) -> None:
    """`mixed` dice are not all of one make and size."""
    rng = stage.rng
    make = stage.catalogue.make(rng, casino=casino)
    for number in range(int(between(rng, 3, 13))):
        size = rng.uniform(0.75, 1.25) if mixed and number and rng.random() < 0.3 else 1.0
        place = stage.view.anywhere(rng, 0.82 if number else 0.6)
        if not stage.has_room(place, ROOM * size):
            continue
        how = rng.random()
        if how < 0.17 and stage.has_room(place, 2.2):
            _cock(stage, make, place)
        elif 0.17 < how < 0.2 and stage.has_room(place, 1.8):
            _rest_on_chips(stage, make, place)
        else:
            _lay_in_a_row(stage, make, place, size, int(between(rng, 2, 5)) if how > 0.86 else 1)
        if mixed and rng.random() < 0.8:
            make = stage.catalogue.make(rng, casino=casino)


def _any_way_up(stage: TracedStage) -> Floats:
    rng = stage.rng
    return np.asarray(FACES_UP[rng.integers(6)] @ yawed(QUARTER * int(rng.integers(4))))


def _put(stage: TracedStage, make: int, centre: Floats, axes: Floats, size: float = 1.0) -> None:
    rng = stage.rng
    finish = stage.catalogue.makes[make]
    half = size / 2
    stage.dice.append(centre)
    stage.take_room(centre, ROOM * size)
    stage.add(
        Kind.DIE,
        centre,
        axes,
        (half, half, half),
        rounding=finish.edge_radius * half,
        reach=finish.corner_radius * half,
        gloss=finish.gloss,
        roughness=between(rng, 0.01, 0.3),
        finish=make,
        texture=stage.catalogue.texture(rng, Texture.PLAIN, Texture.BUSY),
        texture_scale=between(rng, 15, 100),
        texture_share=0.25 * rng.random() ** 5,
    )


def _lay_in_a_row(stage: TracedStage, make: int, place: Floats, size: float, count: int) -> None:
    """Dice that touch are hardest to tell apart when they are in line and show the same face."""
    rng = stage.rng
    yaw = rng.uniform(0, 7)
    way_up = _any_way_up(stage)
    alike = rng.random() < 0.3
    centres: list[Floats] = []
    centre = np.append(place, size / 2)
    for _ in range(count):
        apart = all(np.linalg.norm(centre - other) > 0.99 * size for other in centres)
        if stage.has_room(centre, ROOM * size) and apart:
            centres.append(centre)
        side = yawed(yaw + QUARTER * int(rng.integers(2)))
        slip = rng.uniform(-0.7, 0.7) * rng.random()
        centre = centre + (side[0] * (1 + 0.25 * rng.random() ** 3) + side[1] * slip) * size
    for centre in centres:
        axes = (way_up if alike else _any_way_up(stage)) @ yawed(yaw + rng.normal(0, 0.05))
        _put(stage, make, centre, axes, size)


def _rest_on_chips(stage: TracedStage, make: int, place: Floats) -> None:
    rng = stage.rng
    height = CHIP_THICKNESS * int(between(rng, 1, 6))
    under = place + heading(rng)[:2] * rng.uniform(0, 0.85)
    things.stack_chips(stage, under, rng.uniform(0.95, 1.25), height)
    _put(stage, make, np.append(place, height + 0.5), _any_way_up(stage) @ yawed(rng.uniform(0, 7)))


def _cock(stage: TracedStage, make: int, place: Floats) -> None:
    """One side of the die is raised, on chips, on another die's edge or against a wall."""
    rng = stage.rng
    lean = math.radians(rng.uniform(9, 43))
    yaw = rng.uniform(0, 7)
    twist = 0 if rng.random() < 0.7 else rng.uniform(-0.8, 0.8)
    axes = _any_way_up(stage) @ yawed(twist) @ pitched(lean) @ yawed(yaw)
    raised = yawed(yaw)[0, :2]
    _put(stage, make, np.append(place, np.abs(axes[:, 2]).sum() / 2), axes)
    pivot = place - raised * (math.cos(lean) - math.sin(lean)) / 2
    behind = place - raised * float(np.abs(axes[:, :2] @ raised).sum()) / 2
    support = rng.random()
    if support < 0.62:
        along = rng.uniform(0.55, 1)
        radius = things.chip_radius(rng)
        under = pivot + raised * (along * math.cos(lean) + radius)
        things.stack_chips(stage, under, radius, along * math.sin(lean))
    elif support < 0.74:
        things.stand_block(stage, behind - raised, yaw, (1, 3, rng.uniform(0.5, 1.5)))
        stage.take_room(behind - raised, 2)
    elif support < 0.84:
        half = 1, 2, 0.4 * math.sin(lean)
        under = pivot + raised * (0.8 * math.cos(lean) + 1)
        things.stand_block(stage, under, yaw, half)
        stage.take_room(under, 1.6)
    else:
        _put(stage, make, np.append(behind - raised / 2, 0.5), _any_way_up(stage) @ yawed(yaw))


def print_dice(stage: TracedStage) -> None:
    """A layout prints its dice in pairs."""
    rng = stage.rng
    half = between(rng, 0.4, 1.2)
    axes = yawed(rng.uniform(0, 7))
    place = stage.view.anywhere(rng, 0.8)
    style = {
        "rounding": half * rng.uniform(0.02, 0.4),
        "finish": stage.catalogue.make(rng, casino=rng.random() < 0.4),
        "spot_depth": rng.uniform(0.05, 0.15) * (rng.random() < 0.35),
        "texture_share": rng.uniform(0, 0.25),
    }
    outline_only = style["spot_depth"] > 0 and rng.random() < 0.4
    for _ in range(2):
        turned = _any_way_up(stage) @ axes
        stage.add(Kind.PRINTED_DIE, (*place, 0), turned, (half,) * 3, inlay=outline_only, **style)
        place = place + axes[0, :2] * half * rng.uniform(2.1, 2.7)
