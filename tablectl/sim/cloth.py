"""One end of a craps layout, with the printed dice that trouble a camera."""

from itertools import pairwise

import cv2
import numpy as np

from tablectl.sim import props
from tablectl.sim.paint import Colour, Floats, capsule, fill
from tablectl.sim.setting import Setting

PLAN_WIDTH = 1280  # The layout is planned on a view this wide, and then scaled.
WALL = 34
WHITE = (0.8, 0.86, 0.88)
GOLD = (0.25, 0.75, 0.9)
RED = (0.16, 0.16, 0.78)
BLACK = (0.06, 0.06, 0.06)
RAIL = (0.08, 0.11, 0.17)
# Each row of lamps under the cloth is given by where it starts and how many lamps it has.
LAMP_ROWS = [((300, 178), 4), ((530, 178), 4), ((340, 335), 6), ((700, 515), 5), ((250, 672), 8)]


def draw_cloth(setting: Setting) -> Floats:
    width = setting.width
    height = setting.height
    canvas: Floats = np.full((height, width, 3), setting.cloth, np.float32)
    _print_layout(canvas, width / PLAN_WIDTH, setting.font)
    turned = cv2.getRotationMatrix2D((width / 2, height / 2), setting.askew, 1)
    canvas = cv2.warpAffine(canvas, turned, (width, height), borderValue=setting.cloth)
    canvas[:, : WALL * width // PLAN_WIDTH] = RAIL
    across, down = np.meshgrid(np.linspace(-1, 1, width), np.linspace(-0.6, 0.6, height))
    vignette = 1 - 0.16 * (across**2 + down**2)
    return np.asarray(canvas * vignette[..., None], np.float32)


def _print_layout(canvas: Floats, scale: float, font: int) -> None:
    def line(*points: tuple[float, float]) -> None:
        for start, end in pairwise(np.array(points) * scale):
            fill(canvas, capsule(start, end, 3 * scale), WHITE)

    def text(x: float, y: float, height: float, words: str, colour: Colour) -> None:
        props.print_text(canvas, (x * scale, y * scale), height * scale, words, colour, font)

    def die(x: float, y: float, edge: float, face: int, colour: Colour, ink: Colour) -> None:
        props.print_die(canvas, (x * scale, y * scale), edge * scale**0.5, face, colour, ink)

    line((80, 40), (960, 40), (960, 690), (80, 690), (80, 40))
    line((160, 40), (160, 610), (960, 610))
    for y in 200, 360, 540:
        line((160, y), (960, y))
    for column, number in enumerate(["4", "5", "SIX", "8", "NINE", "10"]):
        x = 270 + 115 * column
        line((x, 40), (x, 200))
        text(x + 57, 150, 44 if number.isdigit() else 25, number, GOLD)
    text(560, 284, 78, "COME", RED)
    text(560, 420, 34, "2  3  4  9  10  11  12", GOLD)
    text(560, 490, 44, "FIELD", GOLD)
    text(500, 578, 26, "Don't Pass Bar", WHITE)
    text(560, 654, 38, "PASS LINE", WHITE)
    for x, y in (196, 120), (234, 120), (720, 575), (758, 575):
        die(x, y, 32, 6, WHITE, BLACK)
    for box, faces in enumerate([(3, 3), (5, 5), (4, 4), (2, 2), (1, 2), (1, 1), (6, 6), (5, 6)]):
        x = 1000 + 130 * (box % 2)
        y = 130 + 115 * (box // 2)
        line((x, y), (x + 130, y), (x + 130, y + 115), (x, y + 115), (x, y))
        colour, ink = (WHITE, BLACK) if box < 4 else (RED, WHITE)
        for offset, face in zip((42, 88), faces, strict=True):
            die(x + offset, y + 57, 40, face, colour, ink)
