"""Learns from most of the throws, and tries what was learnt on the rest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from tablectl.vision.likeness import Look
from tablectl.vision.profile import Profile
from tablectl.vision.recogniser import Recogniser
from tablectl.vision.teaching.examples import Example, Studies, Study, usual_view
from tablectl.vision.teaching.learning import learn
from tablectl.vision.teaching.lesson import FACES, Lesson, Teaching, faces_of

LEAST_THROWS = 20
LEAST_KEPT_ASIDE = 4
COST_OF_A_WRONG = 3  # In right readings.
MOST_MISKEYED = 1 / 7  # Of the throws kept aside. If more differ, the lesson is blamed.


class Verdict(StrEnum):
    BETTER = "better"
    TOO_FEW_THROWS = "too_few_throws"
    ALL_READ = "all_read"
    FACES_MISSING = "faces_missing"
    MISREADS = "misreads"
    NO_BETTER = "no_better"


class Tally(NamedTuple):
    """Sure readings that agree with the crew, no sure reading, and sure ones that differ."""

    right: int = 0
    unsure: int = 0
    wrong: int = 0

    @property
    def worth(self) -> int:
        return self.right - COST_OF_A_WRONG * self.wrong


class Tried(NamedTuple):
    """A throw that was kept aside. None stands for no sure reading."""

    keyed: tuple[int, ...]  # There are none if a die was cocked.
    before: tuple[int, ...] | None
    after: tuple[int, ...] | None


@dataclass(frozen=True)
class Trial:
    verdict: Verdict
    usable: int
    before: Tally | None = None
    after: Tally | None = None
    lesson: Lesson | None = None  # There is one if it did better.
    missing_faces: tuple[int, ...] = ()


def try_teaching(examples: Sequence[Example], profile: Profile, dice: int = 2) -> Trial:
    """The examples are in order, and all of one size. A cocked throw was of so many `dice`."""
    usable = len(examples)
    rolls = [example for example in examples if example.faces]
    lessons = [example for example in rolls if not example.is_kept_aside]
    if len(rolls) < LEAST_THROWS or min(len(lessons), len(rolls) - len(lessons)) < LEAST_KEPT_ASIDE:
        return Trial(Verdict.TOO_FEW_THROWS, usable)
    if profile.empty is None:
        profile = replace(profile, empty=usual_view(lessons))
    aside = Studies([example for example in examples if example.is_kept_aside], profile)
    keyed = [example.faces for example in aside.examples]
    read_before = _readings(aside, profile, dice)
    before = tally(keyed, read_before)
    if before.right == len(rolls) - len(lessons) and not before.wrong:
        return Trial(Verdict.ALL_READ, usable, before)
    lesson = learn(Studies(lessons, profile))
    missing = set(FACES) - faces_of(lesson.patterns if lesson else ())
    if missing or lesson is None:
        return Trial(Verdict.FACES_MISSING, usable, before, missing_faces=tuple(sorted(missing)))
    read_after = _readings(aside, replace(profile, teaching=Teaching(lesson)), dice)
    verdict = verdict_on(list(map(Tried, keyed, read_before, read_after)))
    adopted = lesson if verdict is Verdict.BETTER else None
    return Trial(verdict, usable, before, tally(keyed, read_after), adopted)


def tally(keyed: Sequence[tuple[int, ...]], read: Sequence[tuple[int, ...] | None]) -> Tally:
    right = sum(word == faces for word, faces in zip(keyed, read, strict=True))
    unsure = read.count(None)
    return Tally(right, unsure, len(read) - right - unsure)


def verdict_on(tried: Sequence[Tried]) -> Verdict:
    keyed = [one.keyed for one in tried]
    before = tally(keyed, [one.before for one in tried])
    after = tally(keyed, [one.after for one in tried])
    if not _could_be_miskeys(tried):
        return Verdict.MISREADS
    return Verdict.BETTER if after.worth > before.worth else Verdict.NO_BETTER


def _could_be_miskeys(tried: Sequence[Tried]) -> bool:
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


def _mistake(one: Tried) -> tuple[frozenset[int], frozenset[int]]:
    """The faces that were keyed, and those that were read in their place."""
    keyed = Counter(one.keyed)
    read = Counter(one.after)
    return frozenset(keyed - read), frozenset(read - keyed)


def _readings(studies: Studies, profile: Profile, dice: int) -> list[tuple[int, ...] | None]:
    recogniser = Recogniser(profile)
    return [sure_faces(recogniser, study, len(study.example.faces) or dice) for study in studies]


def sure_faces(recogniser: Recogniser, study: Study, wanted: int) -> tuple[int, ...] | None:
    """As the service would read the frame, if it had seen the dice thrown."""
    dice = recogniser.dice_in(study.picture, study.boxes, lambda: study.other)
    looks = {die: Look.of(die.spot, study.picture) for die in dice}
    clear = [looks[die] for die in dice if not die.doubt]
    # A doubtful thing of another colour has not rolled, so the service would pass over it.
    dice = [die for die in dice if any(map(looks[die].has_the_colour_of, clear))]
    width = max(study.picture.shape)
    sighting = recogniser.judge(dice, width, recogniser.profile.plane, table=True)
    return sighting.faces if len(dice) == wanted and not sighting.doubt else None
