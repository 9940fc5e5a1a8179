"""Sorts things that may be dice into groups that look alike, and names each group's face.

The crew says which faces a throw has, but not which die has which. So a group is named for the
face that nearly all of its throws have. A chip has no such face, and a miskeyed throw is outvoted.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from tablectl.vision.pictures.picture import Floats
from tablectl.vision.teaching.averaging import usual_face
from tablectl.vision.teaching.closeup import Closeup, pose_of
from tablectl.vision.teaching.examples import LabelledThrow
from tablectl.vision.teaching.fitting import Fit, Stencil, windows
from tablectl.vision.teaching.lesson import FACES, MOST_PATTERNS
from tablectl.vision.teaching.matcher import SOMEWHAT_ALIKE

LEAST_DICE = 4  # A group needs this many.
COST_OF_DISAGREEING = 2
REACH = 4  # The finder is seldom out by more of a close-up's pixels than this.
MOST_TRIES = 40
MOST_FITTED = 45
NEAREST = 5
SAME_LOOK = 3.0  # Things look the same up to this many times the unlikeness of the nearest.
CLOSE_ENOUGH = 0.04  # Below this unlikeness, they always do.


@dataclass(frozen=True, eq=False)
class Specimen:
    example: LabelledThrow
    closeup: Closeup


class Group(NamedTuple):
    face: int
    fits: list[Fit]


class _Cut(NamedTuple):
    worth: int
    face: int
    members: list[Specimen]
    others: list[Specimen]  # These look the same, but their throws lack the face.


def groups_of(things: Sequence[Specimen]) -> Iterator[Group]:
    """Each group grows from the first thing that is in none yet, so give the likeliest first."""
    free = {thing: windows(thing.closeup, REACH) for thing in things}
    unexplained = {thing.example: Counter(thing.example.faces) for thing in things}
    tried: set[Specimen] = set()
    found = 0
    while len(tried) < MOST_TRIES and found < MOST_PATTERNS:
        seed = next((thing for thing in free if thing not in tried), None)
        if seed is None:
            return
        tried.add(seed)
        alike = _things_like(seed, free)
        cuts = (_cut_for(face, alike, unexplained) for face in FACES)
        cut = max(cuts, key=lambda cut: cut.worth)
        if cut.worth < LEAST_DICE:
            continue
        for thing in cut.members + cut.others:
            del free[thing]
        for thing in cut.members:
            unexplained[thing.example][cut.face] -= 1
        found += 1
        yield Group(cut.face, [alike[thing] for thing in cut.members])


def _things_like(
    seed: Specimen, free: dict[Specimen, tuple[Floats, Floats]]
) -> dict[Specimen, Fit]:
    """One picture is a poor pattern, so its nearest neighbours are averaged for a second look."""
    first = _fitted(Stencil(seed.closeup.face(pose_of())), free)
    if len(first) < LEAST_DICE:
        return {}
    fits = _fitted(Stencil(usual_face(list(first.values())[:NEAREST])), free)
    if len(fits) < LEAST_DICE:
        return {}
    nearest = median(fit.unlikeness for fit in list(fits.values())[:NEAREST])
    limit = max(CLOSE_ENOUGH, SAME_LOOK * nearest)
    return {thing: fit for thing, fit in fits.items() if fit.unlikeness < limit}


def _fitted(stencil: Stencil, free: dict[Specimen, tuple[Floats, Floats]]) -> dict[Specimen, Fit]:
    """The things that are somewhat like it, with the most alike first."""
    rough = {thing: stencil.rough_pose(*shifted) for thing, shifted in free.items()}
    likeliest = sorted(rough, key=lambda thing: -rough[thing][0])[:MOST_FITTED]
    fits = {thing: stencil.fit(thing.closeup, rough[thing][1]) for thing in likeliest}
    return {
        thing: fit
        for thing, fit in sorted(fits.items(), key=lambda item: item[1].misfit)
        if fit.unlikeness < SOMEWHAT_ALIKE and fit.has_the_colours
    }


def _cut_for(
    face: int, alike: Iterable[Specimen], unexplained: dict[LabelledThrow, Counter[int]]
) -> _Cut:
    """Goes down the things, and stops where their throws cease to have this face.

    Two faces may differ only a little, so no fixed unlikeness could be the place to stop.
    """
    best = _Cut(0, face, [], [])
    members: list[Specimen] = []
    others: list[Specimen] = []
    for thing in alike:
        taken = sum(member.example is thing.example for member in members)
        if taken < unexplained[thing.example][face]:
            members.append(thing)
        else:
            others.append(thing)
        worth = len(members) - COST_OF_DISAGREEING * len(others)
        if worth > best.worth:
            best = _Cut(worth, face, members.copy(), others.copy())
    return best
