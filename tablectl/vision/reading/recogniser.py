"""Reads all the dice in a picture, or says why it cannot."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from tablectl.language.message import Message
from tablectl.vision.pictures.box import Box
from tablectl.vision.pictures.frames import size_of
from tablectl.vision.pictures.picture import Picture, Spot, same_size
from tablectl.vision.reading import changes
from tablectl.vision.reading.dice import (
    COCKED,
    EVENS,
    MAY_BE_A_DIE,
    SURELY_A_DIE,
    UNCLEAR,
    Die,
    Finder,
    Reader,
    Sighting,
    chance_of_a_die,
)
from tablectl.vision.reading.dice_set import OFF_SIZE, SIZES_DIFFER, clear_of, one_set
from tablectl.vision.reading.finder import NetFinder, distinct
from tablectl.vision.reading.mirror import reflections
from tablectl.vision.reading.nets import ConfidenceLimits
from tablectl.vision.reading.reader import NetReader
from tablectl.vision.teaching.taught_reader import TaughtReader
from tablectl.vision.view.geometry import Geometry
from tablectl.vision.view.plane import Size
from tablectl.vision.view.profile import Profile
from tablectl.vision.view.view_check import Fault, ViewCheck, light_fault

MOST_DICE = 50
SHOWS_A_SIDE = 0.3  # From this tilt on, it matters which way up a die is seen.
STEEPEST = 0.96  # Past this tilt, too little of the top shows.


class Recogniser:
    """Use it from one thread."""

    def __init__(
        self,
        profile: Profile | None = None,
        finder: Finder | None = None,
        reader: Reader | None = None,
    ) -> None:
        self._finder = finder or NetFinder()
        self._reader = reader or NetReader()
        self._limits = ConfidenceLimits.stored_in()
        self.use(profile or Profile())

    def use(self, profile: Profile) -> None:
        """Changing the profile is much quicker than loading the networks again."""
        self.profile = profile
        lesson = profile.teaching.lesson
        self._taught = None
        if lesson and lesson.patterns:
            self._taught = TaughtReader(lesson, self._finder, self._reader, profile.lens)
        known = profile.empty
        self._empty = None if known is None else changes.EmptyTable(known, self.profile.edge)
        self._view = None if known is None else ViewCheck(known)

    def view_fault(self, picture: Picture) -> Fault | None:
        """Only against the empty table: any photograph may be dark."""
        return (light_fault(picture) or self._view.inspect(picture)) if self._view else None

    def geometry(self, size: Size) -> Geometry:
        """What the profile says of where the camera is."""
        return Geometry.of(self.profile.plane_for(size), size)

    def read(self, picture: Picture, wanted: int | None = None) -> Sighting:
        """Reads a still. `wanted` is how many dice were thrown, if that is known."""
        size = size_of(picture)
        boxes = self._empty.changed_boxes(picture) if self._empty else [Box(0, 0, *size)]
        geometry = self.geometry(size)
        return self.judge_still(self.dice_in(picture, boxes, geometry), picture, wanted)

    def judge_still(self, dice: Sequence[Die], picture: Picture, wanted: int | None) -> Sighting:
        geometry = self.geometry(size_of(picture))
        if len(dice) > MOST_DICE:
            return self.judge(dice, geometry)
        dice = self.turned_to_agree(dice, picture, geometry)
        images = reflections(dice, picture)
        if wanted is None:
            # Two dice on either side of a line may be taken for one, and nothing else would tell.
            doubted = Message("doubts.may_be_a_reflection")
            dice = [replace(die, doubt=doubted) if die in images else die for die in dice]
            return self.judge(dice, geometry)
        dice = [die for die in dice if die not in images]
        likely = [die for die in dice if die.dieness > EVENS]
        if len(likely) == wanted and not any(die.doubt for die in likely):
            dice = likely
        sighting = self.judge(dice, geometry)
        if dice and len(dice) != wanted:
            return replace(sighting, doubt=sighting.doubt or wrong_number(len(dice), wanted))
        return sighting

    def dice_in(
        self,
        picture: Picture,
        boxes: Iterable[Box],
        geometry: Geometry,
        earlier: Callable[[], Picture] | None = None,
        *,
        edge: float | None = None,
    ) -> list[Die]:
        """The dice in these boxes that are neither on the empty table nor in an earlier picture.

        That picture is asked for only if there is something to compare with it.
        """
        edge = self.profile.edge_for(size_of(picture)) or edge
        finder = self._taught_for(picture) or self._finder
        seen = (one for box in boxes for one in finder.search(picture, box, edge))
        found: list[Die] = []
        for sight, strength in distinct(seen):
            spot = clear_of(sight, [die.spot for die in found if not die.doubt])
            if spot is None or not self.profile.in_play(spot.x, spot.y):
                continue
            if spot != sight:
                strength = self._limits.least_dieness  # The finder has said nothing of this place.
            # Print goes first, or it would crowd out a real die that lies on it.
            olds = self.profile.empty, earlier() if earlier else None
            if any(old is not None and changes.was_there(spot, picture, old) for old in olds):
                continue
            die = self.read_at(picture, spot, geometry.way_up(spot.x, spot.y))
            chance = chance_of_a_die(die, strength)
            if chance > SURELY_A_DIE:
                found.append(die)
            elif chance > self._limits.least_dieness:
                found.append(replace(die, doubt=die.doubt or MAY_BE_A_DIE))
        return one_set(found, picture, edge)

    def judge(self, dice: Sequence[Die], geometry: Geometry) -> Sighting:
        """Dice that are each clear must also make sense together."""
        if len(dice) > MOST_DICE:
            return Sighting(tuple(dice), Message("doubts.crowded", most=MOST_DICE))
        cocked = geometry.are_cocked(dice)
        dice = [
            replace(die, doubt=die.doubt or self._doubt(die, is_cocked))
            for die, is_cocked in zip(dice, cocked, strict=True)
        ]
        doubt = next((die.doubt for die in dice if die.doubt), None)
        if dice and not same_size(*(die.spot.edge for die in dice), within=SIZES_DIFFER):
            doubt = doubt or Message("doubts.sizes_differ")
        return Sighting(tuple(dice), doubt)

    def read_at(self, picture: Picture, spot: Spot, way_up: float) -> Die:
        lens = self.profile.lens
        squeeze = lens.squeeze(spot.x, spot.y) if lens else None
        reader = self._taught_for(picture) or self._reader
        return replace(reader.read(picture, spot, squeeze, way_up), way_up=way_up)

    def turned_to_agree(
        self, seen: Iterable[Die], picture: Picture, geometry: Geometry
    ) -> list[Die]:
        """Reads a die again, another way up, if it does not fit with the clear ones.

        Low in an overhead picture, a die's side is above its top, and may be taken for the top.
        """
        width, height = size_of(picture)
        dice = list(seen)
        for index, die in enumerate(dice):
            others = [other for other in dice if other is not die and not other.doubt]
            is_steep = not die.doubt and math.hypot(*die.tilt) > SHOWS_A_SIDE
            if not others or not (die.doubt == UNCLEAR or is_steep):
                continue
            known = geometry.given(others)
            if not (die.doubt or known.is_cocked(die)):
                continue
            x, y = die.spot.x, die.spot.y
            from_the_middle = math.atan2(x - width / 2, height / 2 - y)
            for way_up in known.likeliest_way_up(x, y), from_the_middle:
                again = self.read_at(picture, die.spot, way_up)
                if not (again.doubt or known.is_cocked(again)):
                    dice[index] = again
                    break
        return dice

    def _taught_for(self, picture: Picture) -> TaughtReader | None:
        taught = self._taught
        return taught if taught and taught.lesson.size == size_of(picture) else None

    def _doubt(self, die: Die, is_cocked: bool) -> Message | None:
        if not same_size(die.spot.edge, self.profile.edge or die.spot.edge, within=OFF_SIZE):
            return Message("doubts.not_calibrated_size")
        if math.hypot(*die.tilt) > STEEPEST:
            return Message("doubts.cocked_or_side_on")
        return COCKED if is_cocked else None


def wrong_number(seen: int, wanted: int) -> Message:
    if seen == 1:
        return Message("doubts.one_landed", wanted=wanted)
    return Message("doubts.wrong_number_landed", seen=seen, wanted=wanted)
