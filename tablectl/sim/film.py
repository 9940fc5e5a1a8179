"""What happens on the simulated table. Each act gives its frames, at 30 a second."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from tablectl.sim import cloth, props
from tablectl.sim.cube import face_up, rotation
from tablectl.sim.paint import Colour, Floats, turn
from tablectl.sim.setting import Setting
from tablectl.sim.stage import FPS, Chip, Stage, StagedDie
from tablectl.vision.pictures.picture import Picture

CHIPS: list[Colour] = [(0.12, 0.12, 0.75), (0.1, 0.1, 0.1), (0.65, 0.25, 0.15), (0.2, 0.55, 0.1)]
SKINS: list[Colour] = [(0.5, 0.6, 0.8), (0.3, 0.42, 0.62), (0.16, 0.23, 0.36)]
Act = Iterator[Picture]


class SimulatedPlay:
    def __init__(self, seed: int, setting: Setting | None = None) -> None:
        self._rng = np.random.default_rng(seed)
        self.setting = setting or Setting()
        self.stage = Stage(self.setting, self._rng)
        self._size = np.array([self.setting.width, self.setting.height])
        self._edge = self.setting.edge
        # The centre of the table, where the stickman keeps the dice, is out of view to the right.
        self._centre = self._size * (1, 0.5) + (5 * self._edge, 0)
        self._skin = SKINS[seed % len(SKINS)]
        for _ in range(5):
            self.stage.chips.append(self._chip())

    def still(self) -> Picture:
        return self.stage.frame()

    def wait(self, seconds: float) -> Act:
        for _ in range(round(seconds * FPS)):
            yield self.still()

    def lay(self, faces: Sequence[int], at: Sequence[ArrayLike] = ()) -> Picture:
        """A picture of dice lying there, wherever they came from."""
        self.stage.dice = self._lying(faces, at)
        return self.still()

    def throw(
        self, faces: Sequence[int], *, cocked: bool = False, at: Sequence[ArrayLike] = ()
    ) -> Act:
        """The dice fly in from the far end, meet the wall, and tumble to rest."""
        resting = self._lying(faces, at)
        if cocked:
            axis = turn(self._rng.uniform(0, 7))[0] * self._rng.uniform(0.45, 0.7)
            resting[0] = replace(resting[0], turned=rotation((*axis, 0)) @ resting[0].turned)
        start = self._centre + (0, self._rng.uniform(-0.3, 0.3) * self._size[1])
        for _ in self._tumble(resting, start, (0.9, 1.25), off_the_wall=True):
            yield self.still()

    def cast(
        self, faces: Sequence[int], at: Sequence[ArrayLike] = (), palm: ArrayLike | None = None
    ) -> Act:
        """As in a tray, a hand comes in, lets the dice go, and hangs there while they stop."""
        anywhere = self._size * self._rng.uniform((0.78, 0.3), (0.88, 0.7))
        palm = np.asarray(anywhere if palm is None else palm, float)
        outside = np.array([self._size[0] + 7 * self._edge, palm[1]])
        for step in np.linspace(1, 0, 10):
            yield self.stage.frame(self._hand(palm + (outside - palm) * step**2, outside))
        tumbling = self._tumble(self._lying(faces, at), palm, (0.6, 0.9), off_the_wall=False)
        for count, _ in enumerate(tumbling):
            yield self.stage.frame(self._hand(palm + (0.4 * count, 0), outside))
        for step in np.linspace(0, 1, 15):
            away = palm + (0.4 * count, 0) + (outside - palm) * step**3
            yield self.stage.frame(self._hand(away, outside))

    def _tumble(
        self,
        resting: list[StagedDie],
        start: Floats,
        seconds: tuple[float, float],
        *,
        off_the_wall: bool,
    ) -> Iterator[None]:
        wall = cloth.WALL * self._size[0] / cloth.PLAN_WIDTH + self._edge
        lying = self.stage.dice
        rng = self._rng
        flights = [(die, rng.uniform(*seconds) * FPS, rng.normal(0, 9, 3)) for die in resting]

        def place(die: StagedDie, remaining: float) -> Floats:
            # A bounce is a straight flight to the die's mirror image, folded back at the wall.
            goal = np.array([2 * wall - die.at[0], die.at[1]]) if off_the_wall else die.at
            x, y = goal + (start - goal) * remaining
            return np.array([wall + abs(x - wall), y])

        for frame in range(int(max(frames for _, frames, _ in flights)) + 2):
            self.stage.dice = list(lying)
            for die, frames, spin in flights:
                shares_left = np.maximum(0, 1 - np.array([frame, frame + 1]) / frames)
                remaining, next_remaining = shares_left**1.6
                at = place(die, remaining)
                hop = remaining * abs(np.sin(9 * remaining))
                flying = StagedDie(
                    at,
                    rotation(spin * remaining) @ die.turned,
                    hop,
                    place(die, next_remaining) - at,
                )
                self.stage.dice.append(flying if remaining else die)
            yield

    def rake(self) -> Act:
        """The stick gathers the dice and draws them out of view."""
        hook = self._centre
        for count, die in enumerate(list(self.stage.dice)):
            yield from self._sweep(hook, die.at, 0.4, count)
            hook = die.at
        yield from self._sweep(hook, self._centre, 0.5, len(self.stage.dice))
        self.stage.dice = []
        yield self.still()

    def push(self, faces: Sequence[int], slide: float = 0.0) -> Act:
        """The stick brings the dice in and leaves them. They `slide` on by so many edges."""
        self.stage.dice = self._lying(faces)
        spot = self.stage.dice[0].at + (slide * self._edge, 0)
        yield from self._sweep(self._centre, spot, 0.7, len(faces))
        for step in np.linspace(2, 0, 8 if slide else 0):
            shift = (-slide * self._edge * step / 8, 0)
            self.stage.dice = [replace(die, at=die.at + shift) for die in self.stage.dice]
            yield self.stage.frame(self._stick(spot))
        yield from self._sweep(spot, self._centre, 0.5, 0)
        yield self.still()

    def place(self, faces: Sequence[int]) -> Act:
        """A hand reaches in and sets the dice down."""
        spot = self._free_spot()
        dice = self._lying(faces, [spot + (1.45 * self._edge * n, 0) for n in range(len(faces))])
        yield from self._reach(spot, lambda: self.stage.dice.extend(dice))

    def cover(self) -> Act:
        """A hand hides a die that is lying there, and leaves it."""
        yield from self._reach(self.stage.dice[0].at, lambda: None)

    def bet(self) -> Act:
        """A hand puts a chip down."""
        chip = self._chip()
        yield from self._reach(chip.at, lambda: self.stage.chips.append(chip))

    def take(self) -> Act:
        """A hand takes the oldest chip away."""
        yield from self._reach(self.stage.chips[0].at, lambda: self.stage.chips.pop(0))

    def toss(self) -> Act:
        """A player throws a chip in, for the dealer to place."""
        chip = self._chip()
        start = self._size * (self._rng.random(), 1.1)
        for remaining in np.linspace(1, 0, 16) ** 2:
            at = chip.at + (start - chip.at) * remaining
            yield self.stage.frame(tossed=replace(chip, at=at, angle=chip.angle + 5 * remaining))
        self.stage.chips.append(chip)

    def _reach(self, spot: Floats, on_arrival: Callable[[], object]) -> Act:
        outside = np.array([spot[0], -7 * self._edge])
        for step in range(-12, 13):
            if step == 0:
                on_arrival()
            yield self.stage.frame(self._hand(spot + (outside - spot) * (step / 12) ** 2, outside))

    def _hand(self, palm: Floats, outside: Floats) -> props.Silhouette:
        return props.hand(palm, outside + (outside - self._size / 2) * 0.3, self._edge, self._skin)

    def _stick(self, hook: Floats) -> props.Silhouette:
        return props.stick(hook, self._size * (1.25, 1.7), self._edge)

    def _sweep(self, start: Floats, end: Floats, seconds: float, carrying: int) -> Act:
        dice = self.stage.dice
        for step in np.linspace(0, 1, round(seconds * FPS)):
            hook = start + (end - start) * (1 - np.cos(np.pi * step)) / 2
            for n in range(carrying):
                at = hook + (1.3 * self._edge * n, 0)
                dice[n] = replace(dice[n], at=at, speed=at - dice[n].at if 0 < step < 1 else None)
            yield self.stage.frame(self._stick(hook))

    def _chip(self) -> Chip:
        colour = CHIPS[self._rng.integers(len(CHIPS))]
        spots = int(self._rng.choice([4, 6, 8]))
        return Chip(self._free_spot(room=2.2), colour, self._rng.uniform(0, 6), spots)

    def _lying(self, faces: Sequence[int], at: Sequence[ArrayLike] = ()) -> list[StagedDie]:
        dice: list[StagedDie] = []
        for n, face in enumerate(faces):
            spot = np.array(at[n], float) if at else self._free_spot([die.at for die in dice])
            dice.append(StagedDie(spot, face_up(face, self._rng.uniform(0, 2 * np.pi))))
        return dice

    def _free_spot(self, taken: Sequence[Floats] = (), room: float = 1.75) -> Floats:
        """Picks a place that is at least `room` edges from every chip and die."""
        things = [*taken, *(chip.at for chip in self.stage.chips)]
        things += [die.at for die in self.stage.dice]
        while True:
            at = self._size * self._rng.uniform((0.085, 0.1), (0.62, 0.9))
            has_room = all(np.hypot(*(at - other)) > room * self._edge for other in things)
            if has_room and self._is_clear_of_idle_hand(at):
                return np.asarray(at)

    def _is_clear_of_idle_hand(self, at: Floats) -> bool:
        hand = self.stage.idle_hand
        if hand is None:
            return True
        reach = 7 * self._edge
        return bool(at[1] < hand[1] - reach or abs(at[0] - hand[0]) > reach)
