"""Draws a die, a chip or its shadow, as it is at one instant."""

from functools import lru_cache

import cv2
import numpy as np

from tablectl.sim import props
from tablectl.sim.cube import CORNERS, Light, Pose, draw_die
from tablectl.sim.paint import Floats, hull, to_bytes
from tablectl_calibration.films.pieces import DIE_EDGE, DiePiece, Disc, Piece, rotation_of
from tablectl_calibration.films.scene import Scene
from tablectl_calibration.films.sprites import Rect, Sprite, fill_convex, opaque
from tablectl_calibration.films.video import Picture

RIM_POINTS = 24
ANGLES = (np.arange(RIM_POINTS) - 0.5) * 2 * np.pi / RIM_POINTS
RIM = np.column_stack([np.cos(ANGLES), np.sin(ANGLES), np.zeros(RIM_POINTS)])
LAMP_SPREAD = 0.05  # The edge of a shadow widens by this share of its caster's height.


def draw_piece(scene: Scene, piece: Piece, pose: Floats, sharp: bool) -> Sprite:
    """What is going to be blurred need not be `sharp`, and is quicker to draw."""
    if isinstance(piece, DiePiece):
        return _draw_die(scene, piece, pose, sharp)
    return _draw_disc(scene, piece, pose)


def cast_on_cloth(scene: Scene, points: Floats) -> Floats:
    """The pixels at which the shadows of some points fall."""
    return scene.camera.project(points - points[..., 2:] * scene.lamp / scene.lamp[2])


def draw_shadow(scene: Scene, piece: Piece, pose: Floats) -> Sprite:
    if isinstance(piece, DiePiece):
        corners = CORNERS * DIE_EDGE / 2
    else:
        half = np.array([0, 0, piece.height / 2])
        corners = np.concatenate([RIM * piece.radius + half, RIM * piece.radius - half])
    outline = hull(cast_on_cloth(scene, pose[:3] + corners @ rotation_of(pose).T))
    scale = scene.camera.focal_length / scene.camera.position[2]
    blur = scale * (0.0008 + LAMP_SPREAD * float(np.clip(pose[2], 0, 0.15)))
    rect = Rect.around(outline, 2.5 * blur)
    pixels = np.zeros(rect.shape, np.uint8)
    fill_convex(pixels, rect, outline[None], (255 * scene.shadow,))
    return Sprite(rect.left, rect.top, cv2.GaussianBlur(pixels, (0, 0), blur))


def _draw_die(scene: Scene, die: DiePiece, pose: Floats, sharp: bool) -> Sprite:
    """Draw it as a camera that looked straight at it would, and warp that into the picture."""
    camera, centre = scene.camera, pose[:3]
    distance = float(np.linalg.norm(camera.position - centre))
    back = (camera.position - centre) / distance
    right = camera.axes[0] - back * (camera.axes[0] @ back)
    right /= np.linalg.norm(right)
    axes = np.stack([right, np.cross(right, back), back])
    edge = DIE_EDGE * camera.focal_length / float(camera.depth(centre))
    fine = 2 if sharp else 1
    edge = min(edge, 120 if sharp else 48)
    side = 2 * round(edge * 0.9) + 2
    middle = np.full(2, (side * fine - 1) / 2)
    canvas = np.empty((side * fine, side * fine, 3), np.float32)
    canvas[:] = cloth = np.array(scene.cloth, np.float32) * (1 - scene.shadow / 2)
    seen = Pose(middle, edge * fine, axes @ rotation_of(pose), 2 * distance / DIE_EDGE)
    draw_die(canvas, seen, die.finish, Light(tuple(axes @ scene.lamp)), smooth=False)
    hit = cv2.bitwise_not(cv2.inRange(canvas, cloth - 1e-4, cloth + 1e-4))
    solid = cv2.cvtColor(cv2.convertScaleAbs(canvas, alpha=255), cv2.COLOR_BGR2BGRA)
    pixels = cv2.bitwise_and(solid, solid, mask=hit)
    pixels = cv2.resize(pixels, (side, side), interpolation=cv2.INTER_AREA)
    origin, *steps = camera.project(centre + np.array([(0, 0, 0), *axes[:2]]) * DIE_EDGE / edge)
    return Sprite(0, 0, pixels).warped((steps - origin).T, np.full(2, (side - 1) / 2), origin)


def _draw_disc(scene: Scene, disc: Disc, pose: Floats) -> Sprite:
    camera, centre = scene.camera, pose[:3]
    axes = rotation_of(pose).T
    if axes[2] @ (camera.position - centre) < 0:  # Both faces are alike, so show the near one.
        axes = axes * ((1,), (-1,), (-1,))
    lift = axes[2] * disc.height / 2
    rim = centre + disc.radius * RIM @ axes
    top, bottom = camera.project(rim + lift), camera.project(rim - lift)
    rect = Rect.around(np.stack([top, bottom]), 2)
    pixels = np.zeros((*rect.shape, 4), np.uint8)
    fill_convex(pixels, rect, hull([top, bottom])[None], opaque(disc.colour, 0.55))
    if disc.spots:
        at = np.arange(0, RIM_POINTS, RIM_POINTS // disc.spots)
        spots = np.stack([top[at], top[at + 1], bottom[at + 1], bottom[at]], 1)
        fill_convex(pixels, rect, spots, opaque(disc.trim, 0.6))

    radius = round(disc.radius * camera.focal_length / float(camera.depth(centre)))
    radius = min(max(radius, 4), 120)
    lit = 0.55 + 0.5 * max(0.0, float(axes[2] @ scene.lamp))
    face = cv2.multiply(_disc_face(disc, radius), np.array([lit, lit, lit, 1.0]))
    steps = np.array([(0, 0, 0), axes[0], -axes[1]]) * disc.radius / radius
    origin, *ends = camera.project(centre + lift + steps)
    matrix = (ends - origin).T
    shift = origin - rect[:2] - matrix @ np.full(2, radius + 2)
    face = cv2.warpAffine(face, np.column_stack([matrix, shift]), rect.shape[::-1])
    clear = cv2.merge([cv2.bitwise_not(cv2.extractChannel(face, 3))] * 4)
    return Sprite(rect.left, rect.top, cv2.add(cv2.multiply(pixels, clear, scale=1 / 255), face))


@lru_cache(256)
def _disc_face(disc: Disc, radius: int) -> Picture:
    side = 2 * radius + 5
    middle = (radius + 2, radius + 2)
    canvas = np.full((side, side, 3), disc.colour, np.float32)
    inlay = 0.55 if disc.spots else 0.0
    props.draw_chip(canvas, middle, radius, disc.colour, disc.trim, spots=disc.spots, inlay=inlay)
    ink = disc.colour if inlay else disc.trim
    props.print_text(canvas, middle, radius * (0.38 if inlay else 0.6), disc.words, ink)
    across, down = np.meshgrid(*[np.arange(side) - radius - 2] * 2)
    opacity = np.clip(radius + 0.5 - np.hypot(across, down), 0, 1)[..., None]
    return to_bytes(np.dstack([canvas * opacity, opacity]))
