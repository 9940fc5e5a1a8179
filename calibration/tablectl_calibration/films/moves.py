"""What hands do with pieces. Each move is planned ahead, and happens when the world runs."""

import numpy as np

from tablectl.sim.paint import Floats
from tablectl_calibration.films.limbs import HumanHand, Limb
from tablectl_calibration.films.pieces import DIE_EDGE, any_turn, lying_flat, turned
from tablectl_calibration.films.stage import UP, FilmStage
from tablectl_calibration.films.world import Path

GRAVITY = 9.81
# Dice sit so far forward and sideways of a grip, in units of their spacing.
HANDFUL = np.array([(0, 0.5), (0, -0.5), (-1, 0), (-1, 1), (-1, -1)])
LOOSE, TIDY = 1.76 * DIE_EDGE, 1.15 * DIE_EDGE  # Loose dice cannot overlap, however they turn.

Load = dict[int, Floats]  # This is the pose of each piece that a limb has, placed from its grip.


def following(limb: Limb, offset: Floats) -> Path:
    return lambda at: limb.point(at) + offset


def dice_load(
    stage: FilmStage, dice: list[int], forward: Floats, loose: bool = False, ahead: float = 0.0
) -> Load:
    """Dice side by side, or jumbled as in a fist, and so far `ahead` of the grip."""
    rng = stage.rng
    axes = np.array([forward, np.cross(UP, forward)])
    yaw = float(np.arctan2(forward[1], forward[0]))
    load = {}
    for die, place in zip(dice, HANDFUL, strict=False):
        offset = place @ axes * (LOOSE if loose else TIDY) + ahead * forward
        turn = any_turn(rng) if loose else lying_flat(rng, yaw + rng.uniform(-0.1, 0.1))
        load[die] = np.concatenate([offset, turn])
    return load


def stack_load(stage: FilmStage, chips: list[int], forward: Floats) -> Load:
    load = {}
    for level, chip in enumerate(chips):
        offset = 0.02 * forward + UP * (level + 0.5) * stage.world.pieces[chip].height
        load[chip] = np.concatenate([offset, turned(stage.rng.uniform(0, 7))])
    return load


def as_they_lie(stage: FilmStage, numbers: list[int], grip: Floats) -> Load:
    return {n: stage.world.poses[n] - (*grip, 0, 0, 0, 0) for n in numbers}


def carry(stage: FilmStage, hand: HumanHand, load: Load, start: float, end: float) -> None:
    for number, pose in load.items():
        stage.world.carry(number, start, end, following(hand, pose[:3]), pose[3:])


def let_go(
    stage: FilmStage,
    limb: Limb,
    load: Load,
    at: float,
    velocity: Floats | None = None,
    spin: float = 0,
) -> None:
    """Pieces that are given a `velocity` leave the fingers a little differently from each other."""
    for number, pose in load.items():
        motion = np.zeros(6)
        if velocity is not None:
            scatter = stage.rng.normal(0, 0.04, 3) * (1 + np.linalg.norm(velocity) / 2)
            motion = np.concatenate([velocity + scatter, stage.rng.normal(0, spin, 3)])
        stage.world.launch(number, at, pose + (*limb.point(at), 0, 0, 0, 0), motion)


def set_down(stage: FilmStage, hand: HumanHand, load: Load, grip: Floats) -> None:
    """Bring a load to a point, lower it, and open the hand."""
    start = hand.end
    hand.move(grip + 0.025 * UP)
    hand.move(grip, stage.rng.uniform(0.12, 0.25))
    carry(stage, hand, load, start, hand.end)
    let_go(stage, hand, load, hand.end)
    hand.pause(stage.rng.uniform(0.1, 0.3), grip=0.5)


def take_away(stage: FilmStage, hand: HumanHand, heaps: list[list[int]]) -> float:
    """Pick up each heap of pieces in turn and leave with them. Say when the hand is gone."""
    taken = []
    for heap in heaps:
        grip = stage.position(heap[0])
        hand.move(grip + 0.015 * UP, grip=0.3)
        hand.move(grip, 0.12, grip=1)
        taken.append((hand.end, as_they_lie(stage, heap, grip)))
    gone = stage.withdraw(hand)
    for at, load in taken:
        carry(stage, hand, load, at, gone)
        for number in load:
            stage.world.store(number, gone)
    return gone


def swing(
    stage: FilmStage,
    hand: HumanHand,
    load: Load,
    since: float,
    velocity: Floats,
    reach: float,
    spin: float,
) -> float:
    """Swing the hand by `reach`, let go at its fastest, and say when that was."""
    speed = float(np.linalg.norm(velocity))
    seconds = min(0.5, 1.875 * reach / speed)  # The least-jerk peak is 1.875 times the mean speed.
    release = hand.end + seconds / 2
    hand.move(hand.last_point + velocity / speed * reach, seconds, grip=0.1)
    carry(stage, hand, load, since, release)
    let_go(stage, hand, load, release, velocity, spin)
    return release


def ballistic(start: Floats, landing: Floats, rise: float) -> Floats:
    """The velocity that climbs by `rise` and comes down at `landing`."""
    upward = np.sqrt(2 * GRAVITY * rise)
    seconds = upward / GRAVITY + np.sqrt(2 * (rise + start[2] - landing[2]) / GRAVITY)
    return np.asarray((landing - start) * (1, 1, 0) / seconds + upward * UP)


def place_bet(stage: FilmStage, at: float, spot: Floats, way: Floats | None = None) -> float:
    """Put a few chips down, and say when the hand is gone."""
    hand = stage.new_hand(at, spot, way)
    chips = stage.new_bet()[: stage.rng.integers(1, 5)]
    forward = hand.forward(spot)
    set_down(stage, hand, stack_load(stage, chips, forward), spot - 0.02 * forward)
    return stage.withdraw(hand)


def toss_chips(stage: FilmStage, at: float, count: int) -> float:
    """A player flicks chips in from over the rail. Say when they leave the hand."""
    rng, table = stage.rng, stage.scene.table
    landing = stage.clear_spot(0.04)
    hand = stage.new_hand(at, landing)
    start = landing + (hand.last_point - landing) * rng.uniform(0.4, 0.9)
    start[2] = table.wall + 0.07
    hand.move(start, 0.3)
    chips = stage.new_bet()[:count]
    load = stack_load(stage, chips, hand.forward(landing))
    for level, pose in enumerate(load.values()):
        pose[2] += 0.006 * level  # They are held loosely.
    velocity = ballistic(start, landing, rng.uniform(0.02, 0.2))
    release = swing(stage, hand, load, at, velocity, reach=0.1, spin=10)
    stage.withdraw(hand)
    return release
