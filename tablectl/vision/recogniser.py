"""Reads all the dice in a picture, or says why it cannot."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from tablectl.vision import changes
from tablectl.vision.box import Box
from tablectl.vision.finder import Candidate, Finder
from tablectl.vision.nets import Picture, Spot
from tablectl.vision.plane import ANY_LENS, TABLE_LENS, Plane, lean_among
from tablectl.vision.profile import Profile
from tablectl.vision.reader import Die, Reader
from tablectl.vision.view_check import Fault, ViewCheck, light_fault

MOST_DICE = 50
MOST_CANDIDATES = 4 * MOST_DICE
SAME_PLACE = 0.75  # in edges: two dice cannot be closer
SIZES_DIFFER = 1.6
OFF_SIZE = 1.35  # from the calibrated size
SMALL = 21  # pixels: dice this small may have smaller fellows, which need an enlarged search
LIKELY = 0.25  # by both networks: much less than even, since a die left out is a wrong reading
CERTAIN = 1.7  # their two chances added
STEEPEST = 0.7  # a sine: past it, a side face shows as much as the top
STEEPEST_FORWARD = 0.55  # down the picture: a low camera sees a die's front like that
COCKED_BY, COCKED_IN_A_PHOTO = 0.26, 0.3  # also sines
TOUCHING, COCKED_IF_TOUCHING = 1.45, 0.36  # a neighbour this near looks a little like a side face
COCKED = "a die looks cocked"


@dataclass(frozen=True)
class Sighting:
    dice: tuple[Die, ...]
    doubt: str | None

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted(die.face for die in self.dice))


class _Found(NamedTuple):
    die: Die
    evidence: float  # from 0 to 2


class Recogniser:
    """Use from one thread."""

    def __init__(self, profile: Profile | None = None) -> None:
        self._finder, self._reader = Finder(), Reader()
        self.profile = profile = profile or Profile()
        known = profile.empty
        self._empty = None if known is None else changes.EmptyTable(known, profile.edge)
        self._view = None if known is None else ViewCheck(known)

    def view_fault(self, picture: Picture) -> Fault | None:
        """Only against the empty table: any photograph may be dark."""
        return (light_fault(picture) or self._view.inspect(picture)) if self._view else None

    def read(self, picture: Picture) -> Sighting:
        height, width = picture.shape[:2]
        boxes = self._empty.changed_boxes(picture) if self._empty else [Box(0, 0, width, height)]
        dice = self.dice_in(picture, boxes)
        if not self.profile.edge and min((die.spot.edge for die in dice), default=0) < SMALL:
            dice = self.dice_in(picture, boxes, enlarge=True)
        return self.judge(
            dice, max(picture.shape), self.profile.plane, table=self._empty is not None
        )

    def dice_in(
        self,
        picture: Picture,
        boxes: Iterable[Box],
        earlier: Callable[[], Picture] | None = None,
        *,
        edge: float | None = None,
        enlarge: bool = False,
    ) -> list[Die]:
        """The dice in these boxes that are neither on the empty table nor in an earlier picture.

        That picture is asked for only if there is something to compare with it.
        """
        profile, search = self.profile, self._finder.search
        edge = profile.edge or edge
        seen = [one for box in boxes for one in search(picture, box, edge, enlarge=enlarge)]
        distinct: list[Candidate] = []
        for one in sorted(seen, key=lambda candidate: -candidate.strength)[:MOST_CANDIDATES]:
            if not any(_repeats(one.spot, other.spot) for other in distinct):
                distinct.append(one)
        olds = [
            old
            for old in (earlier() if earlier and distinct else None, profile.empty)
            if old is not None
        ]
        found: list[_Found] = []
        for spot, strength in distinct:
            settled = [die.spot for die, evidence in found if evidence > CERTAIN and not die.doubt]
            if any(spot.edge < 1.5 * s.edge and spot.apart(s) < 0.6 for s in settled):
                continue
            # Print goes first, or it would crowd out a real die that lies on it.
            if any(changes.was_there(spot, picture, old) for old in olds):
                continue
            die = self.read_at(picture, spot)
            if _together(die.dieness, strength) > LIKELY and profile.in_play(spot.x, spot.y):
                found.append(_Found(die, die.dieness + strength))
        return self._one_set(found, edge)

    def read_at(self, picture: Picture, spot: Spot) -> Die:
        lens = self.profile.lens
        return self._reader.read(picture, spot, lens.squeeze(spot.x, spot.y) if lens else None)

    def _one_set(self, found: list[_Found], edge: float | None) -> list[Die]:
        """Dice come in sets, so a doubtful thing of quite another size is a chip or a blemish."""
        kept: list[_Found] = []
        for one in sorted(found, key=lambda f: bool(f.die.doubt) / 2 - f.evidence):
            if all(one.die.spot.apart(other.die.spot) > SAME_PLACE for other in kept):
                kept.append(one)
        certain = [die for die, evidence in kept if evidence > CERTAIN and not die.doubt]
        sizes = [edge] if edge else [die.spot.edge for die in certain]
        return [
            die
            for die, _ in kept
            if die in certain or not sizes or any(same_size(die.spot.edge, s) for s in sizes)
        ]

    def judge(
        self, dice: Sequence[Die], width: int, plane: Plane | None, *, table: bool
    ) -> Sighting:
        """Dice that are each clear must also make sense together. A `table` is seen from above."""
        doubts = [
            d.doubt or self._off_size(d) or _cocked(d, dice, width, plane, table) for d in dice
        ]
        dice = [replace(die, doubt=doubt) for die, doubt in zip(dice, doubts, strict=True)]
        doubt = next(filter(None, doubts), None)
        if len(dice) > MOST_DICE:
            doubt = f"more than {MOST_DICE} dice are in view"
        elif doubt is None and dice and not same_size(*(die.spot.edge for die in dice)):
            doubt = "the dice differ in size, so some may be print"
        return Sighting(tuple(dice), doubt)

    def _off_size(self, die: Die) -> str | None:
        fits = same_size(die.spot.edge, self.profile.edge or die.spot.edge, within=OFF_SIZE)
        return None if fits else "a die is not of the calibrated size"


def _cocked(
    die: Die, dice: Sequence[Die], width: int, plane: Plane | None, table: bool
) -> str | None:
    if np.hypot(*die.tilt) > STEEPEST or (not plane and die.tilt[1] > STEEPEST_FORWARD):
        return "a die is cocked, or seen too much from the side"
    lens = TABLE_LENS if table else ANY_LENS
    lean = plane.lean(die) if plane else lean_among(die, dice, width, lens)
    if any(other is not die and die.spot.apart(other.spot) < TOUCHING for other in dice):
        return COCKED if lean > COCKED_IF_TOUCHING else None
    return COCKED if lean > (COCKED_BY if table else COCKED_IN_A_PHOTO) else None


def same_size(*edges: float, within: float = SIZES_DIFFER) -> bool:
    return max(edges) <= within * min(edges)


def _together(one: float, other: float) -> float:
    """Two independent chances of the same thing, as one. Neither is ever quite certain."""
    one, other = (min(max(chance, 0.001), 0.999) for chance in (one, other))
    return one * other / (one * other + (1 - one) * (1 - other))


def _repeats(one: Spot, other: Spot) -> bool:
    return one.apart(other) < 0.3 and 0.7 < one.edge / other.edge < 1.4
