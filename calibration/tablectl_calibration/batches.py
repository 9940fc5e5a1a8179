"""Training batches cut from scenes, with what each network should say of them."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from tablectl.sim.paint import Floats
from tablectl.vision import nets
from tablectl.vision.nets import Picture, Spot
from tablectl_calibration.scenes import SIDE, Label, Scene

CELLS = SIDE // nets.STRIDE
CELL_X, CELL_Y = np.meshgrid(*[(np.arange(CELLS) + 0.5) * nets.STRIDE - 0.5] * 2)


def finder_batch(rng: Generator, scenes: Sequence[Scene], size: int) -> tuple[Floats, Floats]:
    """Targets by cell: is a die, counts in the loss, the way to its centre (2), its log size."""
    chosen = [scenes[n] for n in rng.integers(len(scenes), size=size)]
    pictures = np.stack([_recolour(rng, scene.picture) for scene in chosen])
    inputs, targets = nets.finder_input(pictures), np.stack([_cells(scene) for scene in chosen])
    if rng.random() < 0.5:
        inputs, targets = inputs[..., ::-1], targets[..., ::-1]
        targets[:, 2] *= -1
    if rng.random() < 0.5:
        inputs, targets = inputs.swapaxes(2, 3), targets.swapaxes(2, 3)[:, [0, 1, 3, 2, 4]]
    return np.ascontiguousarray(inputs), np.ascontiguousarray(targets)


def _cells(scene: Scene) -> Floats:
    target = np.zeros((5, CELLS, CELLS), np.float32)
    target[1] = 1
    for x, y, edge in scene.printed:
        target[1, np.hypot(x - CELL_X, y - CELL_Y) < 0.6 * edge] = 0
    for die in scene.dice:
        if not 12 < die.edge < 66:
            continue
        reach = np.hypot(die.x - CELL_X, die.y - CELL_Y)
        target[1, reach < max(9, 0.42 * die.edge)] = 0
        if 17 <= die.edge <= 48 and die.hidden < 0.6 and _in_view(die, 0.1):
            near = reach < max(5.8, 0.22 * die.edge)
            target[:2, near] = 1
            target[2, near] = (die.x - CELL_X[near]) / nets.STRIDE
            target[3, near] = (die.y - CELL_Y[near]) / nets.STRIDE
            target[4, near] = np.log(die.edge / nets.FINDER_EDGE)
    return target


def reader_batch(rng: Generator, scenes: Sequence[Scene], size: int) -> tuple[Floats, Floats]:
    """Targets by crop: class, tilt (2), the way to the centre (2), log size."""
    crops: list[Picture] = []
    targets = []
    while len(crops) < size:
        scene = scenes[int(rng.integers(len(scenes)))]
        axes = nets.look_axes(rng.uniform(0, 2 * np.pi), bool(rng.random() < 0.5))
        example = _die(rng, scene, axes) if rng.random() < 0.64 else _no_die(rng, scene)
        if example:
            crops.append(_recolour(rng, nets.crop(scene.picture, example[0], axes)))
            targets.append(example[1])
    return nets.reader_input(np.stack(crops)), np.array(targets, np.float32)


def _die(rng: Generator, scene: Scene, axes: Floats) -> tuple[Spot, list[float]] | None:
    dice = [
        die
        for die in scene.dice
        if die.edge > 15 and _in_view(die, 0.6) and not 0.02 < die.hidden < 0.1 and die.hidden < 0.7
    ]
    if not dice:
        return None
    die = dice[rng.integers(len(dice))]
    off, grown = np.clip(rng.normal(0, 0.08, 2), -0.2, 0.2), np.clip(rng.normal(0, 0.12), -0.3, 0.3)
    edge = die.edge * np.exp(grown)
    spot = Spot(die.x + off[0] * edge, die.y + off[1] * edge, edge)
    kind = nets.COVERED if die.hidden >= 0.1 else die.face
    return spot, [kind, *(axes.T @ die.tilt), *(axes.T @ -off), -grown]


def _no_die(rng: Generator, scene: Scene) -> tuple[Spot, list[float]] | None:
    """A decoy, bare cloth, or a die seen off centre or at the wrong scale."""
    kind = rng.random()
    if kind < 0.5 and scene.decoys:
        x, y, edge = scene.decoys[-1 - int(len(scene.decoys) * rng.random() ** 2)]
        x, y = rng.normal((x, y), 0.08 * edge)
    elif kind < 0.72 and scene.dice:
        die = scene.dice[rng.integers(len(scene.dice))]
        x, y = rng.normal((die.x, die.y), 0.45 * die.edge)
        edge = die.edge * np.exp(rng.uniform(-1.3, 1))
    else:
        x, y, edge = rng.uniform((0, 0, 16), (SIDE, SIDE, 50))
    spot = Spot(x, y, edge)
    real = [(die.x, die.y, die.edge) for die in scene.dice] + scene.printed
    like = any(spot.apart(Spot(*r)) < 0.42 and abs(np.log(edge / r[2])) < 0.55 for r in real)
    if like or edge < 13 or not (0 < x < SIDE and 0 < y < SIDE):
        return None
    return spot, [nets.NOT_A_DIE, 0, 0, 0, 0, 0]


def _in_view(die: Label, margin: float) -> bool:
    return min(die.x, die.y, SIDE - die.x, SIDE - die.y) > margin * die.edge


def _recolour(rng: Generator, picture: Picture) -> Picture:
    if rng.random() < 0.1:
        return np.repeat(picture.mean(2, keepdims=True, dtype=np.float32), 3, 2)
    tinted: Picture = picture[..., rng.permutation(3)] * rng.uniform(0.8, 1.15, 3).astype("f")
    return tinted
