"""Small labelled pictures of dice, as varied as we can make them."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tablectl.sim.cube import Light, Pose, draw_die, draw_shadow, face_up, rotation
from tablectl.sim.finish import Finish
from tablectl.sim.paint import Floats, blend, capsule, circle, fill, hull, to_bytes, turn
from tablectl_calibration.training import clutter, surfaces
from tablectl_calibration.training.clutter import Decoy
from tablectl_calibration.training.colours import any_colour, ink, pale, rich, times
from tablectl_calibration.training.dice import any_die, casino_die

SIDE = 128
SETTINGS = {"casino": 0.22, "anywhere": 0.46, "no dice": 0.32}


@dataclass(frozen=True)
class Label:
    x: float  # centre of the top face
    y: float
    edge: float
    face: int
    tilt: tuple[float, float]  # the top face's normal, across and down the picture
    hidden: float  # the share of the top face that is covered or out of the picture


@dataclass(frozen=True)
class Scene:
    picture: NDArray[np.uint8]
    dice: list[Label]
    decoys: list[Decoy]
    printed: list[Decoy]  # neither dice nor decoys: the empty view tells


def scene(seed: int, number: int) -> Scene:
    rng = np.random.default_rng([seed, number])
    setting = rng.choice(list(SETTINGS), p=list(SETTINGS.values()))
    casino = setting == "casino"
    # A few dice are far too big or small, so that a lone pip is not learnt as a one.
    low, high = ((17, 44), (44, 220), (7, 17))[rng.choice(3, p=[0.86, 0.12, 0.02])]
    edge = rng.uniform(17, 35) if casino else float(np.exp(rng.uniform(*np.log([low, high]))))
    scale = float(np.clip(edge, 18, 44))
    finish = casino_die(rng) if casino else any_die(rng)
    if casino:
        canvas, decoys = _layout(rng, scale, finish)
    else:
        canvas, decoys = _anywhere(rng, scale, finish, 0.85 if setting == "no dice" else 0.4)
    printed = clutter.print_dice(rng, canvas, scale) if casino and rng.random() < 0.3 else []
    for _ in range(rng.choice([0, 1, 1, 2, 3] if casino else [0, 0, 0, 0, 0, 1, 2])):
        decoys.append(clutter.add_chip(rng, canvas, scale))

    poses = [] if setting == "no dice" else _add_dice(rng, canvas, edge, finish, mixed=not casino)
    uncovered = canvas.copy()
    if poses and rng.random() < 0.16:
        _cover(rng, canvas, poses[0].centre + rng.normal(0, 0.55 * edge, 2), scale)
    covered = np.pad(cv2.absdiff(canvas, uncovered)[..., 1] > 1e-4, 1, constant_values=True)
    labels = [_label(pose, covered) for pose in poses]
    return Scene(_photograph(rng, canvas, scale), labels, decoys, printed)


def _layout(rng: Generator, edge: float, finish: Finish) -> tuple[Floats, list[Decoy]]:
    """Cloth and print. Either may be the colour of the dice."""
    like = times(finish.body, rng.uniform(0.6, 1.4))
    canvas = surfaces.plain(rng, SIDE, like if rng.random() < 0.1 else rich(rng))
    inks = [pale(rng), pale(rng), ink(rng), like]
    count = rng.integers(6)
    decoys = [clutter.add_print(rng, canvas, edge, inks[rng.integers(4)]) for _ in range(count)]
    return canvas, decoys + (clutter.add_lamps(rng, canvas, edge) if rng.random() < 0.15 else [])


def _anywhere(
    rng: Generator, edge: float, finish: Finish, busy: float
) -> tuple[Floats, list[Decoy]]:
    if busy < 0.5 and np.mean(finish.body) > 0.3 and rng.random() < 0.2:  # white dice on paper
        return surfaces.plain(rng, SIDE, times(finish.body, rng.uniform(0.75, 1.15))), []
    canvas = surfaces.surface(rng, SIDE, busy)
    if rng.random() < 0.15:  # the edge of a mat or a table
        mask = np.zeros_like(canvas)
        fill(mask, hull(rng.uniform(-SIDE, 2 * SIDE, (4, 2))), (1, 1, 1))
        blend(canvas, 0, 0, mask[..., 0], surfaces.surface(rng, SIDE, busy))
    count = rng.integers(1, 6) if rng.random() < 0.5 else 0
    return canvas, [decoy for _ in range(count) for decoy in clutter.add_oddment(rng, canvas, edge)]


def _light(rng: Generator) -> Light:
    x, y = rng.normal(0, rng.choice([0.4, 0.9]), 2)
    length = float(np.sqrt(x * x + y * y + 1))
    return Light(
        (x / length, y / length, 1 / length),
        ambient=rng.uniform(0.25, 0.95),
        shadow=rng.uniform(0.05, 0.9),
        softness=rng.uniform(0.02, 0.25),
        sharpness=float(np.exp(rng.uniform(2.5, 5))),
    )


def _places(rng: Generator, edge: float) -> list[tuple[Floats, float]]:
    """Where dice lie on the cloth, and how they are turned."""
    places: list[tuple[Floats, float]] = []
    for _ in range(rng.integers(2, 9)):
        at, yaw, room = rng.uniform(-0.44, 0.44, 2) * SIDE, rng.uniform(0, 7), 1.3
        if places and rng.random() < 0.3:  # side by side with the last
            at, yaw = places[-1]
            at = at + edge * np.array([rng.uniform(1, 1.15), rng.uniform(-0.6, 0.6)]) @ turn(yaw)
            yaw, room = yaw + np.pi / 2 * rng.integers(4) + rng.normal(0, 0.05), 0.99
        if all(
            np.hypot(*(at - other)) >= edge * (room if other is places[-1][0] else 1.3)
            for other, _ in places
        ):
            places.append((at, yaw))
    return places


def _add_dice(
    rng: Generator, canvas: Floats, edge: float, finish: Finish, *, mixed: bool
) -> list[Pose]:
    view = rotation([*turn(rng.uniform(0, 7))[0] * np.radians(44 * rng.random() ** 1.3), 0])
    up, distance = view[:, 2], float(np.exp(rng.uniform(np.log(8 if mixed else 40), np.log(120))))
    poses = []
    for at, yaw in sorted(_places(rng, edge), key=lambda place: float(view[2, :2] @ place[0])):
        lean = rng.uniform(0.2, 0.8) if rng.random() < 0.08 else rng.uniform(0, 0.03)
        cocked = rotation([*turn(rng.uniform(0, 7))[0] * lean, 0])
        turned = view @ cocked @ face_up(int(rng.integers(1, 7)), yaw)
        poses.append(Pose(SIDE / 2 + view[:2, :2] @ at, edge, turned, distance))

    light = _light(rng)
    if mixed and rng.random() < 0.07:  # a polished table mirrors them
        mirrored, flip = canvas.copy(), np.eye(3) - 2 * np.outer(up, up)
        for pose in poses:
            image = replace(pose, centre=pose.centre - up[:2] * edge, rotation=flip @ pose.rotation)
            draw_die(mirrored, image, finish, light, smooth=False)
        canvas += (cv2.GaussianBlur(mirrored, (0, 0), 1) - canvas) * rng.uniform(0.1, 0.35)
    lamps = [light] + [replace(_light(rng), shadow=0.25) for _ in range(rng.choice([0, 0, 1, 2]))]
    lamps.append(Light((up[0], up[1], up[2]), shadow=rng.uniform(0.1, 0.6), softness=0.1))
    tint = times(finish.body, finish.clarity * rng.uniform(0, 0.8))
    for lamp in lamps:
        for pose in poses:
            draw_shadow(canvas, pose, lamp, up, tint)
    for pose in poses:
        draw_die(canvas, pose, finish, light)
        if rng.random() < 0.5:
            finish = any_die(rng) if mixed else casino_die(rng)
    return poses


def _cover(rng: Generator, canvas: Floats, at: Floats, edge: float) -> None:
    """A finger, the stick or the like, across or beside a die."""
    finger = capsule(at, at + turn(rng.uniform(0, 7))[0] * SIDE, edge * rng.uniform(0.35, 1.5))
    fill(canvas, finger, any_colour(rng, (0, 0.7), (0.2, 0.9)))


def _label(pose: Pose, covered: NDArray[np.bool_]) -> Label:
    """`covered` has a border of one pixel, for all that is outside the picture."""
    face, normal = pose.facing()
    x, y = pose.project(normal)
    axes = pose.rotation.T[np.abs(pose.rotation.T @ normal) < 0.5]
    steps = np.linspace(-0.7, 0.7, 7)
    grid = pose.project(normal + np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2) @ axes)
    across, down = np.clip(np.round(grid) + 1, 0, SIDE + 1).astype(int).T
    edge = pose.edge * pose.distance / (pose.distance - normal[2])
    return Label(x, y, edge, face, (normal[0], normal[1]), float(covered[down, across].mean()))


def _photograph(rng: Generator, canvas: Floats, edge: float) -> NDArray[np.uint8]:
    """What uneven light, a lens, a sensor and JPEG do to a scene."""
    canvas = canvas * np.exp(surfaces.smooth_noise(rng, SIDE, 3) * rng.uniform(0, 0.2))[..., None]
    if rng.random() < 0.15:
        shade = hull(rng.uniform(-SIDE / 2, SIDE * 1.5, (4, 2)))
        fill(canvas, shade, (0, 0, 0), rng.uniform(0.2, 0.6), rng.uniform(0.5, 8))
    if rng.random() < 0.1:
        glare = circle(rng.uniform(0, SIDE, 2), rng.uniform(5, 40))
        fill(canvas, glare, (1, 1, 1), rng.uniform(0.1, 0.5), rng.uniform(3, 12))
    canvas = np.clip(canvas * rng.uniform(0.55, 1.3), 0, 1) ** rng.uniform(0.55, 1.25)
    if rng.random() < 0.15:  # haze or flare
        canvas += (rng.uniform(0.3, 0.9) - canvas) * rng.uniform(0.1, 0.45)
    canvas = cv2.GaussianBlur(canvas, (0, 0), 0.25 + edge * 0.048 * rng.random() ** 2)
    if rng.random() < 0.25:
        canvas = canvas + (canvas - cv2.GaussianBlur(canvas, (0, 0), 1.5)) * rng.uniform(0.3, 1.2)
    grain = rng.standard_normal((SIDE, SIDE, rng.choice([1, 3])), np.float32)
    picture = to_bytes(canvas + grain * 0.03 * rng.random() ** 2.5)
    if rng.random() < 0.25:  # as a large photograph is, once shrunk
        return picture
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 99))])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8)
