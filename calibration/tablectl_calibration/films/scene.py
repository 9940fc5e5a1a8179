"""Seeded tables, with their cameras, lamps and dice."""

import colorsys
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.random import Generator

from tablectl.sim.finish import Finish
from tablectl.sim.paint import Colour, Floats
from tablectl.vision.view.side import Side
from tablectl_calibration.films.camera import PinholeCamera, axes_towards
from tablectl_calibration.films.pieces import DIE_EDGE
from tablectl_calibration.films.table import TableShape

SIDES = (Side.RIGHT, Side.BOTTOM, Side.LEFT, Side.TOP)  # They go clockwise.
CRAPS_LENGTH = 4.2
CLOTH_HUES = (140, 150, 150, 185, 220, 275, 350)


class TableKind(StrEnum):
    CRAPS = "craps"
    TRAY = "tray"
    CLOTH = "cloth"  # This is a close-up with no walls.


@dataclass(frozen=True)
class Scene:
    kind: TableKind
    table: TableShape
    camera: PinholeCamera
    side: Side | None  # At a craps end, dice fly in from this side of the picture.
    dice: int  # A throw has this many.
    cloth: Colour
    finish: Finish
    lamp: Floats  # It points towards the lamp.
    shadow: float  # A shadow takes this share of the light.

    @property
    def view_end(self) -> float:
        """How far along the table the camera sees."""
        return float(self.camera.on_cloth(self.camera.corners())[:, 0].max())


def any_scene(
    rng: Generator, kind: TableKind, size: tuple[int, int], rate: float, side: Side | None = None
) -> Scene:
    if kind is TableKind.CRAPS:
        drawn = SIDES[rng.integers(4)]
        side = side or drawn
        table, camera = _craps_end(rng, size, rate, side)
    else:
        side = None
        table, camera = _close_up(rng, size, rate, walled=kind is TableKind.TRAY)
    roomy = camera.position[2] * min(size) / camera.focal_length > 9 * DIE_EDGE
    dice = 5 if kind is not TableKind.CRAPS and roomy and rng.random() < 0.4 else 2
    hue = float(rng.choice(CLOTH_HUES))
    cloth = any_colour(rng, hue, (0.55, 0.95), (0.3, 0.6))
    # Some tables have a wooden or leather top.
    if kind is not TableKind.CRAPS and rng.random() < 0.3:
        hue = 30
        cloth = any_colour(rng, hue, (0.1, 0.6), (0.2, 0.65))
    lamp = np.array([*rng.uniform(-0.45, 0.45, 2), 1])
    lamp /= np.linalg.norm(lamp)
    finish = _any_finish(rng, hue, ivory_share=0.1 if kind is TableKind.CRAPS else 0.5)
    return Scene(kind, table, camera, side, dice, cloth, finish, lamp, rng.uniform(0.2, 0.55))


def _craps_end(
    rng: Generator, size: tuple[int, int], rate: float, side: Side
) -> tuple[TableShape, PinholeCamera]:
    """Larger dice mean a smaller view, so the table shrinks to fit it, as far as a tub's size."""
    smallest = max(18, size[0] / 85)
    edge = rng.uniform(smallest, np.clip(size[0] / 42, smallest + 2, 45))
    view = np.array(size) * DIE_EDGE / edge
    along, across = view if side in (Side.LEFT, Side.RIGHT) else view[::-1]
    width = min(1.25, across * rng.uniform(0.82, 1.04))
    table = TableShape(CRAPS_LENGTH, width, wall=rng.uniform(0.16, 0.25), corner=0.2 * width)
    target = np.array([along * rng.uniform(0.42, 0.48), 0, 0])
    roll = SIDES.index(side) * np.pi / 2 + rng.normal(0, 0.025)
    height = rng.uniform(1.2, 2.2)
    exposure = 1 / rng.choice([60, 100, 120, 250, 500])
    return table, _aim(rng, table, size, rate, target, height, edge, roll, exposure)


def _close_up(
    rng: Generator, size: tuple[int, int], rate: float, walled: bool
) -> tuple[TableShape, PinholeCamera]:
    edge = rng.uniform(40, np.clip(min(size) / (8 if walled else 6.5), 42, 110))
    along, across = np.array(size) * DIE_EDGE / edge
    table = TableShape(2.0, 2.0, wall=0, corner=0.01)
    roll = rng.uniform(0, 2 * np.pi)
    if walled:
        length, width = along * rng.uniform(0.7, 0.95), across * rng.uniform(0.8, 0.95)
        corner = min(length, width) * rng.uniform(0.05, 0.49)
        table = TableShape(length, width, rng.uniform(0.025, 0.05), corner)
        roll = rng.normal(0, 0.04)
    target = np.array([table.length / 2, 0, 0])
    height = max(0.45, along * rng.uniform(0.9, 1.6))
    exposure = 1 / rng.choice([30, 50, 60, 120, 250])
    return table, _aim(rng, table, size, rate, target, height, edge, roll, exposure)


def _aim(
    rng: Generator,
    table: TableShape,
    size: tuple[int, int],
    rate: float,
    target: Floats,
    height: float,
    edge: float,
    roll: float,
    exposure: float,
) -> PinholeCamera:
    """The camera hangs inside the walls, so that none of them hides the cloth."""
    lean = rng.uniform(-0.28, 0.28, 2) * rng.choice([0.15, 1])
    position = target + height * np.array([*lean, 1])
    while table.room_at(position) < 0.01:
        position[:2] = target[:2] + 0.9 * (position - target)[:2]
    return PinholeCamera(
        size,
        position,
        axes_towards(target - position, roll),
        focal_length=edge * float(np.linalg.norm(target - position)) / DIE_EDGE,
        rate=rate,
        exposure=min(exposure, 1 / rate),
        readout=min(rng.uniform(0.008, 0.03), 1 / rate),
        noise=rng.uniform(1, 3.5),
        self_exposing=bool(rng.random() < 0.4),
    )


def _any_finish(rng: Generator, cloth_hue: float, ivory_share: float) -> Finish:
    spread = rng.uniform(0.5, 0.58)
    radii = (rng.uniform(0.18, 0.23),) * 6
    spreads = ((spread, spread),) * 6
    if rng.random() < ivory_share:
        return Finish(
            body=any_colour(rng, 45, (0, 0.2), (0.8, 0.95)),
            inks=((0.06, 0.06, 0.06),) * 6,
            pip_radii=radii,
            pip_spreads=((0.5, 0.5),) * 6,
            pip_depth=rng.uniform(0, 0.6),
            edge_radius=rng.uniform(0.08, 0.22),
            clarity=0,
        )
    # No house buys dice of its cloth's colour.
    hues = [hue for hue in (0, 0, 0, 35, 130, 225, 285) if 45 < (hue - cloth_hue) % 360 < 315]
    return Finish(
        body=any_colour(rng, float(rng.choice(hues)), (0.8, 0.97), (0.5, 0.85)),
        pip_radii=radii,
        pip_spreads=spreads,
        stamp=float(rng.choice([0, 0.5])),
        clarity=rng.uniform(0.05, 0.6),
        gloss=rng.uniform(0.1, 0.6),
    )


def any_colour(
    rng: Generator, hue: float, saturation: tuple[float, float], value: tuple[float, float]
) -> Colour:
    """A colour near `hue`, which is in degrees."""
    near = (hue + rng.uniform(-8, 8)) / 360 % 1
    return colorsys.hsv_to_rgb(near, rng.uniform(*saturation), rng.uniform(*value))[::-1]
