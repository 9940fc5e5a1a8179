"""Draws a die by casting rays at a rounded cube.

Axes are the picture's: x right, y down, z towards the camera. In the die's own axes the cube
runs from -1 to 1.
"""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
from numpy.typing import ArrayLike

from tablectl.sim.finish import FACES, Finish, Surface
from tablectl.sim.paint import Colour, Floats, blend, fill, hull, overlap

CORNERS = np.array(list(product((-1.0, 1.0), repeat=3)))
REFRACTIVE_INDEX = 1.5


@dataclass(frozen=True)
class Light:
    direction: tuple[float, float, float] = (-0.35, -0.4, 0.85)  # It points towards the lamp.
    ambient: float = 0.55
    shadow: float = 0.4
    softness: float = 0.08
    sharpness: float = 60.0  # The higher this is, the smaller the glints are.


@dataclass(frozen=True)
class Pose:
    """Where a die is in the picture. `centre` and `edge` are in pixels."""

    centre: Floats
    edge: float
    rotation: Floats  # It turns the die's axes into the picture's.
    distance: float = 60.0  # The camera is this many half-edges away.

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


def draw_shadow(
    canvas: Floats, pose: Pose, light: Light, up: ArrayLike = (0, 0, 1), tint: Colour = (0, 0, 0)
) -> None:
    """The shadow on a cloth whose normal is `up`. A clear die gives it a `tint`."""
    normal = np.asarray(up, float)
    lamp = np.asarray(light.direction)
    corners = 0.94 * CORNERS @ pose.rotation.T
    heights = corners @ normal - (corners @ normal).min()
    cast = corners - heights[:, None] * lamp / max(float(lamp @ normal), 0.35)
    fill(canvas, hull(pose.project(cast)), tint, light.shadow, light.softness * pose.edge)


def draw_die(
    canvas: Floats, pose: Pose, finish: Finish, light: Light, *, smooth: bool = True
) -> None:
    """Without `smooth` it is quicker, and jagged: enough for a die that will be blurred."""
    outline = pose.project(CORNERS @ pose.rotation.T)
    left, top = np.floor(np.maximum(outline.min(0) - 1, 0)).astype(int)
    right, bottom = np.ceil(np.minimum(outline.max(0) + 2, canvas.shape[1::-1])).astype(int)
    if right <= left or bottom <= top:
        return
    samples = 2 if smooth and pose.edge < 30 else 1  # A pixel gets this many rays each way.
    x, y = np.meshgrid(
        (np.arange(left * samples, right * samples) + 0.5) / samples - 0.5 - pose.centre[0],
        (np.arange(top * samples, bottom * samples) + 0.5) / samples - 0.5 - pose.centre[1],
    )
    rays = np.stack([x.ravel(), y.ravel(), np.full(x.size, -pose.distance * pose.edge / 2)])
    rays = _unit((pose.rotation.T @ rays).astype(np.float32))
    eye = (pose.rotation[2] * pose.distance).astype(np.float32)[:, None]
    hits, points = _cast_rays(eye, rays, finish)
    if not hits.size:
        return
    lamp = _unit((pose.rotation.T @ light.direction).astype(np.float32)[:, None])
    colour, clear = _shade(
        points, rays.take(hits, 1), lamp, finish, light, 1.2 / (pose.edge * samples)
    )

    layers = np.zeros((x.size, 5), np.float32)
    layers[hits] = np.vstack([colour, np.ones_like(clear), clear]).T
    grid = layers.reshape(*x.shape, 5)
    patch = grid[::samples, ::samples]
    for sample in range(1, samples**2):
        row, column = divmod(sample, samples)
        patch = patch + grid[row::samples, column::samples]
    patch = patch / samples**2
    alpha = patch[..., 3]
    cloth, _ = overlap(canvas, left, top, alpha)
    through = cv2.blur(cloth, (3, 3)) * np.asarray(finish.body, np.float32) * patch[..., 4:]
    blend(canvas, left, top, alpha, (patch[..., :3] + through) / np.maximum(alpha, 1e-3)[..., None])


def _unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.maximum(np.sqrt((vectors * vectors).sum(0)), 1e-6)
    return scaled


def _cast_rays(eye: Floats, rays: Floats, finish: Finish) -> tuple[Floats, Floats]:
    """Which rays meet the die, and where."""
    inverse = 1 / np.where(np.abs(rays) < 1e-6, np.float32(1e-6), rays)
    middle = -eye * inverse
    enter = (middle - np.abs(inverse)).max(0)
    leave = (middle + np.abs(inverse)).min(0)
    nearest = -(eye * rays).sum(0)
    chord = finish.corner_radius**2 - ((eye + rays * nearest) ** 2).sum(0)
    half_chord = np.sqrt(np.maximum(chord, 0))
    enter = np.maximum(enter, nearest - half_chord)
    hits = np.flatnonzero(enter < np.minimum(leave, nearest + half_chord))
    # Indexing would lay the result out by columns, which are slow to sum.
    rays = rays.take(hits, 1)
    points = eye + rays * enter[hits]
    # A few steps take each ray from the sharp cube in to the rounded one.
    for _ in range(5):
        beyond = np.maximum(np.abs(points) - (1 - finish.edge_radius), 0)
        gap = np.maximum(np.sqrt((beyond * beyond).sum(0)) - finish.edge_radius, 0)
        points += rays * gap
    return hits[gap < 0.03], points.compress(gap < 0.03, 1)


def _shade(
    points: Floats, rays: Floats, lamp: Floats, finish: Finish, light: Light, pixel: float
) -> tuple[Floats, Floats]:
    """The colour at each point, and how much of the cloth shows through it."""
    normal = _unit(np.maximum(np.abs(points) - (1 - finish.edge_radius), 0) * np.sign(points))
    trimmed = (points * points).sum(0) > finish.corner_radius**2 - 0.02
    normal = np.where(trimmed, _unit(points), normal)
    surface = Surface(points, finish, pixel)

    body = np.asarray(finish.body, np.float32)[:, None]
    shade = np.where(trimmed, np.float32(finish.corner_shade), np.float32(1))
    colour = body * (1 - 0.75 * finish.clarity) * shade
    if finish.clarity:
        ghosts = _ghost_pips(points, rays, normal, finish, pixel)
        ink = np.asarray(finish.inks[-1], np.float32)[:, None]
        colour = colour + ghosts * finish.clarity * ink * (0.85 * body + 0.08)
    colour = surface.painted(colour)

    if finish.pip_depth:
        normal = _unit(normal - surface.hollow())
    lit = light.ambient + (1.1 - light.ambient) * np.maximum((normal * lamp).sum(0), 0)
    glint = np.exp(light.sharpness * ((normal * _unit(lamp - rays)).sum(0) - 1))
    # Glare is damped on the flat faces, where it would only wash the pips out.
    flat = np.abs(normal).max(0) > 0.999
    colour = colour * lit + finish.gloss * glint * (1 - np.float32(0.7) * flat)
    return colour, finish.clarity * (1 - surface.pip)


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
    direct = Surface(first, finish, 2 * pixel).pip
    reflected = Surface(mirrored, finish, 2 * pixel).pip
    return np.asarray(np.maximum(direct, 0.8 * reflected))
