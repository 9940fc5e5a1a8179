"""Glances at a reduced view, and remembers what moved in the last few seconds."""

from collections import deque
from dataclasses import dataclass

import cv2

from tablectl.vision.background import Background
from tablectl.vision.blobs import Blob, find_blobs
from tablectl.vision.frames import Frame
from tablectl.vision.lineage import relate
from tablectl.vision.nets import Picture
from tablectl.vision.pace import Rate
from tablectl.vision.side import Side
from tablectl.vision.steadying import Steadier

MEMORY_S = 3.0  # A die that takes longer to stop is only spinning.
GAP_S = 0.45  # With no frame for so long, dice could land unseen.
REST_S = 0.09  # Two frames at least so far apart must show a die the same.
UNDER_WAY = 3  # Moves.
MANY_BLOBS = 20


@dataclass(frozen=True, eq=False)
class Glance:
    at: float
    frame: Frame
    blobs: list[Blob]
    after_gap: bool = False  # What happened since the glance before could not be followed.

    @property
    def movers(self) -> list[Blob]:
        return [blob for blob in self.blobs if blob.moving and not blob.reaching]


class MotionWatcher:
    def __init__(self, at: float, frame: Frame, reduction: int) -> None:
        self._reduction = reduction
        self._steadier = Steadier()
        self._background = Background(at, self._small(frame), self._steadier)
        self.glances = deque([Glance(at, frame, [])])

    def rate(self, side: Side | None) -> Rate:
        """How soon the next glance is needed."""
        now = self.glances[-1]
        loose = [blob for blob in now.blobs if blob.moves and blob.bold]
        if any(0 < now.at - blob.still_since < REST_S for blob in loose):
            return Rate.QUICK
        if side is None or not side.looks_along(now.frame.size):
            # In a tray or a short view, the dice may be in and at rest in a fifth of a second.
            return Rate.QUICK if any(one.bold or one.fresh for one in now.movers) else Rate.STEADY
        movers = [blob for blob in loose if blob.moving and blob.stirs_at_border < 2]
        if any(blob.moves < UNDER_WAY for blob in movers):
            return Rate.QUICK
        return Rate.STEADY if movers else Rate.IDLE

    def forget(self) -> None:
        """Movement that has made one throw cannot make another."""
        self.glances = deque([self.glances[-1]])

    def glance(self, at: float, frame: Frame) -> Glance:
        picture = self._small(frame)
        changes = self._background.compare(at, picture)
        blobs = find_blobs(changes, self._reduction)
        previous = self.glances[-1]
        if blobs is None:
            self._background = Background(at, picture, self._steadier)
            glance = Glance(at, frame, [], after_gap=True)
        else:
            if len(blobs) > MANY_BLOBS:
                self._background.be_warier()
            for blob in blobs:
                relate(blob, previous.blobs, previous.at, at, max(frame.size))
            glance = Glance(at, frame, blobs, after_gap=at - previous.at > GAP_S)
        self.glances.append(glance)
        while at - self.glances[1].at > MEMORY_S:
            self.glances.popleft()
        return glance

    def _small(self, frame: Frame) -> Picture:
        """A picture that is reduced only a little still has its noise."""
        picture = frame.reduced(self._reduction)
        return picture if self._reduction > 2 else cv2.GaussianBlur(picture, (3, 3), 0.6)
