"""Reads all the dice in a picture, or says why it cannot."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from tablectl.language.message import Message
from tablectl.vision import changes
from tablectl.vision.box import Box
from tablectl.vision.finder import Candidate, Finder, distinct
from tablectl.vision.frames import size_of
from tablectl.vision.nets import Picture, Spot
from tablectl.vision.plane import ANY_LENS, TABLE_LENS, Plane, lean_among
from tablectl.vision.profile import Profile
from tablectl.vision.reader import COCKED as COCKED
from tablectl.vision.reader import FROM_ABOVE, SURELY_A_DIE, UNCLEAR, Die, Reader, together
from tablectl.vision.teaching.taught_reader import TaughtReader
from tablectl.vision.view_check import Fault, ViewCheck, light_fault

MOST_DICE = 50
SAME_PLACE = 0.68  # In edges. Two dice cannot be closer.
SIZES_DIFFER = 1.6
OFF_SIZE = 1.35  # From the calibrated size.
FAINT_SIZES_DIFFER = 1.2

# Chances of being a die.
LIKELY = 0.25  # By finder and readers together. It is low, since a die left out is a wrong reading.
LEAST_ALONE = 0.65  # By the readers.
PLAIN = 0.95
# These two are the finder's chance and the readers', added.
FAIR = 1.5
CERTAIN = 1.7

# Sines of angles.
STEEPEST = 0.9  # Past it, too little of the top shows.
FAINT_LEAN = 0.3
COCKED_BY = 0.26
COCKED_IN_A_PHOTO = 0.3
COCKED_IF_UNCLEAR = 0.4  # Beside a neighbour, which looks a little like a side, or in a low view.

TOUCHING = 1.45  # In edges.
LOOKS_COCKED = 0.6  # A chance.


@dataclass(frozen=True)
class Sighting:
    dice: tuple[Die, ...]
    doubt: Message | None

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted(die.face for die in self.dice))


class _Found(NamedTuple):
    die: Die
    evidence: float  # It is from 0 to 2.

    @property
    def weight(self) -> float:
        return self.evidence - 0.5 if self.die.doubt else self.evidence

    @property
    def is_certain(self) -> bool:
        return self.evidence > CERTAIN and not self.die.doubt


class Recogniser:
    """Use from one thread."""

    def __init__(self, profile: Profile | None = None) -> None:
        self._finder = Finder()
        self._reader = Reader()
        self.use(profile or Profile())

    def use(self, profile: Profile) -> None:
        """Changing the profile is much quicker than loading the networks again."""
        self.profile = profile
        lesson = profile.teaching.lesson
        self._taught = TaughtReader(lesson, self._reader, profile.lens) if lesson else None
        known = profile.empty
        self._empty = None if known is None else changes.EmptyTable(known, self.profile.edge)
        self._view = None if known is None else ViewCheck(known)

    def view_fault(self, picture: Picture) -> Fault | None:
        """Only against the empty table: any photograph may be dark."""
        return (light_fault(picture) or self._view.inspect(picture)) if self._view else None

    def read(self, picture: Picture) -> Sighting:
        height, width = picture.shape[:2]
        boxes = self._empty.changed_boxes(picture) if self._empty else [Box(0, 0, width, height)]
        dice = self.dice_in(picture, boxes)
        table = self._empty is not None
        return self.judge(dice, max(width, height), self.profile.plane, table=table)

    def dice_in(
        self,
        picture: Picture,
        boxes: Iterable[Box],
        earlier: Callable[[], Picture] | None = None,
        *,
        edge: float | None = None,
    ) -> list[Die]:
        """The dice in these boxes that are neither on the empty table nor in an earlier picture.

        That picture is asked for only if there is something to compare with it.
        """
        edge = self.profile.edge or edge
        seen = (one for box in boxes for one in self._search(picture, box, edge))
        found: list[_Found] = []
        for spot, strength in distinct(seen):
            settled = [one.die.spot for one in found if one.is_certain]
            if any(spot.edge < 1.5 * other.edge and spot.apart(other) < 0.6 for other in settled):
                continue
            if not self.profile.in_play(spot.x, spot.y):
                continue
            # Print goes first, or it would crowd out a real die that lies on it.
            olds = self.profile.empty, earlier() if earlier else None
            if any(old is not None and changes.was_there(spot, picture, old) for old in olds):
                continue
            die = self.read_at(picture, spot, strength)
            if together(die.dieness, strength) > LIKELY:
                found.append(_Found(die, die.dieness + strength))
        return self._one_set(found, edge)

    def _taught_for(self, picture: Picture) -> TaughtReader | None:
        taught = self._taught
        return taught if taught and taught.lesson.size == size_of(picture) else None

    def _search(self, picture: Picture, box: Box, edge: float | None) -> Iterator[Candidate]:
        if taught := self._taught_for(picture):
            yield from taught.search(picture, box)
        yield from self._finder.search(picture, box, edge)

    def read_at(self, picture: Picture, spot: Spot, prior: float = 0.5) -> Die:
        if taught := self._taught_for(picture):
            return taught.read(picture, spot, prior)
        lens = self.profile.lens
        squeeze = lens.squeeze(spot.x, spot.y) if lens else None
        return self._reader.read(picture, spot, squeeze, prior)

    def _one_set(self, found: list[_Found], edge: float | None) -> list[Die]:
        """Dice come in sets, so a doubtful thing of quite another size is a chip or a blemish."""
        kept: list[_Found] = []
        for one in sorted(found, key=lambda one: -one.weight):
            if all(one.die.spot.apart(other.die.spot) > SAME_PLACE for other in kept):
                kept.append(one)
        if all(one.die.doubt for one in kept):
            # With no sure reading to spoil, a faint thing is not worth anyone's time.
            kept = [one for one in kept if one.die.dieness > LEAST_ALONE]
        certain = [one.die for one in kept if one.is_certain]
        sizes = [edge] if edge else [die.spot.edge for die in certain]
        return [one.die for one in kept if one.is_certain or _belongs(one, certain, sizes)]

    def judge(
        self, dice: Sequence[Die], width: int, plane: Plane | None, *, table: bool
    ) -> Sighting:
        """Dice that are each clear must also make sense together. A `table` is seen from above."""
        lesson = self.profile.teaching.lesson
        if lesson and max(lesson.size) == width:
            plane = self.profile.plane or lesson.plane
        doubts = [
            d.doubt
            or _faint(d, table)
            or self._off_size(d)
            or _cocked(d, dice, width, plane, table)
            for d in dice
        ]
        dice = [replace(die, doubt=doubt) for die, doubt in zip(dice, doubts, strict=True)]
        doubt = next(filter(None, doubts), None)
        if len(dice) > MOST_DICE:
            doubt = Message("doubts.crowded", most=MOST_DICE)
        elif doubt is None and dice and not same_size(*(die.spot.edge for die in dice)):
            doubt = Message("doubts.sizes_differ")
        return Sighting(tuple(dice), doubt)

    def _off_size(self, die: Die) -> Message | None:
        fits = same_size(die.spot.edge, self.profile.edge or die.spot.edge, within=OFF_SIZE)
        return None if fits else Message("doubts.not_calibrated_size")


def _belongs(one: _Found, certain: Sequence[Die], sizes: Sequence[float]) -> bool:
    """The fainter a thing is, the more it must be like the dice that are certain."""
    die = one.die
    if not certain:
        return not sizes or any(same_size(die.spot.edge, size) for size in sizes)
    if die.dieness > PLAIN:
        return any(same_size(die.spot.edge, size) for size in sizes)
    lies_alike = any(math.dist(die.tilt, other.tilt) < FAINT_LEAN for other in certain)
    within = OFF_SIZE if one.evidence > FAIR else FAINT_SIZES_DIFFER
    fits = any(same_size(die.spot.edge, size, within=within) for size in sizes)
    return fits and (lies_alike or one.evidence > FAIR)


def _faint(die: Die, table: bool) -> Message | None:
    """At a table, dice are plain to see. What is not may be one face of a cocked die."""
    return UNCLEAR if table and die.dieness < SURELY_A_DIE else None


def _cocked(
    die: Die, dice: Sequence[Die], width: int, plane: Plane | None, table: bool
) -> Message | None:
    if np.hypot(*die.tilt) > STEEPEST:
        return Message("doubts.cocked_or_side_on")
    if not plane and die.cocked > LOOKS_COCKED:
        return COCKED
    lens = TABLE_LENS if table else ANY_LENS
    lean = plane.lean(die) if plane else lean_among(die, dice, width, lens)
    is_low = not table and np.hypot(*die.tilt) > FROM_ABOVE
    if is_low or any(other is not die and die.spot.apart(other.spot) < TOUCHING for other in dice):
        return COCKED if lean > COCKED_IF_UNCLEAR else None
    return COCKED if lean > (COCKED_BY if table else COCKED_IN_A_PHOTO) else None


def same_size(*edges: float, within: float = SIZES_DIFFER) -> bool:
    return max(edges) <= within * min(edges)
