"""The ways in which dice are thrown. Where they end is left to the physics."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from tablectl_calibration.films import moves
from tablectl_calibration.films.labels import Case, FilmLabel, covered, measure_throw
from tablectl_calibration.films.pieces import DIE_EDGE, lying_flat
from tablectl_calibration.films.scene import TableKind
from tablectl_calibration.films.stage import UP, FilmStage, heading

LONGEST_ROLL_S = 6.0
ON_SHOW_S = 0.45  # Nobody covers the dice sooner than this after they stop.
PLAINLY_COCKED_DEGREES = 15
BRAKING = 5.9  # The cloth slows a sliding die by so many metres a second, each second.
BY_THE_MIRROR = "by-the-mirror"  # Only a film with this act has its mirror drawn.
PICKY_TAKES, MOST_TAKES = 150, 300
CRAPS, CLOSE_UPS = (TableKind.CRAPS,), (TableKind.TRAY, TableKind.CLOTH)

Range = tuple[float, float]


def fly_in(stage: FilmStage, speeds: Range, rises: Range, delay: float = 0.0) -> float:
    """The shooter throws from the far end of a craps table. Say when the dice leave the hand."""
    rng, scene = stage.rng, stage.scene
    across = rng.uniform(-0.25, 0.25, 2) * scene.table.width
    landing = np.array([rng.uniform(0.15, 1.0) * scene.view_end, across[0], 0])
    start = np.array([landing[0] + 1, across[1], rng.uniform(0.12, 0.3)])
    rise = rng.uniform(*rises)
    seconds = 1 / abs(moves.ballistic(start, landing, rise)[0])
    distance = rng.uniform(*speeds) * seconds
    start[0] = np.clip(landing[0] + distance, scene.view_end + 0.2, scene.table.length - 0.3)
    landing[0] = max(landing[0], start[0] - distance)
    velocity = moves.ballistic(start, landing, rise)
    at = stage.world.now + delay
    for die, pose in moves.dice_load(stage, stage.dice, heading(np.pi), loose=True).items():
        motion = np.concatenate([velocity + rng.normal(0, 0.08, 3), rng.normal(0, 18, 3)])
        stage.world.launch(die, at, pose + (*start, 0, 0, 0, 0), motion)
    return at


plain = partial(fly_in, speeds=(2.4, 3.6), rises=(0.02, 0.2))
hard = partial(fly_in, speeds=(4.0, 5.0), rises=(0.0, 0.06))
soft = partial(fly_in, speeds=(1.7, 2.3), rises=(0.0, 0.06))
lobbed = partial(fly_in, speeds=(1.9, 2.6), rises=(0.35, 0.65))


def slide(stage: FilmStage) -> float:
    """One die is spun flat along the cloth, and the other is thrown with it."""
    rng = stage.rng
    at = plain(stage)
    stop = np.array([rng.uniform(0.3, 0.65) * stage.scene.view_end, rng.normal(0, 0.06), 0])
    start = np.array([stage.scene.view_end + 0.15, rng.normal(0, 0.1), DIE_EDGE / 2])
    way = (stop - start) * (1, 1, 0)
    velocity = way * np.sqrt(2 * BRAKING / np.linalg.norm(way))
    motion = np.array([*velocity, 0, 0, rng.uniform(0, 40)])
    pose = np.concatenate([start, lying_flat(rng, rng.uniform(0, 7))])
    stage.world.launch(stage.dice[0], at, pose, motion)
    return at


def late_bet(stage: FilmStage) -> float:
    moves.place_bet(stage, stage.world.now + stage.rng.uniform(0, 0.6), stage.clear_spot(0.03))
    return plain(stage, delay=0.2)


def tossed_bet(stage: FilmStage) -> float:
    moves.toss_chips(stage, stage.world.now + stage.rng.uniform(0, 0.7), count=1)
    return plain(stage, delay=0.1)


def from_hand(stage: FilmStage, speeds: Range, heights: Range) -> float:
    """A hand comes into view, perhaps shakes the dice, and lets them go."""
    rng = stage.rng
    spot = stage.clear_spot(0.05)
    hand = stage.new_hand(stage.world.now, spot)
    forward = hand.forward(spot)
    speed = rng.uniform(*speeds)
    reach = 0.02 + 0.08 * speed
    ready = spot - forward * 1.5 * reach + UP * (stage.scene.table.wall / 2 + rng.uniform(*heights))
    hand.move(ready)
    for shake in range(rng.choice([0, 0, 4])):
        hand.move(ready + forward * 0.025 * (shake % 2 - 1), 0.11)
    load = moves.dice_load(stage, stage.dice, forward, loose=True)
    release = moves.swing(stage, hand, load, hand.start, speed * forward, reach, spin=12)
    if rng.random() < 0.3:  # It draws back a little, and stays to see the result.
        hand.move(hand.last_point - 0.12 * forward + 0.03 * UP, grip=0.4)
        hand.pause(rng.uniform(0.5, 1.2))
    stage.withdraw(hand)
    return release


def tossed_in(stage: FilmStage) -> float:
    """The dice come from a hand that is never seen."""
    rng, scene = stage.rng, stage.scene
    landing = stage.clear_spot(0.03)
    way = stage.any_way_out()
    start = landing + UP * (scene.table.wall + rng.uniform(0.03, 0.1))
    while scene.camera.sees(start, -0.06):
        start = start + 0.01 * way
    if not scene.table.wall:  # With no wall to stop them, they must land early.
        landing = landing + (start - landing) * (1, 1, 0) * rng.uniform(0.2, 0.7)
    velocity = moves.ballistic(start, landing, rng.uniform(0, 0.04))
    for die, pose in moves.dice_load(stage, stage.dice, -way, loose=True).items():
        motion = np.concatenate([velocity + rng.normal(0, 0.05, 3), rng.normal(0, 12, 3)])
        stage.world.launch(die, stage.world.now, pose + (*start, 0, 0, 0, 0), motion)
    return stage.world.now


def astray(stage: FilmStage) -> float:
    return hard(stage) if stage.scene.kind is TableKind.CRAPS else tossed_in(stage)


def _all_in_view(label: FilmLabel) -> bool:
    return label.case is not Case.ONE_DIE


def _plainly_cocked(label: FilmLabel) -> bool:
    return label.case is Case.COCKED and label.tilt > PLAINLY_COCKED_DEGREES


def _one_slid(label: FilmLabel) -> bool:
    return label.case is Case.SLID


def _reflected(label: FilmLabel) -> bool:
    return label.case is Case.THROW and label.from_mirror < 1.5 * DIE_EDGE


def _one_lost(label: FilmLabel) -> bool:
    return len(label.centres) == len(label.faces) - 1


@dataclass(frozen=True)
class ThrowStyle:
    begin: Callable[[FilmStage], float]
    kinds: tuple[TableKind, ...]
    wanted: Callable[[FilmLabel], bool] = _all_in_view


THROWS = {
    "plain": ThrowStyle(plain, CRAPS),
    "hard": ThrowStyle(hard, CRAPS),
    "soft": ThrowStyle(soft, CRAPS),
    "lobbed": ThrowStyle(lobbed, CRAPS),
    "late-bet": ThrowStyle(late_bet, CRAPS),
    "tossed-bet": ThrowStyle(tossed_bet, CRAPS),
    "quick-stick": ThrowStyle(plain, CRAPS),
    "cocked": ThrowStyle(soft, CRAPS, _plainly_cocked),
    "one-die": ThrowStyle(astray, (TableKind.CRAPS, TableKind.CLOTH), _one_lost),
    "slide": ThrowStyle(slide, CRAPS, _one_slid),
    BY_THE_MIRROR: ThrowStyle(hard, CRAPS, _reflected),
    "dropped": ThrowStyle(partial(from_hand, speeds=(0.05, 0.2), heights=(0.05, 0.12)), CLOSE_UPS),
    "rolled": ThrowStyle(partial(from_hand, speeds=(0.3, 0.9), heights=(0.025, 0.06)), CLOSE_UPS),
    "tossed-in": ThrowStyle(tossed_in, CLOSE_UPS),
}


def play_throw(stage: FilmStage, act: str) -> FilmLabel:
    """Take the throw again until it ends as the act wants, or settle for what it gives."""
    start = stage.world.now
    rewind = stage.checkpoint()
    for take in range(MOST_TAKES):
        stage.world.run_until(THROWS[act].begin(stage) + 0.1)
        if settle(stage, stage.dice):
            label = measure_throw(stage, act, start)
            moments = np.linspace(label.rest_s, label.rest_s + ON_SHOW_S, 6)
            shown = label.centres and not any(covered(stage, label, at) for at in moments)
            if shown and (THROWS[act].wanted(label) or take >= PICKY_TAKES):
                return label
        rewind()
    raise ValueError(f"no take of {act} left a die in view")


def settle(stage: FilmStage, pieces: list[int]) -> bool:
    """Run until the pieces have lain still for a quarter of a second. Say whether they did."""
    world = stage.world
    deadline = world.now + LONGEST_ROLL_S
    while world.now < deadline:
        stage.wait(0.05)
        recent = world.history(pieces, max(0, world.now - 0.25))
        spread = np.ptp(recent, axis=0)
        if spread[:, :3].max() < 0.0002 and spread[:, 3:].max() < 0.01:
            return True
    return False
