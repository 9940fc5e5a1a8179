"""What has been learnt of one table's dice, as a camera's profile holds it."""

from collections.abc import Iterable
from dataclasses import dataclass

from tablectl.vision.pictures.picture import Picture
from tablectl.vision.view.plane import Plane

FACES = range(1, 7)
PIXELS_TO_AN_EDGE = 24
PATTERN_SIDE = 32  # A pattern shows a little of what lies round the face.
MOST_PATTERNS = 18  # This is enough for dice of three colours.
MOST_UNDOS = 3


@dataclass(frozen=True)
class MatchLimits:
    """How far a die may differ from a pattern, and still be read as sure. `Fit` has the terms."""

    unlikeness: float
    blemish: float
    skew: float


@dataclass(frozen=True, eq=False)
class Pattern:
    """One face, as the mean of its pictures. Dice of two colours have two patterns for each."""

    face: int
    picture: Picture
    limits: MatchLimits


def faces_of(patterns: Iterable[Pattern]) -> set[int]:
    return {pattern.face for pattern in patterns}


@dataclass(frozen=True, eq=False)
class Lesson:
    patterns: tuple[Pattern, ...]  # There are none if the networks can read the faces.
    size: tuple[int, int]  # It holds only for pictures of this width and height.
    edge: float
    plane: Plane
    # The shipped networks were always right when they gave these faces, so they are still heeded.
    trusted_faces: tuple[int, ...] = ()
    throws: int = 0  # It was learnt from this many.
    version: int = 0  # Each lesson that a profile adopts has the next number.
    adopted_at: str = ""


@dataclass(frozen=True)
class Teaching:
    """The lesson in use, and the way back from it. None stands for a time with no lesson."""

    lesson: Lesson | None = None
    earlier: tuple[Lesson | None, ...] = ()  # The latest comes first.
    last_version: int = 0
    # Someone has taken a lesson away, and teaching in the background must not bring it back.
    paused: bool = False

    def adopting(self, lesson: Lesson) -> "Teaching":
        return Teaching(lesson, self._with_this_one(), lesson.version)

    def forgotten(self) -> "Teaching":
        return Teaching(None, self._with_this_one(), self.last_version, paused=True)

    def undone(self) -> "Teaching":
        return Teaching(self.earlier[0], self.earlier[1:], self.last_version, paused=True)

    def _with_this_one(self) -> tuple[Lesson | None, ...]:
        return (self.lesson, *self.earlier)[:MOST_UNDOS]
