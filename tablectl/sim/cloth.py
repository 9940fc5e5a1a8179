"""One end of a craps layout, with the printed dice and the chips that trouble a camera."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from tablectl.sim import props
from tablectl.sim.paint import Colour, Floats, capsule, fill

WIDTH, HEIGHT = 1280, 720
EDGE = 27.0  # of a die, in pixels
CLOTHS: list[Colour] = [(0.26, 0.45, 0.06), (0.5, 0.27, 0.08), (0.3, 0.38, 0.05)]
CHIPS: list[Colour] = [(0.12, 0.12, 0.75), (0.1, 0.1, 0.1), (0.65, 0.25, 0.15), (0.55, 0.2, 0.5)]
WHITE, GOLD, RED, BLACK = (
    (0.8, 0.86, 0.88),
    (0.25, 0.75, 0.9),
    (0.16, 0.16, 0.78),
    (0.06, 0.06, 0.06),
)


def draw_cloth(rng: Generator) -> tuple[Floats, list[Floats]]:
    """The picture, and where its chips lie."""
    canvas = np.empty((HEIGHT, WIDTH, 3), np.float32)
    canvas[:] = CLOTHS[rng.integers(len(CLOTHS))]
    fill(canvas, [(0, 0), (34, 0), (34, HEIGHT), (0, HEIGHT)], (0.08, 0.11, 0.17))
    _print_layout(canvas)
    chips = [rng.uniform((150, 250), (930, 660)) for _ in range(5)]
    for chip in chips:
        colour = CHIPS[rng.integers(len(CHIPS))]
        props.draw_chip(canvas, chip, EDGE, colour, angle=rng.uniform(0, 6), stack=(2, 3))
    across, down = np.meshgrid(np.linspace(-1, 1, WIDTH), np.linspace(-0.6, 0.6, HEIGHT))
    canvas *= (1 - 0.16 * (across**2 + down**2))[..., None]
    return canvas, chips


def _print_layout(canvas: Floats) -> None:
    def line(*points: tuple[float, float]) -> None:
        for start, end in pairwise(points):
            fill(canvas, capsule(start, end, 3), WHITE)

    line((80, 40), (960, 40), (960, 690), (80, 690), (80, 40))
    line((160, 40), (160, 610), (960, 610))
    for y in 200, 360, 540:
        line((160, y), (960, y))
    for column, number in enumerate(["4", "5", "SIX", "8", "NINE", "10"]):
        x = 270 + 115 * column
        line((x, 40), (x, 200))
        props.print_text(canvas, (x + 57, 150), 44 if number.isdigit() else 25, number, GOLD)
    props.print_text(canvas, (560, 284), 78, "COME", RED, weight=0.08)
    props.print_text(canvas, (560, 420), 34, "2  3  4  9  10  11  12", GOLD)
    props.print_text(canvas, (560, 490), 44, "FIELD", GOLD)
    props.print_text(canvas, (500, 578), 26, "Don't Pass Bar", WHITE)
    props.print_text(canvas, (560, 654), 38, "PASS LINE", WHITE)
    for x, y in (196, 120), (234, 120), (720, 575), (758, 575):
        props.print_die(canvas, (x, y), 32, 6, WHITE, BLACK)
    for box, faces in enumerate([(3, 3), (5, 5), (4, 4), (2, 2), (1, 2), (1, 1), (6, 6), (5, 6)]):
        x, y = 1000 + 130 * (box % 2), 130 + 115 * (box // 2)
        line((x, y), (x + 130, y), (x + 130, y + 115), (x, y + 115), (x, y))
        colour, ink = (WHITE, BLACK) if box < 4 else (RED, WHITE)
        for offset, face in zip((42, 88), faces, strict=True):
            props.print_die(canvas, (x + offset, y + 57), 40, face, colour, ink)
