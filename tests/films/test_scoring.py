import pytest

from tablectl_calibration.films.labels import Case, FilmLabel
from tablectl_calibration.films.scoring import DetectorAnswer, judge

LABELS = [
    FilmLabel("plain", Case.THROW, 0.5, 2.0, (3, 5)),
    FilmLabel("raked", Case.HANDLING, 3.0, 4.0),
    FilmLabel("cocked", Case.COCKED, 5.0, 6.0, (1, 1)),
]


@pytest.mark.parametrize(
    ("answers", "verdicts"),
    [
        ([], "missed, quiet, missed"),
        ([(2.2, (5, 3), True), (6.2, (), False)], "in time, quiet, asked"),
        ([(2.4, (3, 5), True), (3.5, (), False), (6.2, (1, 1), True)], "late, troubled, passed"),
        ([(2.1, (), False), (4.9, (3, 5), True), (6.2, (1, 2), True)], "unsure, invented, wrong"),
        ([(1.5, (3, 5), True), (6.1, (), False), (6.5, (), False)], "wrong, quiet, twice"),
        ([(2.1, (3, 5), True), (2.6, (3, 5), True)], "wrong, quiet, missed"),
    ],
)
def test_each_act_is_judged_on_the_answers_that_came_during_it(answers, verdicts):
    judged = judge(LABELS, [DetectorAnswer(*answer) for answer in answers])
    assert ", ".join(verdict for verdict, _ in judged) == verdicts
