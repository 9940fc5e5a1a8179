"""Which of the things that have been sighted are separate dice of one set."""

import math
from collections.abc import Sequence
from itertools import permutations

from tablectl.vision.following.likeness import Appearance
from tablectl.vision.pictures.picture import Picture, Spot, same_size
from tablectl.vision.reading.dice import EVENS, Die

SAME_PLACE = 0.68  # Two dice cannot be fewer edges apart than this.
SIZES_DIFFER = 1.6  # Dice of a mixed set differ by less than this ratio.
OFF_SIZE = 1.35  # A die differs by less than this from its fellows, or from the calibrated size.
PIPS_TO_AN_EDGE = 3  # No pip is larger than this allows.


def clear_of(spot: Spot, dice: Sequence[Spot]) -> Spot | None:
    """Where to look for a candidate that overlaps a die. None means that it is that very die.

    Two dice that touch may be sighted as one thing that lies between them.
    """
    for die in dice:
        if spot.edge < SIZES_DIFFER * die.edge and _overlap(spot, die):
            apart = math.hypot(spot.x - die.x, spot.y - die.y) / die.edge
            if apart < SAME_PLACE / 2:
                return None
            x = die.x + (spot.x - die.x) / apart
            y = die.y + (spot.y - die.y) / apart
            return Spot(x, y, die.edge)
    return spot


def _overlap(one: Spot, other: Spot) -> bool:
    """A sheet of paper with two dice on it is like a two, and must not hide them as its pips."""
    return one.apart(other) < SAME_PLACE and same_size(one.edge, other.edge, within=PIPS_TO_AN_EDGE)


def one_set(found: Sequence[Die], picture: Picture, edge: float | None) -> list[Die]:
    """Dice come in sets, so a doubtful thing that is unlike the clear ones is a chip or a mark."""
    kept: list[Die] = []
    for die in sorted(found, key=lambda die: (bool(die.doubt), -die.dieness)):
        if not any(_overlap(die.spot, other.spot) for other in kept):
            kept.append(die)
    kept = _without_pips(kept)
    clear = [die for die in kept if not die.doubt]
    sizes = [edge] if edge else [die.spot.edge for die in clear]

    def belongs(die: Die) -> bool:
        if die.dieness < EVENS:
            return any(_are_twins(die.spot, other.spot, picture) for other in clear)
        return not sizes or any(same_size(die.spot.edge, one, within=SIZES_DIFFER) for one in sizes)

    return [die for die in kept if not die.doubt or belongs(die)]


def _without_pips(dice: Sequence[Die]) -> list[Die]:
    """A pip with two glints is like a small two. What it lies on is a die, if that has a fellow."""
    clear = [die.spot for die in dice if not die.doubt]
    pairs = permutations(clear, 2)
    proven = {one for one, other in pairs if same_size(one.edge, other.edge, within=SIZES_DIFFER)}

    def is_a_pip(spot: Spot) -> bool:
        return any(spot.edge < die.edge and spot.apart(die) < SAME_PLACE for die in proven)

    return [die for die in dice if not is_a_pip(die.spot)]


def _are_twins(one: Spot, other: Spot, picture: Picture) -> bool:
    if not same_size(one.edge, other.edge, within=OFF_SIZE):
        return False
    ours, theirs = (Appearance.of(spot, picture) for spot in (one, other))
    return ours.has_the_colour_of(theirs) and ours.is_as_bright_as(theirs)
