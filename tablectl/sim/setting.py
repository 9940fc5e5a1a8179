"""One simulated table and its camera."""

import colorsys
from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from tablectl.sim.cube import Light
from tablectl.sim.finish import Finish
from tablectl.sim.paint import Colour


@dataclass(frozen=True)
class Setting:
    """The default is the demo's: red casino dice on green, at 720p."""

    width: int = 1280
    height: int = 720
    edge: float = 27.0  # This is a die's edge, in pixels.
    cloth: Colour = (0.26, 0.45, 0.06)
    finish: Finish = field(default_factory=Finish)
    light: Light = field(default_factory=Light)
    font: int = 4  # This is the number of one of OpenCV's fonts.
    askew: float = 0.0  # The layout is turned in the view by this many degrees.
    focal_length: float = 1.2  # It is measured in picture widths.
    # This is the point under the camera, as shares of the view's width and height.
    nadir: tuple[float, float] = (0.5, 0.5)
    blur: float = 0.55
    grain: float = 1.4
    drift: float = 0.0  # The brightness wanders by this share of itself.


def any_setting(rng: Generator) -> Setting:
    """A table that an installer would pass, with dice that a house might use."""
    width, height = (1920, 1080) if rng.random() < 0.3 else (1280, 720)
    x, y = rng.normal(0, 0.35, 2)
    length = float(np.sqrt(x * x + y * y + 1))
    ambient, shadow, softness = rng.uniform((0.4, 0.15, 0.04), (0.8, 0.6, 0.2))
    light = Light((x / length, y / length, 1 / length), ambient, shadow, softness)
    cloth_hue = rng.choice([140, 150, 185, 220, 230, 275, 350])
    return Setting(
        width,
        height,
        edge=rng.uniform(24, 32),
        cloth=_colour(rng, cloth_hue, (0.6, 0.95), (0.3, 0.6)),
        finish=_any_finish(rng, cloth_hue),
        light=light,
        font=int(rng.integers(5)),
        askew=rng.uniform(-4, 4),
        focal_length=rng.uniform(0.9, 1.8),
        nadir=(rng.uniform(0.35, 0.65), rng.uniform(0.25, 0.75)),
        blur=rng.uniform(0.45, 0.9),
        grain=rng.uniform(0.8, 3.5),
        drift=rng.uniform(0, 0.15),
    )


def _any_finish(rng: Generator, cloth_hue: float) -> Finish:
    spread = rng.uniform(0.5, 0.6)
    radii = (spread * rng.uniform(0.35, 0.44),) * 6
    if rng.random() < 0.25:
        # Dice that are thrown in a tray are often ivory, with rounded edges.
        return Finish(
            body=_colour(rng, 45, (0, 0.2), (0.8, 0.95)),
            inks=((0.06, 0.06, 0.06),) * 6,
            pip_radii=radii,
            pip_spreads=((0.9 * spread, 0.9 * spread),) * 6,
            pip_depth=rng.uniform(0, 0.7),
            edge_radius=rng.uniform(0.1, 0.25),
            clarity=0,
        )
    hues = [0, 0, 0, 355, 35, 130, 225, 285]
    # The manual advises dice of another colour than the cloth.
    contrasting = [hue for hue in hues if 25 < (hue - cloth_hue) % 360 < 335]
    return Finish(
        body=_colour(rng, rng.choice(contrasting), (0.8, 0.97), (0.5, 0.85)),
        pip_radii=radii,
        pip_spreads=((spread, spread),) * 6,
        stamp=rng.choice([0, 0.5]),
        clarity=rng.uniform(0.1, 0.7),
        gloss=rng.uniform(0.1, 0.7),
    )


def _colour(
    rng: Generator, hue: float, saturation: tuple[float, float], value: tuple[float, float]
) -> Colour:
    turned = (hue + rng.normal(0, 5)) / 360 % 1
    red, green, blue = colorsys.hsv_to_rgb(turned, rng.uniform(*saturation), rng.uniform(*value))
    return blue, green, red
