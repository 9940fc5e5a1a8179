"""What is on the simulated table at one moment, and the camera's frame of it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from tablectl.sim import cloth, props
from tablectl.sim.cube import Pose, draw_die, draw_shadow, rotation
from tablectl.sim.paint import SUBPIXEL_BITS, Colour, Floats
from tablectl.sim.setting import Setting
from tablectl.vision.pictures.picture import Picture

FPS = 30
SHUTTER = 0.3  # The shutter is open for this share of a frame's time.
DRIFT_S = 40.0
NEIGHBOURS = np.ones((3, 3), np.uint8)
GLOWS: list[Colour] = [(0.3, 1, 0.3), (0.2, 0.7, 1), (1, 1, 1)]


@dataclass(frozen=True, eq=False)
class StagedDie:
    at: Floats
    turned: Floats
    lift: float = 0.0
    speed: Floats | None = None  # It is in pixels a frame, and None for a die at rest.


@dataclass(frozen=True, eq=False)
class Chip:
    at: Floats
    colour: Colour
    angle: float
    spots: int = 6


class Stage:
    def __init__(self, setting: Setting, rng: Generator) -> None:
        self.setting = setting
        self.dice: list[StagedDie] = []
        self.chips: list[Chip] = []
        self.lamps: dict[int, bool] = {}  # This has each row that is on, and whether it blinks.
        self.idle_hand: Floats | None = None  # A hand rests at this place, and fidgets.
        self._frame_count = 0
        # A die in motion is drawn opaque, which is quicker, in about the colour that it averages.
        body = np.multiply(setting.finish.body, 1 - 0.6 * setting.finish.clarity).tolist()
        self._moving_finish = replace(
            setting.finish, body=tuple(body), clarity=0, stamp=0, pip_depth=0
        )
        self._cloth = self._photographed(cloth.draw_cloth(setting))
        noise = rng.standard_normal((setting.height + 60, setting.width, 3), np.float32)
        self._grain = cv2.convertScaleAbs(np.maximum(noise + 2.5, 0), alpha=setting.grain)
        # The still layers are cached. Each keeps two pictures, because lamps blink.
        self._with_lamps_and_chips = lru_cache(2)(self._draw_lamps_and_chips)
        self._with_resting_dice = lru_cache(2)(self._draw_resting_dice)
        self._with_gain = lru_cache(2)(self._apply_gain)

    def frame(self, *limbs: props.Silhouette, tossed: Chip | None = None) -> Picture:
        self._frame_count += 1
        setting = self.setting
        seconds = self._frame_count / FPS
        rows = tuple(row for row, blinks in self.lamps.items() if not blinks or seconds % 0.8 < 0.4)
        resting = tuple(die for die in self.dice if die.speed is None)
        gain = round(1 + setting.drift * math.sin(math.tau * seconds / DRIFT_S), 2)
        # Each frame takes its noise from another part of one tall picture, which is quick.
        grain_top = self._frame_count * 23 % 60
        picture = self._with_gain(rows, tuple(self.chips), resting, gain)
        frame = cv2.add(picture, self._grain[grain_top : grain_top + setting.height])
        for die in self.dice:
            if die.speed is not None:
                self._add_moving(frame, die)
        if tossed:
            self._add_chip(frame, tossed)
        palm = self.idle_hand
        if palm is not None:
            fidget = np.sin([1.3 * seconds, 2.1 * seconds]) * max(0, np.sin(0.5 * seconds))
            elbow = (palm[0] + 3 * setting.edge, setting.height + 8 * setting.edge)
            _add_limb(frame, props.hand(palm + fidget * 0.6 * setting.edge, elbow, setting.edge))
        for limb in limbs:
            _add_limb(frame, limb)
        return frame

    def _photographed(self, canvas: Floats) -> Picture:
        return cv2.GaussianBlur(cv2.convertScaleAbs(canvas, alpha=255), (5, 5), self.setting.blur)

    def _retouch(
        self,
        picture: Picture,
        at: Floats,
        reach: float,
        draw: Callable[[Floats, Floats], None],
        smear: ArrayLike = (0, 0),
    ) -> None:
        """`draw` gets a canvas of the part round `at`, and where `at` is on it."""
        (left, top), (right, bottom) = np.maximum([at - reach, at + reach], 0).astype(int)
        part = picture[top:bottom, left:right]
        if min(part.shape[:2]) < 4:
            return
        before = part / np.float32(255)
        canvas = before.copy()
        draw(canvas, at - (left, top))
        box = (np.abs(smear) + 1).astype(int).tolist()
        if box == [1, 1]:
            drawn = cv2.cvtColor(cv2.absdiff(canvas, before), cv2.COLOR_BGR2GRAY) > 1e-3
            cv2.copyTo(
                self._photographed(canvas), cv2.dilate(drawn.view(np.uint8), NEIGHBOURS), part
            )
        else:
            smeared = np.maximum(before + cv2.blur(canvas - before, box), 0)
            part[:] = cv2.convertScaleAbs(smeared, alpha=255)

    def _draw_lamps_and_chips(self, rows: Sequence[int], chips: Sequence[Chip]) -> Picture:
        picture = self._cloth.copy()
        scale = self.setting.width / cloth.PLAN_WIDTH
        edge = self.setting.edge
        for row in rows:
            start, count = cloth.LAMP_ROWS[row]
            lamp = partial(props.draw_lamp, radius=0.13 * edge, glow=GLOWS[row % len(GLOWS)])
            for n in range(count):
                self._retouch(picture, np.multiply(start, scale) + (n * edge, 0), 0.6 * edge, lamp)
        for chip in chips:
            self._add_chip(picture, chip)
        return picture

    def _draw_resting_dice(
        self, rows: Sequence[int], chips: Sequence[Chip], dice: Sequence[StagedDie]
    ) -> Picture:
        picture = self._with_lamps_and_chips(rows, chips).copy()
        # All the shadows are drawn first, so that none falls on a neighbour's top.
        for draw in self._draw_shadow, self._draw_die:
            for die in dice:
                self._retouch(picture, die.at, 1.8 * self.setting.edge, partial(draw, die))
        return picture

    def _apply_gain(
        self, rows: Sequence[int], chips: Sequence[Chip], dice: Sequence[StagedDie], gain: float
    ) -> Picture:
        return cv2.convertScaleAbs(self._with_resting_dice(rows, chips, dice), alpha=gain)

    def _add_chip(self, picture: Picture, chip: Chip) -> None:
        def draw(canvas: Floats, at: Floats) -> None:
            radius = 1.02 * self.setting.edge
            props.draw_chip(
                canvas, at, radius, chip.colour, spots=chip.spots, angle=chip.angle, stack=(2, 3)
            )

        self._retouch(picture, chip.at, 1.5 * self.setting.edge, draw)

    def _add_moving(self, frame: Picture, die: StagedDie) -> None:
        def draw(canvas: Floats, at: Floats) -> None:
            self._draw_shadow(die, canvas, at)
            draw_die(
                canvas,
                self._pose(die, at)[0],
                self._moving_finish,
                self.setting.light,
                smooth=False,
            )

        assert die.speed is not None
        smear = np.clip(die.speed * SHUTTER, -20, 20)
        self._retouch(frame, die.at, 1.4 * self.setting.edge, draw, smear)

    def _draw_shadow(self, die: StagedDie, canvas: Floats, at: Floats) -> None:
        pose, up = self._pose(die, at)
        draw_shadow(canvas, pose, self.setting.light, up)

    def _draw_die(self, die: StagedDie, canvas: Floats, at: Floats) -> None:
        draw_die(canvas, self._pose(die, at)[0], self.setting.finish, self.setting.light)

    def _pose(self, die: StagedDie, at: Floats) -> tuple[Pose, Floats]:
        """Returns the pose and the cloth's normal. Off the lens's axis, a die shows its side."""
        setting = self.setting
        nadir = np.multiply(setting.nadir, (setting.width, setting.height))
        across, down = np.arctan((die.at - nadir) / (setting.focal_length * setting.width))
        view = rotation((-down, across, 0))
        return Pose(at, setting.edge * (1 + 0.15 * die.lift), view @ die.turned), view[:, 2]


def _add_limb(frame: Picture, limb: props.Silhouette) -> None:
    def fixed_point(outline: Floats) -> Floats:
        return np.asarray(np.round(outline * 2**SUBPIXEL_BITS), np.int32)

    shadow = limb.outlines[0] + limb.height
    (left, top), (right, bottom) = np.maximum([shadow.min(0), shadow.max(0)], 0).astype(int)
    part = frame[top:bottom, left:right]
    if part.size:
        shade = np.zeros(part.shape[:2], np.uint8)
        cv2.fillConvexPoly(shade, fixed_point(shadow - (left, top)), (1,), shift=SUBPIXEL_BITS)
        cv2.copyTo(cv2.convertScaleAbs(part, alpha=0.78), shade, part)
    for outline in limb.outlines:
        colour = [255 * share for share in limb.colour]
        cv2.fillConvexPoly(frame, fixed_point(outline), colour, cv2.LINE_AA, SUBPIXEL_BITS)
