"""Learns from most of the throws, and tries what was learnt on the rest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.teaching.examples import DecodedThrow, DecodedThrows, LabelledThrow, usual_view
from tablectl.vision.teaching.learning import learn
from tablectl.vision.teaching.lesson import FACES, Lesson, Teaching, faces_of
from tablectl.vision.teaching.view_lesson import learn_view
from tablectl.vision.view.profile import Profile

LEAST_THROWS = 20
LEAST_KEPT_ASIDE = 4
COST_OF_A_WRONG = 3  # A wrong reading costs as much as this many right ones gain.
MOST_MISKEYED = 1 / 7  # If a larger share of the throws kept aside differ, the lesson is blamed.


class LessonVerdict(StrEnum):
    BETTER = "better"
    VIEW_LEARNT = "view_learnt"
    TOO_FEW_THROWS = "too_few_throws"
    ALL_READ = "all_read"
    FACES_MISSING = "faces_missing"
    MISREADS = "misreads"
    NO_BETTER = "no_better"


ADOPTED = LessonVerdict.BETTER, LessonVerdict.VIEW_LEARNT


class Tally(NamedTuple):
    """Sure readings that agree with the crew, no sure reading, and sure ones that differ."""

    right: int = 0
    unsure: int = 0
    wrong: int = 0

    @property
    def worth(self) -> int:
        return self.right - COST_OF_A_WRONG * self.wrong


class TrialThrow(NamedTuple):
    """A throw that was kept aside. None stands for no sure reading."""

    keyed: tuple[int, ...]  # There are none if a die was cocked.
    before: tuple[int, ...] | None
    after: tuple[int, ...] | None


@dataclass(frozen=True)
class LessonTrial:
    verdict: LessonVerdict
    usable: int
    before: Tally | None = None
    after: Tally | None = None
    lesson: Lesson | None = None  # There is one if it is to be adopted.
    missing_faces: tuple[int, ...] = ()

    @property
    def worth(self) -> int:
        return self.after.worth if self.after else 0


def try_teaching(examples: Sequence[LabelledThrow], profile: Profile, dice: int = 2) -> LessonTrial:
    """The examples are in order, and all of one size. A cocked throw was of so many `dice`."""
    usable = len(examples)
    rolls = [example for example in examples if example.faces]
    lessons = [example for example in rolls if not example.is_kept_aside]
    if len(rolls) < LEAST_THROWS or min(len(lessons), len(rolls) - len(lessons)) < LEAST_KEPT_ASIDE:
        return LessonTrial(LessonVerdict.TOO_FEW_THROWS, usable)
    if profile.empty is None:
        profile = replace(profile, empty=usual_view(lessons))
    aside = DecodedThrows([example for example in examples if example.is_kept_aside], profile)
    keyed = [example.faces for example in aside.examples]
    read_before = _readings(aside, profile, dice)
    before = tally(keyed, read_before)
    is_all_read = before.right == len(rolls) - len(lessons) and not before.wrong
    knows_the_view = profile.plane_for(aside.size) is not None
    if is_all_read and knows_the_view:
        return LessonTrial(LessonVerdict.ALL_READ, usable, before)

    def tried(lesson: Lesson) -> LessonTrial:
        read_after = _readings(aside, replace(profile, teaching=Teaching(lesson)), dice)
        verdict = verdict_on(list(map(TrialThrow, keyed, read_before, read_after)))
        after = tally(keyed, read_after)
        # Knowing where the camera is will help with a cocked die, though none has yet been thrown.
        is_first_view = not lesson.patterns and not knows_the_view
        if verdict is LessonVerdict.NO_BETTER and is_first_view and after.worth == before.worth:
            verdict = LessonVerdict.VIEW_LEARNT
        return LessonTrial(verdict, usable, before, after, lesson if verdict in ADOPTED else None)

    studies = DecodedThrows(lessons, profile)
    view = learn_view(studies, Recogniser(replace(profile, teaching=Teaching())))
    of_the_view = tried(view) if view else None
    if of_the_view and of_the_view.lesson and (is_all_read or of_the_view.worth == len(keyed)):
        return of_the_view
    if is_all_read:
        return LessonTrial(LessonVerdict.ALL_READ, usable, before)
    lesson = learn(studies)
    missing = tuple(sorted(set(FACES) - faces_of(lesson.patterns if lesson else ())))
    of_the_faces = LessonTrial(LessonVerdict.FACES_MISSING, usable, before, missing_faces=missing)
    if lesson and not missing:
        of_the_faces = tried(lesson)
    adopted = [trial for trial in (of_the_view, of_the_faces) if trial and trial.lesson]
    return max(adopted, key=lambda trial: trial.worth, default=of_the_faces)


def tally(keyed: Sequence[tuple[int, ...]], read: Sequence[tuple[int, ...] | None]) -> Tally:
    right = sum(word == faces for word, faces in zip(keyed, read, strict=True))
    unsure = read.count(None)
    return Tally(right, unsure, len(read) - right - unsure)


def verdict_on(tried: Sequence[TrialThrow]) -> LessonVerdict:
    keyed = [one.keyed for one in tried]
    before = tally(keyed, [one.before for one in tried])
    after = tally(keyed, [one.after for one in tried])
    if not _could_be_miskeys(tried):
        return LessonVerdict.MISREADS
    return LessonVerdict.BETTER if after.worth > before.worth else LessonVerdict.NO_BETTER


def _could_be_miskeys(tried: Sequence[TrialThrow]) -> bool:
    """A throw that was keyed wrongly is one that even a perfect lesson seems to misread.

    Such slips are few, they do not repeat, and no other reading bears them out.
    """
    differing = [one for one in tried if one.after not in (None, one.keyed, one.before)]
    if len(differing) > round(MOST_MISKEYED * len(tried)):
        return False
    if any(not one.keyed or one.before == one.keyed for one in differing):
        return False
    mistakes = {_mistake(one) for one in differing}
    return len(mistakes) == len(differing)


def _mistake(one: TrialThrow) -> tuple[frozenset[int], frozenset[int]]:
    """The faces that were keyed, and those that were read in their place."""
    keyed = Counter(one.keyed)
    read = Counter(one.after)
    return frozenset(keyed - read), frozenset(read - keyed)


def _readings(studies: DecodedThrows, profile: Profile, dice: int) -> list[tuple[int, ...] | None]:
    recogniser = Recogniser(profile)
    return [sure_faces(recogniser, study, len(study.example.faces) or dice) for study in studies]


def sure_faces(recogniser: Recogniser, study: DecodedThrow, wanted: int) -> tuple[int, ...] | None:
    sighting = study.sighting(recogniser, wanted)
    return sighting.faces if sighting.dice and not sighting.doubt else None
