"""Runs the physics, and records where every piece was at every moment."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import mujoco
import numpy as np

from tablectl.sim.paint import Floats
from tablectl_calibration.films.model import STEP_S, build_model
from tablectl_calibration.films.pieces import UPRIGHT, Piece
from tablectl_calibration.films.table import TableShape

TICK_S = 0.004  # The pieces' poses are recorded this often.
STORE_Y = 6.0  # Pieces that are out of play lie in a row, far from any view.
DRAG_LAG_S = 0.02
FASTEST_CATCH_UP = 0.5  # It is in metres a second.
FARTHEST_IN_A_TICK = 0.2  # A longer move is to or from the store.

Path = Callable[[float], Floats]


@dataclass(frozen=True)
class Job:
    """Something done to a piece at every tick from `start` to `end`, and at least once."""

    start: float
    end: float
    do: Callable[[], None]


def stored(number: int, piece: Piece) -> Floats:
    return np.array([0.1 * number, STORE_Y, piece.height / 2, *UPRIGHT])


class World:
    """Pieces are known by their numbers. Hands and the stick move them only through jobs."""

    def __init__(self, table: TableShape, pieces: Sequence[Piece], poses: Sequence[Floats]) -> None:
        self.pieces = pieces
        self._model = build_model(table, pieces, poses)
        self._data = mujoco.MjData(self._model)
        self._first_geom = self._model.ngeom - len(pieces)
        self._jobs: list[Job] = []
        self._record: list[Floats] = [self.poses.copy()]

    @property
    def now(self) -> float:
        return (len(self._record) - 1) * TICK_S

    @property
    def poses(self) -> Floats:
        return np.asarray(self._data.qpos).reshape(-1, 7)

    @property
    def velocities(self) -> Floats:
        """Each piece has metres a second, and then radians a second."""
        return np.asarray(self._data.qvel).reshape(-1, 6)

    def run_until(self, end: float) -> None:
        while self.now < end:
            now = self.now
            due = [job for job in self._jobs if job.start <= now]
            self._jobs = [job for job in self._jobs if job.end > now]
            for job in due:
                job.do()
            if due or self._data.ntree_awake:
                mujoco.mj_step(self._model, self._data, round(TICK_S / STEP_S))
                self._record.append(self.poses.copy())
            else:
                self._record.append(self._record[-1])

    def poses_at(self, at: float) -> Floats:
        tick = min(max(at / TICK_S, 0), len(self._record) - 1)
        before, after = self._record[int(tick)], self._record[int(np.ceil(tick))]
        change = after - before
        change[np.abs(change[:, 1]) > FARTHEST_IN_A_TICK] = 0
        return np.asarray(before + change * (tick % 1))

    def history(self, numbers: list[int], since: float) -> Floats:
        """The poses of some pieces, by tick, up to now."""
        return np.stack([poses[numbers] for poses in self._record[int(since / TICK_S) :]])

    def first_seen(self, eye: Floats, point: Floats) -> int | None:
        """The piece that a line of sight meets first, unless it meets the table."""
        geom = np.zeros(1, np.int32)
        mujoco.mj_ray(self._model, self._data, eye, point - eye, None, True, -1, geom)
        return int(geom[0]) - self._first_geom if geom[0] >= self._first_geom else None

    def checkpoint(self) -> Callable[[], None]:
        """Gives a function that winds the world back to this moment."""
        data = copy.copy(self._data)
        jobs = list(self._jobs)
        ticks = len(self._record)
        solid = self._model.geom_contype.copy()

        def rewind() -> None:
            self._data = copy.copy(data)
            self._jobs = list(jobs)
            del self._record[ticks:]
            self._model.geom_contype[:] = solid
            self._model.geom_conaffinity[:] = solid

        return rewind

    def launch(self, number: int, at: float, pose: Floats, velocity: Floats) -> None:
        self._jobs.append(Job(at, at, lambda: self._put(number, pose, velocity)))

    def store(self, number: int, at: float) -> None:
        self.launch(number, at, stored(number, self.pieces[number]), np.zeros(6))

    def carry(self, number: int, start: float, end: float, path: Path, turn: Floats) -> None:
        """Fingers hold the piece clear of everything until `end`, when it must be launched."""

        def hold() -> None:
            if self.now < end:
                pose = np.concatenate([path(self.now + TICK_S), turn])
                self._put(number, pose, np.zeros(6), solid=False)

        self._jobs.append(Job(start, end, hold))

    def drag(self, number: int, start: float, end: float, path: Path) -> None:
        """The piece is pushed along the cloth. It shoves chips aside, and may trip on them."""

        def push() -> None:
            here, onward = path(self.now)[:2], path(self.now + TICK_S)[:2]
            behind = (here - self.poses[number, :2]) / DRAG_LAG_S
            catch_up = np.clip(behind, -FASTEST_CATCH_UP, FASTEST_CATCH_UP)
            self.velocities[number, :2] = (onward - here) / TICK_S + catch_up
            self.velocities[number, 3:] *= 0.5  # What pushes it also steadies it.

        self._jobs.append(Job(start, end, push))

    def _put(self, number: int, pose: Floats, velocity: Floats, solid: bool = True) -> None:
        self.poses[number] = pose
        self.velocities[number] = velocity
        self._model.geom_contype[self._first_geom + number] = solid
        self._model.geom_conaffinity[self._first_geom + number] = solid
