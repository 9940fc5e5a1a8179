"""What a camera over the simulated table sees. Each act gives its frames, at 30 a second."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from tablectl.sim import props
from tablectl.sim.cloth import EDGE, HEIGHT, WIDTH, draw_cloth
from tablectl.sim.cube import Finish, Light, Pose, draw_die, draw_shadow, face_up, rotation
from tablectl.sim.paint import Floats
from tablectl.vision.nets import Picture

FPS = 30
FOCAL_LENGTH = 1.2 * WIDTH
WALL = 34 + EDGE
CENTRE = np.array([WIDTH + 5 * EDGE, HEIGHT / 2])  # the middle of the table, out of view
STICKMAN = np.array([WIDTH + 300, HEIGHT + 500])
Act = Iterator[Picture]


@dataclass(frozen=True)
class _Die:
    at: Floats
    turned: Floats
    lift: float = 0.0


class Film:
    def __init__(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._cloth, self._chips = draw_cloth(self._rng)
        self._grain = self._rng.integers(0, 5, (3, HEIGHT, WIDTH, 3), np.uint8)
        self._dice: list[_Die] = []
        self._count = 0
        self._still = self._drawn()

    def still(self) -> Picture:
        self._count += 1
        return cv2.add(self._still, self._grain[self._count % len(self._grain)])

    def wait(self, seconds: float) -> Act:
        for _ in range(round(seconds * FPS)):
            yield self.still()

    def throw(self, faces: Sequence[int], *, cocked: bool = False) -> Act:
        """The dice fly in from the far end, meet the wall, and tumble to rest."""
        rng, resting = self._rng, self._lying(faces)
        if cocked:
            heading, tilt = rng.uniform(0, 2 * np.pi), rng.uniform(0.45, 0.7)
            lean = rotation((tilt * np.cos(heading), tilt * np.sin(heading), 0))
            resting[0] = replace(resting[0], turned=lean @ resting[0].turned)
        flights = [(die, rng.uniform(0.9, 1.25), rng.normal(0, 9, 3)) for die in resting]
        start = CENTRE + (0, rng.uniform(-200, 200))
        for frame in range(round(max(seconds for _, seconds, _ in flights) * FPS) + 2):
            self._dice = []
            for die, seconds, spin in flights:
                left = max(0.0, 1 - frame / FPS / seconds) ** 1.6
                beyond = np.array([2 * WALL - die.at[0], die.at[1]])  # as if the wall were a mirror
                x, y = beyond + (start - beyond) * left
                at = np.array([WALL + abs(x - WALL), y])
                hop = left * abs(np.sin(9 * left))
                self._dice.append(_Die(at, rotation(spin * left) @ die.turned, hop))
            yield self._shot()

    def rake(self) -> Act:
        """The stick gathers the dice and draws them out of view."""
        hook = CENTRE
        for count, die in enumerate(list(self._dice)):
            yield from self._sweep(hook, die.at, 0.45, count)
            hook = die.at
        yield from self._sweep(hook, CENTRE, 0.6, len(self._dice))
        self._dice = []
        yield self._shot()

    def push(self, faces: Sequence[int]) -> Act:
        """The stick slides the dice in and leaves them."""
        self._dice = self._lying(faces)
        spot = self._dice[0].at
        yield from self._sweep(CENTRE, spot, 0.8, len(faces))
        yield from self._sweep(spot, CENTRE, 0.5, 0)
        yield self._shot()

    def place(self, faces: Sequence[int]) -> Act:
        """A hand reaches in and sets the dice down."""
        dice = self._lying(faces)
        spot = dice[0].at
        dice = [replace(die, at=spot + (1.2 * EDGE * n, 0)) for n, die in enumerate(dice)]
        yield from self._reach(spot, dice)

    def cover(self) -> Act:
        """A hand hides a die that is lying there, and leaves it."""
        yield from self._reach(self._dice[0].at, self._dice)

    def _reach(self, spot: Floats, leaves: list[_Die]) -> Act:
        outside = np.array([spot[0], -7 * EDGE])
        for step in np.linspace(-1, 1, FPS + 1):
            self._dice = leaves if step >= 0 else self._dice
            palm = spot + (outside - spot) * step**2
            yield self._shot(
                partial(props.draw_hand, palm=palm, elbow=outside - (0, 99), edge=EDGE)
            )

    def _sweep(self, start: Floats, end: Floats, seconds: float, carrying: int) -> Act:
        for step in np.linspace(0, 1, round(seconds * FPS)):
            hook = start + (end - start) * (1 - np.cos(np.pi * step)) / 2
            for n in range(carrying):
                self._dice[n] = replace(self._dice[n], at=hook + (1.2 * EDGE * n, 0))
            yield self._shot(partial(props.draw_stick, hook=hook, grip=STICKMAN, edge=EDGE))

    def _lying(self, faces: Sequence[int]) -> list[_Die]:
        dice: list[_Die] = []
        while len(dice) < len(faces):
            at = self._rng.uniform((110, 70), (760, HEIGHT - 70))
            if all(
                np.hypot(*(at - other)) > 2 * EDGE for other in self._chips + [d.at for d in dice]
            ):
                dice.append(_Die(at, face_up(faces[len(dice)], self._rng.uniform(0, 2 * np.pi))))
        return dice

    def _shot(self, limb: Callable[[Floats], None] | None = None) -> Picture:
        self._still = self._drawn(limb)
        return self.still()

    def _drawn(self, limb: Callable[[Floats], None] | None = None) -> Picture:
        canvas, poses = self._cloth.copy(), []
        for die in self._dice:
            across, down = (die.at - (WIDTH / 2, HEIGHT / 2)) / FOCAL_LENGTH
            view = rotation((-down, across, 0))  # off the lens's axis, a die shows its side
            poses.append(Pose(die.at, EDGE * (1 + 0.15 * die.lift), view @ die.turned))
            draw_shadow(canvas, poses[-1], Light(), view[:, 2])
        for pose in poses:
            draw_die(canvas, pose, Finish(), Light())
        if limb:
            limb(canvas)
        return cv2.GaussianBlur(cv2.convertScaleAbs(canvas, alpha=255), (3, 3), 0.55)
