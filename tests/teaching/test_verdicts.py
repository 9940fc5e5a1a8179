"""When a lesson is adopted."""

import pytest

from tablectl.sim.finish import Finish
from tablectl.vision.teaching.examples import LabelledThrow
from tablectl.vision.teaching.lesson import Teaching
from tablectl.vision.teaching.trial import LessonVerdict, TrialThrow, try_teaching, verdict_on
from tablectl.vision.view.profile import Profile
from tests.support.taught_tables import miskeyed, small_table

GAINED = TrialThrow((1, 2), None, (1, 2))
KEPT = TrialThrow((1, 2), (1, 2), (1, 2))
LOST = TrialThrow((1, 2), (1, 2), None)
SLIP = TrialThrow((1, 2), None, (1, 3))


@pytest.mark.parametrize(
    ("others", "verdict"),
    [
        ([], LessonVerdict.BETTER),
        ([SLIP, TrialThrow((4, 4), None, (4, 6))], LessonVerdict.BETTER),
        (
            [SLIP, TrialThrow((2, 5), None, (3, 5))],
            LessonVerdict.MISREADS,
        ),  # A 2 was twice taken for a 3.
        (
            [SLIP, TrialThrow((4, 4), None, (4, 6)), TrialThrow((5, 6), None, (1, 6))],
            LessonVerdict.MISREADS,
        ),
        ([TrialThrow((1, 2), (1, 2), (1, 3))], LessonVerdict.MISREADS),
        ([TrialThrow((), None, (1, 3))], LessonVerdict.MISREADS),  # It was cocked.
        ([LOST] * 12, LessonVerdict.NO_BETTER),
    ],
)
def test_a_lesson_may_differ_from_the_crew_only_as_their_slips_would(others, verdict):
    assert verdict_on([GAINED] * 12 + others) is verdict


def test_doubting_what_was_misread_is_better_and_reading_the_same_is_not():
    assert verdict_on([KEPT] * 9 + [TrialThrow((1, 2), (1, 1), None)]) is LessonVerdict.BETTER
    assert verdict_on([KEPT] * 10) is LessonVerdict.NO_BETTER


@pytest.mark.parametrize("step", [1, 2, 3, 4, 6])
def test_a_quarter_is_kept_aside_however_the_events_are_numbered(step):
    examples = [LabelledThrow(7 + step * n, None, (1, 2)) for n in range(60)]
    assert 13 <= sum(example.is_kept_aside for example in examples) <= 17


def test_nothing_is_adopted_from_a_crew_that_keys_at_random():
    trial = try_teaching(miskeyed(small_table().examples(22), 1, seed=1), Profile())
    assert (trial.verdict, trial.lesson) == (LessonVerdict.FACES_MISSING, None)


def test_of_dice_that_are_read_already_only_the_view_is_learnt_and_only_once():
    examples = small_table(**vars(Finish())).examples(20)
    trial = try_teaching(examples, Profile())
    assert (trial.after.unsure, trial.lesson.patterns) == (0, ())
    assert trial.lesson.edge == pytest.approx(24, abs=1.5)
    again = try_teaching(examples, Profile(teaching=Teaching(trial.lesson)))
    assert (again.verdict, again.after, again.lesson) == (LessonVerdict.ALL_READ, None, None)
