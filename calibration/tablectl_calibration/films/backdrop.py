"""Draws what never moves: the cloth, its print and the walls."""

from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator

from tablectl.sim.paint import Floats, fill
from tablectl_calibration.films.layout import print_layout
from tablectl_calibration.films.scene import Scene, TableKind, any_colour
from tablectl_calibration.films.video import Picture

PYRAMID_PITCH = 0.02  # The rubber that lines a craps table's wall has pyramids this far apart.


def draw_backdrop(scene: Scene, rng: Generator) -> Picture:
    canvas = _cloth(scene, rng)
    if scene.table.wall:
        canvas = _walled(canvas, scene, rng)
    light = (
        _patches(scene.camera.size, 3, rng) * 0.05 + _patches(scene.camera.size, 60, rng) * 0.012
    )
    light += _patches(scene.camera.size, scene.camera.size[0] // 3, rng) * rng.uniform(0.005, 0.03)
    across, down = (np.linspace(-1, 1, side, dtype=np.float32) for side in scene.camera.size)
    light += 1 - rng.uniform(0.03, 0.15) * (across**2 + down[:, None] ** 2)
    lit = cv2.convertScaleAbs(canvas * light[..., None], alpha=255)
    return cv2.GaussianBlur(lit, (0, 0), 0.6)


def _patches(size: tuple[int, int], count: int, rng: Generator) -> Floats:
    """Smooth chance, with `count` patches across the picture: uneven light, wear or nap."""
    coarse = rng.standard_normal((max(2, count * size[1] // size[0]), count), np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


def _cloth(scene: Scene, rng: Generator) -> Floats:
    camera = scene.camera
    if scene.kind is not TableKind.CRAPS:
        return np.full((*camera.size[::-1], 3), scene.cloth, np.float32)
    scale = camera.focal_length / camera.position[2]
    corners = camera.on_cloth(camera.corners())[:, :2] * (scale, -scale)
    least = corners.min(0)
    columns, rows = np.ceil(corners.max(0) - least).astype(int) + 1
    plan = np.full((rows, columns, 3), scene.cloth, np.float32)
    origin = np.array([0, -scene.table.width / 2 * scale]) - least
    print_layout(plan, origin, scale, scene.table.width, rng)
    to_picture = cv2.getPerspectiveTransform(
        (corners - least).astype(np.float32), camera.corners().astype(np.float32)
    )
    return cv2.warpPerspective(plan, to_picture, camera.size, borderMode=cv2.BORDER_REPLICATE)


def _walled(cloth: Floats, scene: Scene, rng: Generator) -> Floats:
    """Paint the rail over everything, the walls inside it, and the cloth inside those."""
    camera, table = scene.camera, scene.table
    outline = table.outline()
    # The far end may be behind a tilted camera.
    outline[:, 0] = np.minimum(outline[:, 0], scene.view_end + 0.3)

    def at_height(points: Floats, z: float) -> Floats:
        return camera.project(np.column_stack([points, np.full(len(points), z)]))

    canvas = np.full_like(cloth, any_colour(rng, 22, (0.2, 0.7), (0.1, 0.55)))
    lining = np.array(scene.cloth if rng.random() < 0.6 else (0.2, 0.2, 0.2))
    for start, end in pairwise([*outline, outline[0]]):
        length = float(np.linalg.norm(end - start))
        ribs = round(length / PYRAMID_PITCH) if scene.kind is TableKind.CRAPS else 1
        inward = np.array([start[1] - end[1], end[0] - start[0]]) / max(length, 1e-6)
        shade = 0.55 + 0.5 * float(inward @ scene.lamp[:2])
        for rib, foot in enumerate(pairwise(np.linspace(start, end, max(ribs, 1) + 1))):
            ends = np.array(foot)
            quad = np.concatenate([at_height(ends, 0), at_height(ends[::-1], table.wall)])
            fill(canvas, quad, tuple(lining * shade * (1 - 0.2 * (rib % 2))))
    inside = np.zeros(cloth.shape[:2], np.float32)
    cv2.fillPoly(inside, [np.round(at_height(outline, 0)).astype(np.int32)], (1,))
    return cv2.blendLinear(cloth, canvas, inside, 1 - inside)
