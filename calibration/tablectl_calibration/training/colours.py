"""Random colours."""

import colorsys

from numpy.random import Generator

from tablectl.sim.paint import Colour


def any_colour(
    rng: Generator, saturation: tuple[float, float] = (0, 1), value: tuple[float, float] = (0.05, 1)
) -> Colour:
    return colorsys.hsv_to_rgb(rng.random(), rng.uniform(*saturation), rng.uniform(*value))


def pale(rng: Generator) -> Colour:
    return any_colour(rng, (0, 0.3 * rng.random()), (0.72, 1))


def dark(rng: Generator) -> Colour:
    return any_colour(rng, (0, 0.6), (0.01, 0.2))


def rich(rng: Generator) -> Colour:
    return any_colour(rng, (0.55, 1), (0.25, 0.9))


def ink(rng: Generator) -> Colour:
    return (pale, any_colour, any_colour, dark)[rng.integers(4)](rng)


def times(colour: Colour, gain: float) -> Colour:
    return (min(1, colour[0] * gain), min(1, colour[1] * gain), min(1, colour[2] * gain))


def skin(rng: Generator) -> Colour:
    hue, saturation, value = rng.uniform(0.02, 0.1), rng.uniform(0.2, 0.6), rng.uniform(0.3, 0.95)
    red, green, blue = colorsys.hsv_to_rgb(hue, saturation, value)
    return blue, green, red
