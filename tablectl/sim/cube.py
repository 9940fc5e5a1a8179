"""Draws a die by casting rays at a rounded cube.

Axes are the picture's: x right, y down, z towards the camera. In the die's own axes the cube
runs from -1 to 1.
"""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
from numpy.typing import ArrayLike

from tablectl.sim.paint import Colour, Floats, blend, fill, hull, overlap

PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}
FACES = np.array([[4, 3], [5, 2], [6, 1]])  # by axis, then negative or positive side
HAS_PIP = np.array(
    [[[(u, v) in PIPS.get(n, []) for v in (-1, 0, 1)] for u in (-1, 0, 1)] for n in range(7)]
)
CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
REFRACTIVE_INDEX = 1.5


@dataclass(frozen=True)
class Finish:
    """How a die is made. Lengths are in half-edges. The default is a red casino die."""

    body: Colour = (0.09, 0.07, 0.72)
    pip: Colour = (0.93, 0.95, 0.95)
    ace: Colour | None = None  # some dice have the one, and the four, in another colour
    ace_scale: float = 1.0
    pip_radius: float = 0.22
    pip_spread: float = 0.55
    six_spread: tuple[float, float] = (1.0, 1.0)  # between its rows and along them, of the usual
    pip_depth: float = 0.0
    pip_ring: float = 0.0  # bird's-eye pips have a ring of the body's colour inside
    edge_radius: float = 0.04
    corner_radius: float = 1.8  # of the sphere that trims the corners
    corner_shade: float = 1.0
    clarity: float = 0.3
    gloss: float = 0.3


@dataclass(frozen=True)
class Light:
    direction: tuple[float, float, float] = (-0.35, -0.4, 0.85)  # towards the lamp
    ambient: float = 0.55
    shadow: float = 0.4
    softness: float = 0.08


@dataclass(frozen=True)
class Pose:
    centre: Floats  # pixels
    edge: float  # pixels
    rotation: Floats  # from the die's axes to the picture's
    distance: float = 60.0  # to the camera, in half-edges

    def facing(self) -> tuple[int, Floats]:
        """The face turned most towards the camera, and its normal."""
        axis = int(np.abs(self.rotation[2]).argmax())
        positive = bool(self.rotation[2, axis] > 0)
        return int(FACES[axis, int(positive)]), self.rotation[:, axis] * (1 if positive else -1)

    def project(self, points: Floats) -> Floats:
        nearness = self.distance / (self.distance - points[..., 2:])
        pixels: Floats = self.centre + points[..., :2] * nearness * self.edge / 2
        return pixels


def rotation(vector: ArrayLike) -> Floats:
    """The turn about `vector` by its length in radians."""
    return cv2.Rodrigues(np.asarray(vector, np.float64))[0]


def face_up(face: int, yaw: float) -> Floats:
    """The rotation of a die lying flat with `face` on top."""
    (axis,), (positive,) = np.nonzero(np.equal(FACES, face))
    up = np.eye(3)[axis] * (1 if positive else -1)
    across = np.eye(3)[(axis + 1) % 3]
    lying: Floats = rotation((0, 0, yaw)) @ np.stack([across, np.cross(up, across), up])
    return lying


def draw_shadow(canvas: Floats, pose: Pose, light: Light, up: ArrayLike = (0, 0, 1)) -> None:
    """The shadow on a cloth whose normal is `up`."""
    normal, lamp = np.asarray(up, float), np.asarray(light.direction)
    corners = 0.94 * CORNERS @ pose.rotation.T
    heights = corners @ normal - (corners @ normal).min()
    cast = corners - heights[:, None] * lamp / max(float(lamp @ normal), 0.35)
    fill(canvas, hull(pose.project(cast)), (0, 0, 0), light.shadow, light.softness * pose.edge)


def draw_die(canvas: Floats, pose: Pose, finish: Finish, light: Light) -> None:
    outline = pose.project(CORNERS @ pose.rotation.T)
    left, top = np.floor(np.maximum(outline.min(0) - 1, 0)).astype(int)
    right, bottom = np.ceil(np.minimum(outline.max(0) + 2, canvas.shape[1::-1])).astype(int)
    if right <= left or bottom <= top:
        return
    fine = 2 if pose.edge < 36 else 1  # rays to a pixel, each way
    x, y = np.meshgrid(
        (np.arange(left * fine, right * fine) + 0.5) / fine - 0.5 - pose.centre[0],
        (np.arange(top * fine, bottom * fine) + 0.5) / fine - 0.5 - pose.centre[1],
    )
    rays = np.stack([x.ravel(), y.ravel(), np.full(x.size, -pose.distance * pose.edge / 2)])
    rays = _unit((pose.rotation.T @ rays).astype(np.float32))
    eye = (pose.rotation[2] * pose.distance).astype(np.float32)[:, None]
    hits, points = _cast(eye, rays, finish)
    if not hits.size:
        return
    lamp = _unit((pose.rotation.T @ light.direction).astype(np.float32)[:, None])
    colour, clear = _shade(points, rays[:, hits], lamp, finish, light, 1.2 / (pose.edge * fine))

    layers = np.zeros((x.size, 5), np.float32)
    layers[hits] = np.vstack([colour, np.ones_like(clear), clear]).T
    patch = layers.reshape(bottom - top, fine, right - left, fine, 5).mean((1, 3))
    alpha = patch[..., 3]
    cloth, _ = overlap(canvas, left, top, alpha)
    through = cv2.blur(cloth, (3, 3)) * np.asarray(finish.body, np.float32) * patch[..., 4:]
    blend(canvas, left, top, alpha, (patch[..., :3] + through) / np.maximum(alpha, 1e-3)[..., None])


