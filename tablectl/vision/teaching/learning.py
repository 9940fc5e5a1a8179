"""Makes a lesson of some throws.

It starts from rough patterns. Each round finds every die by the patterns so far, keeps those that
the crew's answers bear out, and makes better patterns from them.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from tablectl.vision.pictures.picture import Floats, same_size
from tablectl.vision.reading.dice import Die, Reader
from tablectl.vision.reading.reader import NetReader
from tablectl.vision.teaching.averaging import centred, limits_of
from tablectl.vision.teaching.closeup import FlatDieModel
from tablectl.vision.teaching.examples import DecodedThrows, LabelledThrow
from tablectl.vision.teaching.first_guess import first_guess, second_guess
from tablectl.vision.teaching.grouping import LEAST_DICE
from tablectl.vision.teaching.lesson import FACES, Lesson, Pattern, faces_of
from tablectl.vision.teaching.matcher import SAME_DIE, Match, Matcher
from tablectl.vision.teaching.stand_in import read_as_an_ace
from tablectl.vision.view.geometry import plane_through

MOST_ROUNDS = 4
SETTLED_SIZE = 1.04
AGREEMENT = 0.75  # This share of a pattern's dice must be in throws that have its face.
LIKELY_A_DIE = 0.7
LEAST_TO_TRUST = 4  # The shipped networks must have read a face surely so often.


class _Sight(NamedTuple):
    """A die that a pattern has found."""

    example: LabelledThrow
    match: Match
    ace: Die


def learn(studies: DecodedThrows) -> Lesson | None:
    """Gives None if not one face could be made out."""
    reader = NetReader()
    guess = first_guess(studies, reader)
    if guess is None:
        return None
    lesson = _improved(*guess, studies, reader)
    if lesson is None or len(faces_of(lesson.patterns)) == len(FACES):
        return lesson
    view = FlatDieModel(lesson.edge, lesson.plane, studies.size, studies.profile.lens)
    patterns = second_guess(studies, view)
    again = _improved(patterns, view, studies, reader) if patterns else None
    return max(lesson, again or lesson, key=lambda one: len(faces_of(one.patterns)))


def _improved(
    patterns: list[Pattern], view: FlatDieModel, studies: DecodedThrows, reader: Reader
) -> Lesson | None:
    sights: list[_Sight] = []
    for rounds_done in range(MOST_ROUNDS):
        # A rough pattern may be off centre, and so match a part of another face. It gets a round.
        needed = AGREEMENT if rounds_done else 0
        sights = _borne_out(list(_sights(studies, patterns, view, reader)), needed)
        if not sights:
            return None
        aces = [sight.ace for sight in sights]
        edge = median(ace.spot.edge for ace in aces)
        better = FlatDieModel(edge, plane_through(aces, view.size), view.size, view.lens)
        patterns = list(_patterns(sights, view, better))
        has_settled = same_size(edge, view.edge, within=SETTLED_SIZE)
        view = better
        if rounds_done and has_settled:
            break
    return Lesson(
        tuple(sorted(patterns, key=lambda pattern: pattern.face)),
        studies.size,
        view.edge,
        view.plane,
        trusted_faces=_trusted_faces(sights, view, reader),
        throws=len(studies.examples),
    )


def _sights(
    studies: DecodedThrows, patterns: Sequence[Pattern], view: FlatDieModel, reader: Reader
) -> Iterator[_Sight]:
    """Within a throw, the best match comes first."""
    matcher = Matcher(patterns, view)
    for study in studies:
        picture = study.picture
        matches = [match for box in study.boxes for match in matcher.matches(picture, box)]
        tops: list[Floats] = []
        for match in sorted(matches, key=lambda match: match.fit.unlikeness):
            top = match.fit.top
            # Two boxes may take in the same die.
            is_repeat = any(math.dist(top, other) < SAME_DIE * view.edge for other in tops)
            if is_repeat or not match.is_clear or not study.is_new(view.under(top)):
                continue
            tops.append(top)
            ace = read_as_an_ace(reader, picture, match.fit, view)
            if ace.dieness > LIKELY_A_DIE:
                yield _Sight(study.example, match, ace)


def _borne_out(sights: Sequence[_Sight], needed: float) -> list[_Sight]:
    """Those whose throws have their faces, if that is so of this share of their pattern's dice."""
    unexplained = {sight.example: Counter(sight.example.faces) for sight in sights}
    agreeing = []
    for sight in sights:
        face = sight.match.pattern.face
        if unexplained[sight.example][face]:
            unexplained[sight.example][face] -= 1
            agreeing.append(sight)
    found = Counter(sight.match.pattern for sight in sights)
    agreed = Counter(sight.match.pattern for sight in agreeing)
    sound = {one for one in agreed if agreed[one] >= max(LEAST_DICE, needed * found[one])}
    return [sight for sight in agreeing if sight.match.pattern in sound]


def _patterns(sights: Sequence[_Sight], old: FlatDieModel, view: FlatDieModel) -> Iterator[Pattern]:
    for pattern in dict.fromkeys(sight.match.pattern for sight in sights):
        own = [sight for sight in sights if sight.match.pattern is pattern]
        fits = [sight.match.fit for sight in own]
        tops = [view.top_of(sight.ace.spot) for sight in own]
        yield Pattern(pattern.face, centred(fits, tops, view.edge / old.edge), limits_of(fits))


def _trusted_faces(sights: Sequence[_Sight], view: FlatDieModel, reader: Reader) -> tuple[int, ...]:
    """The faces that the shipped networks gave often, and only ever rightly."""
    right = Counter[int]()
    mistaken = set[int]()
    for example, match, ace in sights:
        picture = example.frame.whole()
        die = view.read(reader, picture, ace.spot)
        if die.doubt:
            continue
        if die.face == match.pattern.face:
            right[die.face] += 1
        else:
            mistaken.add(die.face)
    return tuple(sorted({face for face in right if right[face] >= LEAST_TO_TRUST} - mistaken))
