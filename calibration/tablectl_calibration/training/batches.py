"""Training batches cut from scenes, with what each network should say of them."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from tablectl.sim.paint import Floats
from tablectl.vision import nets
from tablectl.vision.nets import Picture, Spot
from tablectl_calibration.training.scenes import SIDE, Label, Scene

CELLS = SIDE // nets.STRIDE
CELL_X, CELL_Y = np.meshgrid(*[(np.arange(CELLS) + 0.5) * nets.STRIDE - 0.5] * 2)
Lure = tuple[int, Spot]  # a scene, and a place in it that fooled the finder
Example = tuple[Spot, list[float]]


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
        if 17 <= die.edge <= 48 and die.hidden < 0.6 and _in_view(die, 0.05):
            near = reach < max(5.8, 0.22 * die.edge)
            target[:2, near] = 1
            target[2, near] = (die.x - CELL_X[near]) / nets.STRIDE
            target[3, near] = (die.y - CELL_Y[near]) / nets.STRIDE
            target[4, near] = np.log(die.edge / nets.FINDER_EDGE)
    return target


def reader_batch(
    rng: Generator, scenes: Sequence[Scene], size: int, lures: Sequence[Lure] = ()
) -> tuple[Floats, Floats]:
    """Targets by crop: class, tilt (2), the way to the centre (2), log size."""
    crops: list[Picture] = []
    targets = []
    while len(crops) < size:
        scene = scenes[int(rng.integers(len(scenes)))]
        axes = nets.look_axes(rng.uniform(0, 2 * np.pi), bool(rng.random() < 0.5))
        if len(crops) < 0.68 * size:
            example, axes = _die(rng, scene, axes)
        elif lures and len(crops) < 0.86 * size:
            number, spot = lures[int(rng.integers(len(lures)))]
            x, y, edge = np.array([spot.x, spot.y, spot.edge]) + rng.normal(0, 0.07 * spot.edge, 3)
            scene = scenes[number]
            example = _no_die(scene, Spot(x, y, edge))
        else:
            example = _no_die(scene, _anywhere(rng, scene))
        if example:
            crops.append(_recolour(rng, nets.crop(scene.picture, example[0], axes)))
            targets.append(example[1])
    return nets.reader_input(np.stack(crops)), np.array(targets, np.float32)


def _die(rng: Generator, scene: Scene, turned: Floats) -> tuple[Example | None, Floats]:
    """Also gives the crop's axes, which may be stretched."""
    if not scene.dice:
        return None, turned
    die = scene.dice[rng.integers(len(scene.dice))]
    if die.edge < 15 or 0.02 < die.hidden < 0.1 or die.hidden > 0.65 or not _in_view(die, 0):
        return None, turned
    if die.edge > 60 or (die.hidden >= 0.1 and rng.random() < 0.3):
        return None, turned
    off = np.clip(rng.normal(0, 0.065, 2), -0.2, 0.2)
    grown = np.clip(rng.normal(0, 0.11), -0.3, 0.3)
    edge = die.edge * np.exp(grown)
    spot = Spot(die.x + off[0] * edge, die.y + off[1] * edge, edge)
    kind, axes = nets.COVERED if die.hidden >= 0.1 else die.face, _stretch(rng, die) @ turned
    return (spot, [kind, *(turned.T @ die.tilt), *np.linalg.solve(axes, -off), -grown]), axes


def _stretch(rng: Generator, die: Label) -> Floats:
    """Scenes show a die on the lens's axis. Off it, the top is less foreshortened."""
    if rng.random() < 0.1:  # and pictures get squeezed to fit
        along = nets.look_axes(rng.uniform(0, np.pi), False)
        return np.asarray(along * np.exp(np.array([1, -1]) * rng.uniform(0, 0.12)) @ along.T)
    tilt = np.array(die.tilt)
    undone = rng.random() * (rng.random() < 0.6) / (1 + np.sqrt(1 - tilt @ tilt))
    return np.asarray(np.eye(2) - undone * np.outer(tilt, tilt))


def _anywhere(rng: Generator, scene: Scene) -> Spot:
    """A decoy, bare cloth, or a die seen off centre or at the wrong scale."""
    kind = rng.random()
    if kind < 0.45 and scene.decoys:
        x, y, edge = scene.decoys[-1 - int(len(scene.decoys) * rng.random() ** 2)]
        x, y = rng.normal((x, y), 0.08 * edge)
    elif kind < 0.8 and scene.dice:
        die = scene.dice[rng.integers(len(scene.dice))]
        x, y = rng.normal((die.x, die.y), 0.45 * die.edge)
        edge = die.edge * np.exp(rng.uniform(-1.3, 1))
    else:
        x, y, edge = rng.uniform((0, 0, 16), (SIDE, SIDE, 50))
    return Spot(x, y, edge)


def is_no_die(scene: Scene, spot: Spot) -> bool:
    real = [Spot(die.x, die.y, die.edge) for die in scene.dice] + [Spot(*p) for p in scene.printed]
    like = any(spot.apart(r) < 0.42 and abs(np.log(spot.edge / r.edge)) < 0.55 for r in real)
    return not like and 0 < spot.x < SIDE and 0 < spot.y < SIDE


def _no_die(scene: Scene, spot: Spot) -> Example | None:
    usable = spot.edge > 13 and is_no_die(scene, spot)
    return (spot, [nets.NOT_A_DIE, 0, 0, 0, 0, 0]) if usable else None


def _in_view(die: Label, margin: float) -> bool:
    return min(die.x, die.y, SIDE - die.x, SIDE - die.y) > margin * die.edge


def _recolour(rng: Generator, picture: Picture) -> Picture:
    """Another camera's colours: shuffled and tinted, washed out, or grey."""
    kept = rng.choice([0, rng.random(), 1], p=[0.12, 0.13, 0.75])
    mix = kept * np.eye(3)[rng.permutation(3)] + (1 - kept) / 3
    return cv2.transform(picture, mix * (1 + kept * rng.uniform(-0.22, 0.12, (3, 1))))
