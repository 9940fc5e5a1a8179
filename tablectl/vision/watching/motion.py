"""Glances at a reduced view, and remembers what moved in the last few seconds."""

from collections import deque
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

import cv2

from tablectl.vision.pictures.frames import Frame
from tablectl.vision.pictures.picture import Picture
from tablectl.vision.watching.background import Background
from tablectl.vision.watching.blobs import Blob, find_blobs
from tablectl.vision.watching.lineage import relate
from tablectl.vision.watching.steadying import Steadier

MEMORY_S = 3.0  # A die that takes longer to stop is only spinning.
GAP_S = 0.45  # With no frame for so long, dice could land unseen.
REST_S = 0.09  # Two frames at least so far apart must show a die the same.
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


class _Peek(NamedTuple):
    """A glance, and the background as it is once that glance has been taken."""

    glance: Glance
    background: Background


class MotionWatcher:
    def __init__(self, at: float, frame: Frame, reduction: int) -> None:
        self._reduction = reduction
        self._steadier = Steadier()
        self._background = Background(at, self._small(frame), self._steadier)
        self._peek: _Peek | None = None
        self.glances = deque([Glance(at, frame, [])])

    def forget(self) -> None:
        """Movement that has made one throw cannot make another."""
        self.glances = deque([self.glances[-1]])

    def peek(self, at: float, frame: Frame) -> Glance:
        """What a glance at this frame would show. Earlier frames may still be glanced at."""
        self._peek = self._compare(at, frame)
        return self._peek.glance

    def glance(self, at: float, frame: Frame) -> Glance:
        peek = self._peek
        self._peek = None
        if peek is None or peek.glance.at != at:
            peek = self._compare(at, frame)
        self._background = peek.background
        glance = peek.glance
        self.glances.append(glance)
        while at - self.glances[1].at > MEMORY_S:
            self.glances.popleft()
        return glance

    def _compare(self, at: float, frame: Frame) -> _Peek:
        picture = self._small(frame)
        # A background replaces its pictures and never draws on them, so a shallow copy will do.
        background = copy(self._background)
        blobs = find_blobs(background.compare(at, picture), self._reduction)
        if blobs is None:
            afresh = Background(at, picture, self._steadier)
            return _Peek(Glance(at, frame, [], after_gap=True), afresh)
        if len(blobs) > MANY_BLOBS:
            background.be_warier()
        previous = self.glances[-1]
        for blob in blobs:
            relate(blob, previous.blobs, previous.at, at, max(frame.size))
        glance = Glance(at, frame, blobs, after_gap=at - previous.at > GAP_S)
        return _Peek(glance, background)

    def _small(self, frame: Frame) -> Picture:
        """A picture that is reduced only a little still has its noise."""
        picture = frame.reduced(self._reduction)
        return picture if self._reduction > 2 else cv2.GaussianBlur(picture, (3, 3), 0.6)