def _unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.maximum(np.sqrt((vectors * vectors).sum(0)), 1e-6)
    return scaled


def _cast(eye: Floats, rays: Floats, finish: Finish) -> tuple[Floats, Floats]:
    """Which rays meet the die, and where."""
    inverse = 1 / np.where(np.abs(rays) < 1e-6, np.float32(1e-6), rays)
    middle = -eye * inverse
    enter, leave = (middle - np.abs(inverse)).max(0), (middle + np.abs(inverse)).min(0)
    nearest = -(eye * rays).sum(0)
    chord = finish.corner_radius**2 - ((eye + rays * nearest) ** 2).sum(0)
    half_chord = np.sqrt(np.maximum(chord, 0))
    enter = np.maximum(enter, nearest - half_chord)
    hits = np.flatnonzero(enter < np.minimum(leave, nearest + half_chord))
    rays = rays[:, hits]
    points = eye + rays * enter[hits]
    for _ in range(5):  # step from the sharp cube in to the rounded one
        beyond = np.maximum(np.abs(points) - (1 - finish.edge_radius), 0)
        gap = np.maximum(np.sqrt((beyond * beyond).sum(0)) - finish.edge_radius, 0)
        points += rays * gap
    return hits[gap < 0.03], points[:, gap < 0.03]


def _pips(points: Floats, finish: Finish, pixel: float) -> tuple[Floats, Floats, Floats]:
    """At each point: how much is pip, the face, and the way from the pip's centre."""
    each = np.arange(points.shape[1])
    axis = np.abs(points).argmax(0)
    face = FACES[axis, (points[axis, each] > 0).astype(int)]
    six = np.array([*finish.six_spread, 1], np.float32)[:, None]
    spread = finish.pip_spread * np.where(face == 6, six, np.float32(1))
    cells = np.clip(np.round(points / spread), -1, 1) * (face != 1)
    radius = np.where(face == 1, finish.ace_scale, 1).astype(np.float32) * finish.pip_radius
    offset = (points - cells * spread) / radius
    offset[axis, each] = 0
    index = cells.astype(int) + 1
    present = HAS_PIP[face, index[(axis + 1) % 3, each], index[(axis + 2) % 3, each]]
    reach = np.sqrt((offset * offset).sum(0))
    cover = np.clip((1 - reach) * radius / (2 * pixel) + 0.5, 0, 1) * present
    return cover * (1 - finish.pip_ring * (np.abs(reach - 0.52) < 0.14)), face, offset


def _shade(
    points: Floats, rays: Floats, lamp: Floats, finish: Finish, light: Light, pixel: float
) -> tuple[Floats, Floats]:
    """The colour at each point, and how much of the cloth shows through it."""
    normal = _unit(np.maximum(np.abs(points) - (1 - finish.edge_radius), 0) * np.sign(points))
    trimmed = (points * points).sum(0) > finish.corner_radius**2 - 0.02
    normal = np.where(trimmed, _unit(points), normal)
    pip, face, offset = _pips(points, finish, pixel)

    body = np.asarray(finish.body, np.float32)[:, None]
    ink = np.asarray(finish.pip, np.float32)[:, None]
    colour = body * (1 - 0.75 * finish.clarity) * np.where(trimmed, finish.corner_shade, 1)
    if finish.clarity:
        ghosts = _ghost_pips(points, rays, normal, finish, pixel)
        colour = colour + ghosts * finish.clarity * ink * (0.85 * body + 0.08)
    if finish.ace:
        ink = np.where((face == 1) | (face == 4), np.asarray(finish.ace)[:, None], ink)
    colour = colour + pip * (ink - colour)

    normal = _unit(normal - offset * pip * finish.pip_depth)
    lit = light.ambient + (1.1 - light.ambient) * np.maximum((normal * lamp).sum(0), 0)
    glint = np.maximum((normal * _unit(lamp - rays)).sum(0), 0) ** 60
    flat = np.abs(normal).max(0) > 0.999  # glare on a whole face would only wash it out
    colour = colour * lit + finish.gloss * glint * np.where(flat, 0.3, 1)
    return colour, finish.clarity * (1 - pip)


def _ghost_pips(
    points: Floats, rays: Floats, normal: Floats, finish: Finish, pixel: float
) -> Floats:
    """Pips of the far faces, seen through a clear die and mirrored inside it."""
    cosine = -(rays * normal).sum(0)
    bend = cosine - np.sqrt(REFRACTIVE_INDEX**2 - 1 + cosine**2)
    inside = (rays + bend * normal) / REFRACTIVE_INDEX
    inside = np.where(np.abs(inside) < 1e-4, np.float32(1e-4), inside)
    to_wall = (np.sign(inside) - points) / inside
    first = points + inside * to_wall.min(0)
    floor = points + inside * np.take_along_axis(to_wall, np.abs(inside).argmax(0)[None], 0)
    mirrored = np.abs((floor - 1) % 4 - 2) - 1
    seen: Floats = np.maximum(
        _pips(first, finish, 2 * pixel)[0], 0.8 * _pips(mirrored, finish, 2 * pixel)[0]
    )
    return seen
