"""Makes frames from the record of a stage. Only the pieces that moved are drawn again."""

from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.random import Generator

from tablectl.sim.paint import Floats
from tablectl_calibration.films.draw_limbs import draw_limb
from tablectl_calibration.films.draw_pieces import draw_piece, draw_shadow
from tablectl_calibration.films.noise import Noise
from tablectl_calibration.films.sprites import Rect, Sprite, average
from tablectl_calibration.films.stage import FilmStage
from tablectl_calibration.films.video import Picture
from tablectl_calibration.films.world import FARTHEST_IN_A_TICK, STORE_Y

# A change of pose below this cannot be seen: in metres, and then in the quaternion.
UNSEEN = np.array([2e-5] * 3 + [1e-3] * 4)
TURN_A_SAMPLE, MOST_SAMPLES = 0.15, 5  # A piece that spins is drawn several times in an exposure.
SHADOW_REACH = 0.3  # A piece can be this far outside the view, and still shade it.
GAIN_LAG_S = 0.4


@dataclass(frozen=True)
class DrawnPiece:
    body: Sprite | None
    shadow: Sprite
    height: float

    @property
    def rects(self) -> list[Rect]:
        return [sprite.rect for sprite in (self.body, self.shadow) if sprite]


class Renderer:
    """Frames must be asked for in order."""

    def __init__(self, stage: FilmStage, backdrop: Picture, rng: Generator) -> None:
        self._stage = stage
        self._scene = stage.scene
        self._backdrop = backdrop
        self._whole = Rect(0, 0, *stage.scene.camera.size)
        self._noise = Noise(backdrop.shape, stage.scene.camera.noise, rng)
        self._table = backdrop.copy()  # The pieces are drawn on this copy.
        self._drawn: dict[int, DrawnPiece] = {}
        self._drawn_poses = np.full_like(stage.world.poses, np.inf)
        self._usual_brightness: float | None = None
        self._gain = 1.0

    def frame(self, at: float) -> Picture:
        for rect in _merged(self._redraw_pieces(at)):
            self._repaint(rect)
        picture = self._table.copy()
        limbs = [limb for limb in self._stage.limbs if limb.start <= at <= limb.end]
        limbs.sort(key=lambda limb: limb.point(at)[2])
        for limb in limbs:
            for sprite in draw_limb(self._scene, limb, at):
                sprite.lay_over(picture, self._whole)
        if self._scene.camera.self_exposing:
            self._adjust_gain(picture)
        return self._noise.added_to(picture, self._gain)

    def covered(self) -> Picture:
        """A mask of the pieces in the last frame."""
        mask = np.zeros(self._whole.shape, np.uint8)
        for drawn in self._drawn.values():
            if drawn.body and (part := drawn.body.rect.overlap(self._whole)):
                is_solid = drawn.body.pixels[part.within(drawn.body.rect)][..., 3] > 127
                mask[part.within(self._whole)][is_solid] = 255
        return mask

    def _adjust_gain(self, picture: Picture) -> None:
        brightness = float(picture[::16, ::16].mean())
        self._usual_brightness = self._usual_brightness or brightness
        wanted = (self._usual_brightness / brightness) ** 0.6
        self._gain += (wanted - self._gain) / (1 + GAIN_LAG_S * self._scene.camera.rate)

    def _redraw_pieces(self, at: float) -> list[Rect]:
        """Say which parts of the picture have changed."""
        camera, world = self._scene.camera, self._stage.world
        first, last = world.poses_at(at - camera.readout - camera.exposure), world.poses_at(at)
        moving = (np.abs(last - first) > UNSEEN).any(1)
        moved = (np.abs(last - self._drawn_poses) > UNSEEN).any(1)
        near = camera.sees(last[:, :3], -SHADOW_REACH) & (last[:, 1] < STORE_Y / 2)
        changed = []
        for number in np.flatnonzero(moving | moved).tolist():
            if old := self._drawn.pop(number, None):
                changed += old.rects
            if near[number]:
                self._drawn[number] = self._draw(number, at, last[number])
                changed += self._drawn[number].rects
            # What was drawn blurred must be drawn once more, even if it has just stopped.
            self._drawn_poses[number] = np.inf if moving[number] else last[number]
        return [part for rect in changed if (part := rect.overlap(self._whole))]

    def _draw(self, number: int, at: float, latest: Floats) -> DrawnPiece:
        scene, world = self._scene, self._stage.world
        camera, piece = scene.camera, world.pieces[number]

        def pose_at(share: float) -> Floats:
            """At a share of the exposure of the piece's own rows."""
            moment = camera.row_time(at, camera.project(latest[:3])[1])
            pose = world.poses_at(moment + (share - 0.5) * camera.exposure)[number]
            return np.asarray(pose if abs(pose[1] - latest[1]) < FARTHEST_IN_A_TICK * 5 else latest)

        opening, middle, closing = pose_at(0), pose_at(0.5), pose_at(1)
        travel = camera.project(closing[:3]) - camera.project(opening[:3])
        shadow = draw_shadow(scene, piece, middle).smeared(travel)
        if not camera.sees(middle[:3], -0.1):
            return DrawnPiece(None, shadow, middle[2])
        turn = 2 * float(np.linalg.norm(closing[3:] - opening[3:]))
        count = min(MOST_SAMPLES, 1 + int(turn / TURN_A_SAMPLE))
        sharp = count == 1 and np.abs(travel).max() < 2
        poses = [pose_at((sample + 0.5) / count) for sample in range(count)]
        body = average([draw_piece(scene, piece, pose, sharp) for pose in poses])
        body = body.smeared(travel / count)
        if not sharp:
            # Rows that are read later see it further on, so that it leans.
            lean = travel / camera.exposure * camera.readout / camera.size[1]
            centre = camera.project(middle[:3])
            body = body.warped(np.eye(2) + np.outer(lean, (0, 1)), centre, centre)
        return DrawnPiece(body, shadow, middle[2])

    def _repaint(self, rect: Rect) -> None:
        patch = self._backdrop[rect.within(self._whole)].copy()
        darkness = np.zeros(rect.shape, np.uint8)
        for drawn in self._drawn.values():
            if common := drawn.shadow.rect.overlap(rect):
                # There is one lamp, so two shadows are no darker than one.
                part = darkness[common.within(rect)]
                np.maximum(part, drawn.shadow.pixels[common.within(drawn.shadow.rect)], out=part)
        Sprite(rect.left, rect.top, darkness).lay_over(patch, rect)
        for drawn in sorted(self._drawn.values(), key=lambda drawn: drawn.height):
            if drawn.body:
                drawn.body.lay_over(patch, rect)
        self._table[rect.within(self._whole)] = patch


def _merged(rects: list[Rect]) -> list[Rect]:
    """Join rectangles that overlap, so that little is painted twice."""
    merged: list[Rect] = []
    for rect in rects:
        touching = [other for other in merged if other.overlap(rect)]
        merged = [other for other in merged if other not in touching]
        merged.append(reduce(Rect.union, touching, rect))
    return merged
