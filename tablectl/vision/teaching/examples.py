"""The throws that are learnt from: each is one frame, and the crew's word on it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tablectl.vision.pictures.box import Box
from tablectl.vision.pictures.frames import Frame, size_of
from tablectl.vision.pictures.picture import Picture, Spot
from tablectl.vision.reading import changes
from tablectl.vision.reading.dice import Sighting
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.view.profile import Profile
from tablectl.vision.watching.light import in_the_light_of

GOLDEN_RATIO = (1 + 5**0.5) / 2
SHARE_KEPT_ASIDE = 0.25


@dataclass(frozen=True, eq=False)
class LabelledThrow:
    seq: int
    frame: Frame
    faces: tuple[int, ...]  # They are in rising order. There are none if a die was cocked.

    @property
    def is_kept_aside(self) -> bool:
        """This goes by its number alone, so no lesson is ever tried on a throw that it has seen.

        Multiples of the golden ratio spread evenly, however many events come between two throws.
        """
        return not self.faces or self.seq * GOLDEN_RATIO % 1 < SHARE_KEPT_ASIDE


@dataclass(frozen=True, eq=False)
class DecodedThrow:
    """One example, decoded."""

    example: LabelledThrow
    picture: Picture
    other: Picture  # This is another throw's, from just before or after it.
    boxes: list[Box]  # These take in all that is new.
    profile: Profile

    def is_new(self, spot: Spot) -> bool:
        """Print is on the empty table, and most chips stay for the next throw. Dice do neither."""
        olds = [old for old in (self.profile.empty, self.other) if old is not None]
        was_there = any(changes.was_there(spot, self.picture, old) for old in olds)
        return self.profile.in_play(spot.x, spot.y) and not was_there

    def sighting(self, recogniser: Recogniser, wanted: int) -> Sighting:
        """Reads the frame as the service would, if it had seen the dice thrown."""
        geometry = recogniser.geometry(size_of(self.picture))
        dice = recogniser.dice_in(self.picture, self.boxes, geometry, lambda: self.other)
        return recogniser.judge_still(dice, self.picture, wanted)


class DecodedThrows:
    """Gives each example in turn, as often as is wanted, with two pictures in memory at a time."""

    def __init__(self, examples: Sequence[LabelledThrow], profile: Profile) -> None:
        assert profile.empty is not None
        self.examples = examples
        self.profile = profile
        self.size = size_of(profile.empty)
        self._empty_table = changes.EmptyTable(profile.empty, profile.edge)
        self._boxes: dict[LabelledThrow, list[Box]] = {}

    def __iter__(self) -> Iterator[DecodedThrow]:
        other = self.examples[1].frame.whole()
        for example in self.examples:
            picture = example.frame.whole()
            if example not in self._boxes:
                self._boxes[example] = self._new_boxes(picture, other)
            yield DecodedThrow(example, picture, other, self._boxes[example], self.profile)
            other = picture

    def _new_boxes(self, picture: Picture, other: Picture) -> list[Box]:
        since = changes.EmptyTable(other, self.profile.edge).changed_boxes(picture)
        boxes = self._empty_table.changed_boxes(picture)
        return [box for box in boxes if any(map(box.meets, since))]


def usual_view(examples: Sequence[LabelledThrow]) -> Picture:
    """The table without its dice, which seldom lie twice in one place.

    It is the median of three medians of three, so that few pictures are in memory at once.
    """
    chosen = np.linspace(0, len(examples) - 1, 9).round().astype(int).reshape(3, 3).T
    last = examples[-1].frame.whole()
    medians = []
    for numbers in chosen.tolist():
        pictures = [in_the_light_of(last, examples[number].frame.whole()) for number in numbers]
        medians.append(_median(*pictures))
    return _median(*medians)


def _median(one: Picture, two: Picture, three: Picture) -> Picture:
    return np.asarray(np.clip(one, np.minimum(two, three), np.maximum(two, three)))
