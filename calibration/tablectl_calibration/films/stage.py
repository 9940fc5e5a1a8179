"""A table in play: what lies on it, who reaches over it, and where there is room."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from tablectl.sim.paint import Floats
from tablectl_calibration.films.limbs import HumanHand, Limb, Stick
from tablectl_calibration.films.pieces import DIE_EDGE, DiePiece, Disc, Piece, turned
from tablectl_calibration.films.scene import Scene, TableKind
from tablectl_calibration.films.world import STORE_Y, World, stored

DICE_IN_A_SET = 5
PUCK = DICE_IN_A_SET  # Pieces are numbered with the dice first, then the puck, then the chips.
CHIPS_IN_A_BET = 4
WHITE, BLACK = (0.88, 0.9, 0.9), (0.08, 0.08, 0.08)
CHIPS = [
    Disc(WHITE, (0.65, 0.25, 0.1), "1", spots=4),
    Disc((0.12, 0.1, 0.75), WHITE, "5"),
    Disc((0.12, 0.1, 0.75), WHITE, "5"),
    Disc((0.7, 0.3, 0.1), WHITE, "10", spots=8),
    Disc((0.2, 0.5, 0.1), WHITE, "25", spots=8),
    Disc(BLACK, WHITE, "100"),
    Disc((0.55, 0.15, 0.45), (0.3, 0.8, 0.9), "500", spots=3),
]
UP = np.array([0.0, 0.0, 1.0])
OUT_OF_SIGHT = 0.28  # This far beyond the picture's edge, neither fingers nor their shadow show.
LONGEST_FILM_S = 600


class FilmStage:
    def __init__(self, scene: Scene, rng: Generator, bets: int) -> None:
        """`bets` is how many handfuls of chips are kept ready to come into play."""
        self.scene = scene
        self.rng = rng
        self.limbs: list[Limb] = []
        self.dice = list(range(scene.dice))
        pieces: list[Piece] = [DiePiece(scene.finish)] * DICE_IN_A_SET
        pieces.append(Disc(WHITE, BLACK, "ON", spots=0, radius=0.038, height=0.018, mass=0.06))
        self._bets = []
        for _ in range(bets):
            self._bets.append(list(range(len(pieces), len(pieces) + CHIPS_IN_A_BET)))
            pieces += [CHIPS[rng.integers(len(CHIPS))]] * CHIPS_IN_A_BET
        poses = [stored(number, piece) for number, piece in enumerate(pieces)]
        if scene.kind is TableKind.CRAPS:
            self._crowd(pieces, poses)
        self.world = World(scene.table, pieces, poses)

    def checkpoint(self) -> Callable[[], None]:
        """Gives a function that winds everything back to this moment, except for chance."""
        rewind_world = self.world.checkpoint()
        limbs, bets = list(self.limbs), list(self._bets)

        def rewind() -> None:
            rewind_world()
            self.limbs, self._bets = list(limbs), list(bets)

        return rewind

    def wait(self, seconds: float) -> None:
        self.world.run_until(self.world.now + seconds)

    def new_bet(self) -> list[int]:
        return self._bets.pop()

    def position(self, number: int) -> Floats:
        return np.array(self.world.poses[number, :3])

    def in_play(self, numbers: range | list[int]) -> list[int]:
        return [number for number in numbers if self.position(number)[1] < STORE_Y / 2]

    def dice_out(self) -> list[int]:
        return self.in_play(range(DICE_IN_A_SET))

    def chips_out(self) -> list[int]:
        return self.in_play(range(PUCK + 1, len(self.world.pieces)))

    def clear_spot(self, room: float, near: Floats | None = None, within: float = 0.1) -> Floats:
        """A point of the cloth in view, with so much room about it, or else the best found."""
        return self._clear_spot(self.world.poses, room, near, within)

    def _clear_spot(
        self, poses: Floats, room: float, near: Floats | None = None, within: float = 0.1
    ) -> Floats:
        camera = self.scene.camera
        if near is None:
            spots = camera.on_cloth(self.rng.random((80, 2)) * camera.size)
        else:
            spots = (near + self.rng.uniform(-within, within, (80, 3))) * (1, 1, 0)
        gaps = np.linalg.norm(spots[:, None, :2] - poses[:, :2], axis=2) - CHIPS[0].radius
        gaps[:, PUCK] -= CHIPS[0].radius
        walls = [self.scene.table.room_at(spot) for spot in spots]
        rooms = np.minimum(np.minimum(gaps.min(1), walls), room) - ~camera.sees(spots, room)
        return np.array(spots[rooms.argmax()])

    def any_way_out(self) -> Floats:
        """A level direction towards someone. Nobody stands in the middle of a craps table."""
        if self.scene.kind is TableKind.CRAPS:
            return heading(
                self.rng.choice([0.5, 0.5, 1, 1.5, 1.5]) * np.pi + self.rng.normal(0, 0.2)
            )
        return heading(self.rng.uniform(0, 2 * np.pi))

    def out_of_sight(self, point: Floats, way: Floats) -> Floats:
        """Where a hand waits: beyond the rail, above it, and out of the picture."""
        table = self.scene.table
        waiting = point * (1, 1, 0)
        while self.scene.camera.sees(waiting, -OUT_OF_SIGHT):
            waiting = waiting + 0.02 * way
        return np.asarray(waiting + UP * (table.wall + 0.06))

    def new_hand(self, at: float, target: Floats, way: Floats | None = None) -> HumanHand:
        """A hand that waits out of sight, ready to reach for `target`."""
        way = self.any_way_out() if way is None else way
        start = self.out_of_sight(target, way)
        hand = HumanHand(at, start, start + 0.6 * way, self.rng)
        self.limbs.append(hand)
        return hand

    def withdraw(self, hand: HumanHand) -> float:
        """Take the hand out of sight, and say when it is gone."""
        return hand.move(self.out_of_sight(hand.last_point, -hand.forward(hand.last_point)))

    def new_stick(self, at: float, start: Floats) -> Stick:
        stickman = np.array([self.scene.view_end + 1.0, -self.scene.table.width / 2, 0])
        stick = Stick(at, start, stickman)
        self.limbs.append(stick)
        return stick

    def table_centre(self, reached_from: Floats) -> Floats:
        """Where dice wait, out of view, on a line from a point that crosses the fewest chips."""
        width = self.scene.table.width
        chips = self.world.poses[PUCK:, :2]
        lanes = self.rng.uniform(-0.35, 0.35, 12) * width
        ends = [np.array([self.scene.view_end + 0.15, y, DIE_EDGE / 2]) for y in lanes]

        def crossed(end: Floats) -> int:
            line = np.linspace(reached_from[:2], end[:2], 50)
            return int((np.linalg.norm(line[:, None] - chips, axis=2).min(0) < 0.045).sum())

        return min(ends, key=crossed)

    def _crowd(self, pieces: list[Piece], poses: list[Floats]) -> None:
        """Lay out the puck and the bets, and let some players lean on the rail."""
        rng, scene = self.rng, self.scene
        puck = self._clear_spot(np.array(poses), 0.06)
        poses[PUCK] = np.array([*puck[:2], pieces[PUCK].height / 2, *turned(rng.uniform(0, 7))])
        area = scene.view_end * scene.table.width
        for _ in range(round(area * rng.uniform(18, 40))):
            foot = self._clear_spot(np.array(poses), 0.026)
            chip = CHIPS[rng.integers(len(CHIPS))]
            for level in range(rng.choice([1, 1, 2, 2, 3, 4, 5, 6, 8, 12])):
                untidy = foot[:2] + rng.normal(0, 0.0008, 2)
                # Each sinks a hair into the last, so that the stack wakes as one.
                height = (level + 0.5) * (chip.height - 1e-6)
                pieces.append(chip)
                poses.append(np.array([*untidy, height, *turned(rng.uniform(0, 7))]))
        for _ in range(rng.integers(4)):
            self._lean_on_rail()

    def _lean_on_rail(self) -> None:
        rng, scene = self.rng, self.scene
        way = self.any_way_out()
        place = np.array([rng.uniform(0.1, 0.9) * scene.view_end, 0, scene.table.wall])
        while scene.table.room_at(place) > 0 and scene.camera.sees(place):
            place = place + 0.01 * way
        hand = HumanHand(0, place, place + 0.6 * way, rng)
        while hand.end < LONGEST_FILM_S:
            fidget = rng.normal(0, 0.018, 3) * (1, 1, 0.2)
            hand.move(place + fidget, rng.uniform(0.3, 1.2), grip=rng.uniform(0, 0.7))
            hand.pause(rng.uniform(0.1, 2.5))
        self.limbs.append(hand)


def heading(angle: float) -> Floats:
    return np.array([np.cos(angle), np.sin(angle), 0.0])
