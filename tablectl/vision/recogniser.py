"""Reads all the dice in a picture, or says why it cannot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from tablectl.vision import changes
from tablectl.vision.finder import Box, Candidate, Finder
from tablectl.vision.nets import Picture
from tablectl.vision.reader import Die, Reader

MOST_DICE = 50
MOST_CANDIDATES = 4 * MOST_DICE
SAME_PLACE = 0.75  # in edges: two dice cannot be closer
STEEPEST = 0.64  # the sine of 40°: past it, a side face shows nearly as much as the top
COCKED = 0.2  # how far two flat dice's tilts may differ, beyond what a lens explains
FOCAL_LENGTHS = (0.6, 4.0)  # in picture widths
SIZES_DIFFER = 1.6


@dataclass(frozen=True)
class Sighting:
    dice: tuple[Die, ...]
    doubt: str | None

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted(die.face for die in self.dice))


class Recogniser:
    """Use from one thread."""

    def __init__(self) -> None:
        self._finder, self._reader = Finder(), Reader()

    def read(self, picture: Picture, empty: Picture | None = None) -> Sighting:
        """`empty` is the same view without dice, which tells printed dice from real ones."""
        height, width = picture.shape[:2]
        whole = [Box(0, 0, width, height)]
        boxes = whole if empty is None else changes.changed_boxes(picture, empty)
        return judge(self.dice_in(picture, boxes, empty), picture)

    def dice_in(self, picture: Picture, boxes: Iterable[Box], earlier: Picture | None) -> list[Die]:
        """The dice in these boxes that were not in the earlier picture."""
        found = [c for box in boxes for c in self._finder.search(picture, box.grown(20, picture))]
        distinct: list[Candidate] = []
        for one in sorted(found, key=lambda candidate: -candidate.strength)[:MOST_CANDIDATES]:
            if not any(_repeats(one, other) for other in distinct):
                distinct.append(one)
        if earlier is not None:  # first, or print would crowd out a real die that lies on it
            distinct = [c for c in distinct if not changes.was_there(c.spot, picture, earlier)]
        read = [(self._reader.read(picture, spot), strength) for spot, strength in distinct]
        dice: list[Die] = []
        for die, strength in sorted(read, key=lambda r: (bool(r[0].doubt), -r[0].dieness - r[1])):
            # Either network, if confident, is enough to put the reading in doubt.
            likely = die.dieness + strength > 0.9
            if likely and all(die.spot.apart(other.spot) > SAME_PLACE for other in dice):
                dice.append(die)
        # Dice come in sets, so a doubtful thing of quite another size is a chip or a blemish.
        sizes = [die.spot.edge for die in dice if not die.doubt]
        return [d for d in dice if not sizes or any(same_size(d.spot.edge, s) for s in sizes)]


def same_size(*edges: float, within: float = SIZES_DIFFER) -> bool:
    return max(edges) <= within * min(edges)


def _repeats(one: Candidate, other: Candidate) -> bool:
    return one.spot.apart(other.spot) < 0.3 and 0.7 < one.spot.edge / other.spot.edge < 1.4


def judge(dice: Sequence[Die], picture: Picture) -> Sighting:
    """Dice that are each clear must also make sense together."""
    doubt = next((die.doubt for die in dice if die.doubt), None)
    edges = [die.spot.edge for die in dice]
    if len(dice) > MOST_DICE:
        doubt = f"more than {MOST_DICE} dice are in view"
    elif any(np.hypot(*die.tilt) > STEEPEST for die in dice):
        doubt = "a die is cocked, or seen too much from the side"
    elif doubt is None and dice and not same_size(*edges):
        doubt = "the dice differ in size, so some may be print"
    elif doubt is None and any(
        lean(a, b, max(picture.shape)) > COCKED for a, b in combinations(dice, 2)
    ):
        doubt = "a die looks cocked"
    return Sighting(tuple(dice), doubt)


def lean(one: Die, other: Die, width: int) -> float:
    """How much two dice's tilts differ, beyond what perspective does to dice on one flat cloth."""
    apart = np.array([one.spot.x - other.spot.x, one.spot.y - other.spot.y]) / width
    difference = np.subtract(one.tilt, other.tilt)
    shortest, longest = FOCAL_LENGTHS
    spread = np.clip(difference @ apart / (apart @ apart), 1 / longest, 1 / shortest)
    return float(np.hypot(*(difference - spread * apart)))
