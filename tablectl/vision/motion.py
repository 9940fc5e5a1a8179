"""Watches the cloth at low resolution, and tells small things from hands and sticks."""

from collections import deque
from dataclasses import replace

import cv2
import numpy as np

from tablectl.vision import changes
from tablectl.vision.background import Background
from tablectl.vision.box import Box
from tablectl.vision.nets import Picture
from tablectl.vision.profile import Profile
from tablectl.vision.tracks import Shape, Thing, Track, follow

# What is this long, of the view's long side, is a hand or a stick: if it reaches in from outside,
# if it is where one has just been, and anywhere. A die beside a row of lamps is long too.
LIMB_AT_EDGE, LIMB, LONE_LIMB = 0.09, 0.2, 0.32
MOVED = 12  # of 255, from one frame to the next
LEAST_PIXELS = 3
LARGE = 22  # a thing this wide may shake by a whole pixel, and be at rest
PALM, FINGERS = 1.8, 7  # in dice's edges: wider than any stick, and how far from it dice leave
BULKY, LONG = 7, 5.5  # times a die's face, and its edge
USUAL_EDGE = 1 / 34  # of the view, where none is known; rather too large than too small
MOST_THINGS = 60  # more are flicker or a shaken camera
WAKE_FRAMES = 2  # what stirs just behind a limb is only being uncovered
THINGS_STAY_S = 1.5  # what lies still this long becomes part of the cloth
LIMBS_STAY_S = 6.0
LIMB_CHECK_S = 0.5


class MotionWatcher:
    def __init__(self, at: float, frame: Picture, profile: Profile) -> None:
        self._profile, self._shrink = profile, changes.shrink_for(frame, profile.edge)
        self._previous, small = frame, changes.shrunk(frame, self._shrink)
        self._background = Background(at, small)
        self._edge = (profile.edge or max(frame.shape) * USUAL_EDGE) / self._shrink
        self._wake = deque[Picture](maxlen=WAKE_FRAMES)
        self._pose, self._posed_at = small, at
        self._limb_moved = np.full(small.shape[:2], at)
        self.tracks: list[Track] = []  # in the frame's pixels

    def glance(self, at: float, frame: Picture, *, in_flight: bool) -> None:
        """`in_flight` keeps dice that have just landed from becoming part of the cloth."""
        small = self._background.relit(changes.shrunk(frame, self._shrink))
        solid = self._background.solid(at, small)
        limbs, shapes = [], []
        for outline in changes.outlines(solid) if cv2.countNonZero(solid) else ():
            box = changes.box_of(outline)
            if self._is_limb(box, solid):
                limbs.append(outline)
                continue
            pixels = cv2.bitwise_and(box.mask(outline), box.of(solid))
            area = cv2.countNonZero(pixels)
            if area >= LEAST_PIXELS and not self._background.uncovers(small, box, pixels):
                shape = Shape(box.scaled(self._shrink), area, cv2.mean(box.of(small), pixels))
                shapes.append((box, outline, shape))
        self._note_limbs(at, small, limbs)
        shapes = [shape for shape in shapes if self._in_play(shape[0])][:MOST_THINGS]
        things = [self._thing(frame, small, box, shape) for box, _, shape in shapes]
        self.tracks = follow(self.tracks, things, at, max(frame.shape))
        for (box, outline, _), track in zip(shapes, self.tracks, strict=True):
            if at - track.moved_at > THINGS_STAY_S and not (in_flight and track.run):
                self._background.absorb(small, box, box.mask(outline))
        self._previous = frame

    def spend(self, at: float) -> None:
        """What is at rest has been dealt with, and must travel anew to count again."""
        self.tracks = [
            replace(t, run=0, whole_run=0, steps=0) if t.at_rest(at) else t for t in self.tracks
        ]

    def _is_limb(self, box: Box, solid: Picture) -> bool:
        length: float = box.length / max(solid.shape)
        if box.at_edge(solid):
            return length > LIMB_AT_EDGE
        return length > LONE_LIMB or (length > LIMB and any(box.of(w).any() for w in self._wake))

    def _in_play(self, box: Box) -> bool:
        return self._profile.in_play(*box.scaled(self._shrink).centre)

    def _thing(self, frame: Picture, small: Picture, box: Box, shape: Shape) -> Thing:
        tremor = min(1.0, max(0.5, min(box.width, box.height) / LARGE))
        then, now = (  # averaged properly, or the least tremor would look like motion
            cv2.resize(
                box.scaled(self._shrink).of(p),
                (box.width, box.height),
                interpolation=cv2.INTER_AREA,
            )
            for p in (self._previous, frame)
        )
        stirred = changes.Expected(changes.soft(then), MOVED, tremor).changed(changes.soft(now))
        around = box.grown(4, small)
        beside_limb = any(around.of(limbs).any() for limbs in self._wake)
        return Thing(
            shape,
            moving=cv2.countNonZero(stirred) >= LEAST_PIXELS,
            uncovered=any(cv2.mean(box.of(limbs))[0] > 100 for limbs in self._wake),
            beside_limb=beside_limb,
            beside_hand=beside_limb and self._hand_near(box),
            unlike_dice=box.at_edge(small)
            or box.length > LONG * self._edge
            or shape.area > BULKY * self._edge**2,
        )

    def _hand_near(self, box: Box) -> bool:
        limbs, width = self._wake[-1], round(PALM * self._edge) + 4
        near = box.grown(round(FINGERS * self._edge), limbs).of(limbs)
        return bool(cv2.erode(near, np.ones((width, width), np.uint8), borderValue=(0,)).any())

    def _note_limbs(self, at: float, small: Picture, limbs: list[Picture]) -> None:
        """A long shape that stays is something left on the table, or a row of lamps."""
        if limbs:
            self._wake.append(np.zeros(small.shape[:2], np.uint8))
            cv2.drawContours(self._wake[-1], limbs, -1, (255,), cv2.FILLED)
        elif self._wake:
            self._wake.popleft()
        if at - self._posed_at < LIMB_CHECK_S:
            return
        for outline in limbs:
            box = changes.box_of(outline)
            mask, moved_at = box.mask(outline), box.of(self._limb_moved)
            stirred = changes.Expected(box.of(self._pose)).changed(box.of(small)) & mask
            moved_at[stirred > 0] = at
            stay = LIMBS_STAY_S if box.at_edge(small) else LIMB_CHECK_S / 2
            if np.mean(at - moved_at[mask > 0] < stay) < 0.02:
                self._background.absorb(small, box, mask)
        self._pose, self._posed_at = small, at
