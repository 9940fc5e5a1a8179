"""Draws hands and the stick, with their shadows, as they move during one exposure."""

import cv2
import numpy as np

from tablectl.sim.paint import Floats
from tablectl_calibration.films.draw_pieces import cast_on_cloth
from tablectl_calibration.films.limbs import Limb, Rods
from tablectl_calibration.films.scene import Scene
from tablectl_calibration.films.sprites import Rect, Sprite, fill_convex, opaque

# A rod looks round when it is painted in ever narrower and lighter coats.
# Each coat has these shares of the limb's width, and of its colour.
COATS = ((1.0, 0.66), (0.84, 0.84), (0.6, 0.96), (0.3, 1.03))
HALF_TURN = np.linspace(-np.pi / 2, np.pi / 2, 6)
SHADOW_SHRINK = 4
SHADOW_BLUR = 0.005  # It is in metres.


def draw_limb(scene: Scene, limb: Limb, at: float) -> list[Sprite]:
    """The shadow and then the limb, as far as they are in the frame that is complete at `at`."""
    camera = scene.camera
    moment = camera.row_time(at, camera.project(limb.point(at))[1])
    ends = [limb.point(moment + half * camera.exposure) for half in (-0.5, 0.5)]
    before, after = camera.project(np.array(ends))
    parts = limb.rods(moment)
    sprites = [_shadow(scene, parts, after - before), _body(scene, parts, after - before)]
    return [sprite for sprite in sprites if sprite]


def _body(scene: Scene, parts: list[Rods], travel: Floats) -> Sprite | None:
    camera = scene.camera
    shrink = 2 if camera.size[0] > 800 else 1  # Skin and cloth have no fine detail to lose.
    ends = [camera.project(part.ends) / shrink for part in parts]
    radii = [part.radii * camera.focal_length / camera.depth(part.ends) / shrink for part in parts]
    # Rows that are read later see it further on, so that it leans.
    lean = travel / camera.exposure * camera.readout / camera.size[1]
    ends = [end + np.clip(end[..., 1:] - ends[0][0, 0, 1], -100, 100) * lean for end in ends]
    outlines = [_outlines(end, radius) for end, radius in zip(ends, radii, strict=True)]
    rect = _visible(np.concatenate(outlines), camera.size, shrink, travel)
    if rect is None:
        return None
    pixels = np.zeros((*rect.shape, 4), np.uint8)
    for part, end, radius in zip(parts, ends, radii, strict=True):
        towards_lamp = radius[..., None] * (camera.axes[:2] @ scene.lamp)
        for width, shade in COATS:
            coat = _outlines(end + towards_lamp * (1 - width), radius * width)
            fill_convex(pixels, rect, coat, opaque(part.colour, shade))
    sprite = Sprite(rect.left, rect.top, cv2.GaussianBlur(pixels, (3, 3), 0.6))
    return sprite.smeared(travel / shrink).enlarged(shrink)


def _shadow(scene: Scene, parts: list[Rods], travel: Floats) -> Sprite | None:
    camera = scene.camera
    scale = camera.focal_length / camera.position[2] / SHADOW_SHRINK
    ends = cast_on_cloth(scene, np.concatenate([part.ends for part in parts])) / SHADOW_SHRINK
    outlines = _outlines(ends, np.concatenate([part.radii for part in parts]) * scale)
    blur = SHADOW_BLUR * scale
    rect = _visible(outlines, camera.size, SHADOW_SHRINK, travel, 3 * blur)
    if rect is None:
        return None
    pixels = np.zeros(rect.shape, np.uint8)
    fill_convex(pixels, rect, outlines, (255 * scene.shadow,))
    sprite = Sprite(rect.left, rect.top, cv2.GaussianBlur(pixels, (0, 0), blur))
    return sprite.smeared(travel / SHADOW_SHRINK).enlarged(SHADOW_SHRINK)


def _outlines(ends: Floats, radii: Floats) -> Floats:
    """Each rod as a polygon: half of a circle about each end."""
    span = ends[:, 1] - ends[:, 0]
    angles = np.arctan2(span[:, 1:], span[:, :1]) + HALF_TURN
    arcs = np.stack([np.cos(angles), np.sin(angles)], 2)
    back = ends[:, :1] - arcs * radii[:, :1, None]
    return np.concatenate([back, ends[:, 1:] + arcs * radii[:, 1:, None]], 1)


def _visible(
    outlines: Floats, size: tuple[int, int], shrink: int, travel: Floats, margin: float = 2
) -> Rect | None:
    """The least rectangle that holds all of the polygons that could be blurred into the frame."""
    frame = Rect.around(np.array([(0, 0), size]) / shrink, margin + abs(travel).max() / shrink / 2)
    left, top, right, bottom = frame
    window = np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float32)
    corners = cv2.convexHull(outlines.reshape(-1, 2).astype(np.float32))
    area, common = cv2.intersectConvexConvex(corners, window)
    return Rect.around(common, margin).overlap(frame) if area > 0 else None
