"""Small labelled pictures of dice, as varied as we can make them."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from tablectl.sim import props
from tablectl.sim.cube import Finish, Light, Pose, draw_die, draw_shadow, face_up, rotation
from tablectl.sim.paint import Floats, capsule, circle, fill, hull, to_bytes, turn
from tablectl_calibration import backdrops
from tablectl_calibration.backdrops import any_colour, dark, pale

SIDE = 128


@dataclass(frozen=True)
class Label:
    x: float  # centre of the top face
    y: float
    edge: float
    face: int
    tilt: tuple[float, float]  # the top face's normal, across and down the picture
    hidden: float  # the share of the top face that is covered


@dataclass(frozen=True)
class Scene:
    picture: NDArray[np.uint8]
    dice: list[Label]
    decoys: list[tuple[float, float, float]]
    printed: list[tuple[float, float, float]]  # neither dice nor decoys: the empty view tells


def scene(seed: int, number: int) -> Scene:
    rng = np.random.default_rng([seed, number])
    # A few dice are far too big or small, so that a lone pip is not learnt as a one.
    low, high = ((17, 46), (46, 190), (7, 17))[rng.choice(3, p=[0.88, 0.09, 0.03])]
    edge = float(np.exp(rng.uniform(np.log(low), np.log(high))))
    scale = float(np.clip(edge, 18, 44))
    canvas = backdrops.surface(rng, SIDE)
    decoys = backdrops.add_clutter(rng, canvas, scale) if rng.random() < 0.7 else []
    printed = _print_dice(rng, canvas, scale) if rng.random() < 0.12 else []
    for _ in range(rng.choice([0, 0, 0, 1, 1, 2, 3])):
        at, radius = rng.uniform(0, SIDE, 2), scale * rng.uniform(0.42, 1.15)
        backdrops.add_chip(rng, canvas, at, radius)
        decoys.append((at[0], at[1], radius * rng.uniform(1.3, 2.1)))

    poses = _add_dice(rng, canvas, edge)
    uncovered = canvas.copy()
    if poses and rng.random() < 0.16:
        _cover(rng, canvas, poses[0].centre + rng.normal(0, 0.55 * edge, 2), scale)
    covered = np.abs(canvas - uncovered).max(2) > 1e-3
    labels = [_label(pose, covered) for pose in poses]
    return Scene(_photograph(rng, canvas, scale), labels, decoys, printed)


def _print_dice(rng: Generator, canvas: Floats, edge: float) -> list[tuple[float, float, float]]:
    (x, y), size = rng.uniform(10, SIDE - 10, 2), edge * rng.uniform(0.9, 2.2)
    colour, ink = (pale(rng), dark(rng)) if rng.random() < 0.5 else (any_colour(rng), pale(rng))
    places = [(x + n * 1.15 * size, y, size) for n in range(2)]
    for place in places:
        props.print_die(canvas, place[:2], size, int(rng.integers(1, 7)), colour, ink)
    return places


def _finish(rng: Generator) -> Finish:
    kind, clarity, ace = rng.random(), 0.0, None
    if kind < 0.32:
        body, pip = (
            pale(rng),
            dark(rng) if rng.random() < 0.8 else any_colour(rng, (0.7, 1), (0.3, 0.7)),
        )
        ace = any_colour(rng, (0.8, 1), (0.4, 0.8)) if rng.random() < 0.15 else None
    elif kind < 0.42:
        body, pip = dark(rng), pale(rng)
    elif kind < 0.52:
        body, pip = any_colour(rng, (0.3, 1), (0.6, 1)), dark(rng)
    else:
        body, pip = any_colour(rng, (0.55, 1), (0.3, 0.9)), pale(rng)
        clarity = rng.uniform(0.15, 0.9) if kind > 0.66 else 0.0
    if abs(np.mean(body) - np.mean(pip)) < 0.25:  # nobody makes a die whose pips do not show
        return _finish(rng)
    sharp = rng.random() < 0.45
    spread = rng.uniform(0.46, 0.62) if sharp else rng.uniform(0.4, 0.56)
    return Finish(
        body=body,
        pip=pip,
        ace=ace,
        ace_scale=rng.uniform(1.1, 1.9) if rng.random() < 0.2 else 1.0,
        pip_radius=spread * rng.uniform(0.27, 0.5),
        pip_spread=spread,
        six_spread=(rng.uniform(0.75, 1.1), rng.uniform(1, 0.66 / spread))
        if rng.random() < 0.5
        else (1, 1),
        pip_depth=rng.uniform(0, 0.2 if sharp else 1.1),
        pip_ring=float(rng.random() < 0.05),
        edge_radius=rng.uniform(0.02, 0.08) if sharp else rng.uniform(0.06, 0.32),
        corner_radius=1.8 if sharp or rng.random() < 0.4 else rng.uniform(1.33, 1.6),
        corner_shade=rng.uniform(0.6, 1.6) if rng.random() < 0.3 else 1.0,
        clarity=clarity,
        gloss=rng.uniform(0, 1) ** 2 * 1.2,
    )


def _light(rng: Generator) -> Light:
    x, y = rng.normal(0, 0.6, 2)
    length = float(np.sqrt(x * x + y * y + 1))
    direction = (x / length, y / length, 1 / length)
    return Light(direction, rng.uniform(0.25, 0.9), rng.uniform(0, 0.8), rng.uniform(0.02, 0.2))


def _add_dice(rng: Generator, canvas: Floats, edge: float) -> list[Pose]:
    view = rotation([*turn(rng.uniform(0, 7))[0] * np.radians(40 * rng.random() ** 1.3), 0])
    distance = float(np.exp(rng.uniform(np.log(9), np.log(90))))
    places: list[tuple[Floats, float]] = []
    for _ in range(rng.choice([0, 1, 2, 3, 4, 5, 6], p=[0.15, 0.12, 0.15, 0.18, 0.16, 0.12, 0.12])):
        at, yaw, room = rng.uniform(-0.42, 0.42, 2) * SIDE, rng.uniform(0, 7), 1.3
        if places and rng.random() < 0.3:  # side by side with the last
            at, yaw = places[-1]
            at = at + edge * np.array([rng.uniform(1, 1.15), rng.uniform(-0.6, 0.6)]) @ turn(yaw)
            yaw, room = yaw + np.pi / 2 * rng.integers(4) + rng.normal(0, 0.05), 0.99
        if all(
            np.hypot(*(at - other)) >= edge * (room if other is places[-1][0] else 1.3)
            for other, _ in places
        ):
            places.append((at, yaw))

    poses = []
    for at, yaw in sorted(places, key=lambda place: float(view[2, :2] @ place[0])):
        lean = rng.uniform(0.2, 0.8) if rng.random() < 0.08 else rng.uniform(0, 0.04)
        cocked = rotation([*turn(rng.uniform(0, 7))[0] * lean, 0])
        turned = view @ cocked @ face_up(int(rng.integers(1, 7)), yaw)
        poses.append(Pose(SIDE / 2 + view[:2, :2] @ at, edge, turned, distance))

    light = _light(rng)
    lamps = [light] + [replace(_light(rng), shadow=0.25) for _ in range(rng.choice([0, 0, 1, 2]))]
    for lamp in lamps:
        for pose in poses:
            draw_shadow(canvas, pose, lamp, view[:, 2])
    finish = _finish(rng)
    for pose in poses:
        finish = _finish(rng) if rng.random() < 0.6 else finish
        draw_die(canvas, pose, finish, light)
    return poses


def _cover(rng: Generator, canvas: Floats, at: Floats, edge: float) -> None:
    """A finger, the stick or the like, across or beside a die."""
    end = at + turn(rng.uniform(0, 7))[0] * SIDE
    fill(
        canvas,
        capsule(at, end, edge * rng.uniform(0.35, 1.5)),
        any_colour(rng, (0, 0.7), (0.2, 0.9)),
    )


def _label(pose: Pose, covered: NDArray[np.bool_]) -> Label:
    face, normal = pose.facing()
    x, y = pose.project(normal)
    axes = pose.rotation.T[np.abs(pose.rotation.T @ normal) < 0.5]
    steps = np.linspace(-0.7, 0.7, 7)
    grid = pose.project(normal + np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2) @ axes)
    across, down = np.clip(np.round(grid), 0, SIDE - 1).astype(int).T
    edge = pose.edge * pose.distance / (pose.distance - normal[2])
    return Label(x, y, edge, face, (normal[0], normal[1]), float(covered[down, across].mean()))


def _photograph(rng: Generator, canvas: Floats, edge: float) -> NDArray[np.uint8]:
    """What uneven light, a lens, a sensor and JPEG do to a scene."""
    canvas = canvas * np.exp(backdrops.smooth_noise(rng, SIDE, 3, 3) * rng.uniform(0, 0.2))
    if rng.random() < 0.15:
        shade = hull(rng.uniform(-SIDE / 2, SIDE * 1.5, (4, 2)))
        fill(canvas, shade, (0, 0, 0), rng.uniform(0.2, 0.6), rng.uniform(0.5, 8))
    if rng.random() < 0.1:
        glare = circle(rng.uniform(0, SIDE, 2), rng.uniform(5, 40))
        fill(canvas, glare, (1, 1, 1), rng.uniform(0.1, 0.5), rng.uniform(3, 12))
    canvas = np.clip(canvas * rng.uniform(0.5, 1.3), 0, 1) ** rng.uniform(0.6, 1.3)
    canvas = cv2.GaussianBlur(canvas, (0, 0), 0.25 + edge * 0.045 * rng.random() ** 2)
    if rng.random() < 0.2:
        canvas = canvas + (canvas - cv2.GaussianBlur(canvas, (0, 0), 1.5)) * rng.uniform(0.3, 1.2)
    canvas = canvas + rng.standard_normal(canvas.shape, np.float32) * 0.035 * rng.random() ** 2
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(40, 99))]
    jpeg = cv2.imencode(".jpg", to_bytes(canvas), quality)[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR), np.uint8)
