"""The part of a camera's profile that holds what `tablectl teach` has learnt."""

import base64
from typing import Annotated

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from tablectl.vision.teaching.lesson import (
    MOST_PATTERNS,
    MOST_UNDOS,
    PATTERN_SIDE,
    Lesson,
    MatchLimits,
    Pattern,
    Teaching,
)
from tablectl.vision.view.plane import Plane

# Base 64 takes four characters for the three bytes of each pixel.
PICTURE_LENGTH = 4 * PATTERN_SIDE**2
Face = Annotated[int, Field(ge=1, le=6)]
Limit = Annotated[float, Field(gt=0, le=1)]
Count = Annotated[int, Field(ge=0)]
Length = Annotated[int, Field(ge=1, le=100_000)]
Edge = Annotated[float, Field(ge=8, le=1000)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class _SavedPattern(_Strict):
    face: Face
    unlikeness: Limit
    blemish: Limit
    skew: Limit
    picture: Annotated[
        str,
        Field(min_length=PICTURE_LENGTH, max_length=PICTURE_LENGTH, pattern="^[A-Za-z0-9+/]*$"),
    ]

    @classmethod
    def of(cls, pattern: Pattern) -> "_SavedPattern":
        return cls(
            face=pattern.face,
            unlikeness=pattern.limits.unlikeness,
            blemish=pattern.limits.blemish,
            skew=pattern.limits.skew,
            picture=base64.b64encode(pattern.picture.tobytes()).decode(),
        )

    def opened(self) -> Pattern:
        pixels = np.frombuffer(base64.b64decode(self.picture), np.uint8)
        picture = pixels.reshape(PATTERN_SIDE, PATTERN_SIDE, 3)
        return Pattern(self.face, picture, MatchLimits(self.unlikeness, self.blemish, self.skew))


class _SavedLesson(_Strict):
    version: Count
    adopted_at: Annotated[str, Field(max_length=40)]
    throws: Count
    size: tuple[Length, Length]
    edge: Edge
    plane: Plane
    trusted_faces: Annotated[tuple[Face, ...], Field(max_length=6)]
    patterns: Annotated[tuple[_SavedPattern, ...], Field(max_length=MOST_PATTERNS)]

    @classmethod
    def of(cls, lesson: Lesson) -> "_SavedLesson":
        return cls(
            version=lesson.version,
            adopted_at=lesson.adopted_at,
            throws=lesson.throws,
            size=lesson.size,
            edge=lesson.edge,
            plane=lesson.plane,
            trusted_faces=lesson.trusted_faces,
            patterns=tuple(map(_SavedPattern.of, lesson.patterns)),
        )

    def opened(self) -> Lesson:
        return Lesson(
            patterns=tuple(pattern.opened() for pattern in self.patterns),
            size=self.size,
            edge=self.edge,
            plane=self.plane,
            trusted_faces=self.trusted_faces,
            throws=self.throws,
            version=self.version,
            adopted_at=self.adopted_at,
        )


class SavedTeaching(_Strict):
    last_version: Count = 0
    paused: bool = False
    lesson: _SavedLesson | None = None
    earlier: Annotated[tuple[_SavedLesson | None, ...], Field(max_length=MOST_UNDOS)] = ()

    @classmethod
    def of(cls, teaching: Teaching) -> "SavedTeaching":
        lessons = teaching.lesson, *teaching.earlier
        lesson, *earlier = (_SavedLesson.of(one) if one else None for one in lessons)
        return cls(
            last_version=teaching.last_version,
            paused=teaching.paused,
            lesson=lesson,
            earlier=tuple(earlier),
        )

    def has_a_lesson_without_patterns(self) -> bool:
        return any(lesson and not lesson.patterns for lesson in (self.lesson, *self.earlier))

    def opened(self) -> Teaching:
        lesson, *earlier = (one.opened() if one else None for one in (self.lesson, *self.earlier))
        return Teaching(lesson, tuple(earlier), self.last_version, self.paused)
