"""What is seen of a die, and the two jobs that a model does: to find dice, and to read one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from tablectl.language.message import Message
from tablectl.vision.pictures.box import Box
from tablectl.vision.pictures.picture import Floats, Picture, Spot

SMALLEST = 14  # A die needs this many pixels to an edge.
# These two are chances.
EVENS = 0.5
SURELY_A_DIE = 0.9
COCKED = Message("doubts.cocked")
COVERED = Message("doubts.covered")
MAY_BE_A_DIE = Message("doubts.may_be_a_die")
UNCLEAR = Message("doubts.unclear")
OUT_OF_VIEW = Message("doubts.out_of_view")


class Candidate(NamedTuple):
    spot: Spot
    strength: float  # This is the finder's chance that it is a die.


@dataclass(frozen=True)
class Die:
    spot: Spot
    face: int  # This is the likeliest, whether or not it is sure.
    tilt: tuple[float, float]  # This is the top face's normal, across and down the picture.
    tilt_error: float  # Each part of the tilt is likely to be out by this much.
    dieness: float  # This is the chance that it is a die at all.
    doubt: Message | None
    cocked: float = 0.0  # This chance comes from its shadow, and from what it leans on.
    yaw: float = 0.0  # This is the angle of the top's edges, give or take quarter turns.
    sureness: float = 1.0  # This is the chance that the face is right.
    way_up: float = 0.0  # It was read with this angle taken for up.


@dataclass(frozen=True)
class Sighting:
    dice: tuple[Die, ...]
    doubt: Message | None

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted(die.face for die in self.dice))


class Finder(Protocol):
    def search(self, picture: Picture, box: Box, edge: float | None) -> Iterable[Candidate]:
        """What may be dice in a box. A die may be given more than once."""


class Reader(Protocol):
    def read(
        self, picture: Picture, spot: Spot, squeeze: Floats | None = None, way_up: float = 0.0
    ) -> Die:
        """`squeeze` is what the lens does there.

        `way_up` is the angle, clockwise from the picture's top, at which upright things point.
        """


def together(one: float, other: float) -> float:
    """Two independent chances of the same thing, as one. Neither is ever quite certain."""
    one, other = (min(max(chance, 0.001), 0.999) for chance in (one, other))
    return one * other / (one * other + (1 - one) * (1 - other))


def chance_of_a_die(die: Die, strength: float) -> float:
    """The reader has learnt from the finder's mistakes, so the finder may not overrule it."""
    return together(die.dieness, min(strength, SURELY_A_DIE))


def typed_faces(text: str) -> tuple[int, ...]:
    if not re.fullmatch(r"[1-6]([\s,+-]*[1-6]){0,11}", text.strip()):
        raise ValueError(f'"{text}" is not faces from 1 to 6, such as 3-5')
    return tuple(sorted(map(int, re.findall(r"\d", text))))
