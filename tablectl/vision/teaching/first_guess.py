"""Rough patterns to start from, made of the things that the shipped finder half takes for dice."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from tablectl.vision.pictures.picture import Spot, same_size
from tablectl.vision.reading.dice import SMALLEST, Candidate, Reader
from tablectl.vision.reading.dice_set import OFF_SIZE, SAME_PLACE
from tablectl.vision.reading.finder import NetFinder, distinct
from tablectl.vision.teaching.averaging import LOOSEST, centred
from tablectl.vision.teaching.closeup import Closeup, FlatDieModel
from tablectl.vision.teaching.examples import DecodedThrows, LabelledThrow
from tablectl.vision.teaching.grouping import LEAST_DICE, Specimen, groups_of
from tablectl.vision.teaching.lesson import FACES, Pattern, faces_of
from tablectl.vision.view.geometry import plane_through
from tablectl.vision.view.plane import Plane

FAINTEST = 0.02  # The finder must give a thing at least this chance of being a die.
SPARE_THINGS = 2  # So many more are taken from each throw than it has dice.
FINDER_ERRS_BY = 1.45  # It may take the marks on a dark die for the whole die.
MOST_SIZES = 3
MOST_THINGS = 140
DICE_FOR_A_PLANE = 30


class _Found(NamedTuple):
    strength: float
    example: LabelledThrow
    spot: Spot


def first_guess(
    studies: DecodedThrows, reader: Reader
) -> tuple[list[Pattern], FlatDieModel] | None:
    """The finder takes chips for dice too, so the commonest size need not be the dice's."""
    found = _found_in(studies)
    guesses = []
    for _ in range(MOST_SIZES):
        if len(found) < LEAST_DICE:
            break
        edge = studies.profile.edge or _commonest_edge(found)
        sized = [one for one in found if same_size(one.spot.edge, edge, within=OFF_SIZE)]
        found = [one for one in found if one not in sized]
        if len(sized) < LEAST_DICE:
            break
        plane = studies.profile.plane or _rough_plane(sized[:DICE_FOR_A_PLANE], reader)
        view = FlatDieModel(edge, plane, studies.size, studies.profile.lens)
        patterns = _patterns_among(sized[:MOST_THINGS], view)
        if patterns:
            guesses.append((patterns, view))
        if len(faces_of(patterns)) == len(FACES):
            break
    return max(guesses, key=lambda guess: len(faces_of(guess[0])), default=None)


def second_guess(studies: DecodedThrows, view: FlatDieModel) -> list[Pattern]:
    """Use it once some faces have been learnt, and so the dice's true size is known."""
    found = _found_in(studies)
    sized = [one for one in found if same_size(one.spot.edge, view.edge, within=FINDER_ERRS_BY)]
    return _patterns_among(sized[:MOST_THINGS], view)


def _commonest_edge(found: Sequence[_Found]) -> float:
    def near(edge: float) -> list[float]:
        return [one.spot.edge for one in found if same_size(one.spot.edge, edge, within=1.15)]

    largest_group = max((near(one.spot.edge) for one in found), key=len)
    return median(largest_group)


def _patterns_among(found: Sequence[_Found], view: FlatDieModel) -> list[Pattern]:
    things = [
        Specimen(one.example, Closeup(one.example.frame.whole(), view.top_of(one.spot), view))
        for one in found
    ]
    return [
        Pattern(face, centred(fits, [fit.closeup.top for fit in fits]), LOOSEST)
        for face, fits in groups_of(things)
    ]


def _found_in(studies: DecodedThrows) -> list[_Found]:
    """A few things from each throw, with the likeliest of all first."""
    finder = NetFinder(faintest=FAINTEST)
    edge = studies.profile.edge
    found = []
    for study in studies:
        seen = (one for box in study.boxes for one in finder.search(study.picture, box, edge))
        kept: list[Candidate] = []
        for one in distinct(seen):
            is_apart = all(one.spot.apart(other.spot) > SAME_PLACE for other in kept)
            if is_apart and one.spot.edge > SMALLEST and study.is_new(one.spot):
                kept.append(one)
        likeliest = kept[: len(study.example.faces) + SPARE_THINGS]
        found += [_Found(strength, study.example, spot) for spot, strength in likeliest]
    return sorted(found, key=lambda one: -one.strength)


def _rough_plane(found: Sequence[_Found], reader: Reader) -> Plane:
    """The reader misjudges the tilt of a strange die, but not always in the same way."""
    dice = [reader.read(one.example.frame.whole(), one.spot) for one in found]
    return plane_through(dice, found[0].example.frame.size)
