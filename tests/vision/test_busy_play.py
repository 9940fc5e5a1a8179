"""The detector on films whose dice and chips are rigid bodies, and know nothing of its rules."""

import pytest

from tablectl.vision.view.side import Side
from tablectl_calibration.films.film import Film
from tablectl_calibration.films.labels import Case
from tablectl_calibration.films.programme import any_film
from tablectl_calibration.films.scene import TableKind
from tablectl_calibration.films.scoring import Grade, judge
from tests.benchmarks.throws import NO_TROUBLE, answers_to

RIGHT = {
    Case.THROW: Grade.IN_TIME,
    Case.ONE_DIE: Grade.ASKED,
    Case.COCKED: Grade.ASKED,
    Case.SLID: Grade.ASKED,
    Case.HANDLING: Grade.QUIET,
}
FILMS = {
    "a chip is tossed in with the dice": (101, ["tossed-bet"], TableKind.CRAPS, 30, Side.RIGHT),
    "a late bet, at 8 frames a second": (102, ["late-bet"], TableKind.CRAPS, 8, Side.LEFT),
    "a lob, at 60 frames a second": (103, ["lobbed"], TableKind.CRAPS, 60, Side.RIGHT),
    "a warm-up against the shooter's wall": (104, ["warm-up"], TableKind.CRAPS, 15, Side.RIGHT),
    "a throw to the far end": (105, ["outgoing"], TableKind.CRAPS, 15, Side.LEFT),
    "the set is offered": (106, ["offered"], TableKind.CRAPS, 15, Side.RIGHT),
    "chips are tossed": (107, ["tossed-chips"], TableKind.CRAPS, 15, Side.RIGHT),
    "a die leaves the table": (108, ["one-die"], TableKind.CRAPS, 15, Side.RIGHT),
    "one die is slid": (110, ["slide"], TableKind.CRAPS, 15, Side.RIGHT),
    "a die stops at the mirror": (114, ["by-the-mirror"], TableKind.CRAPS, 15, Side.RIGHT),
    "a tray": (109, ["tossed-in", "picked-up"], TableKind.TRAY, 25, None),
}


@pytest.mark.parametrize("name", FILMS)
def test_each_throw_is_read_once_and_nothing_is_invented(name):
    seed, acts, kind, rate, side = FILMS[name]
    film = Film(seed, acts, kind, rate=rate, side=side)
    verdicts = judge(film.labels, list(answers_to(film, NO_TROUBLE)))
    assert [verdict for verdict, _ in verdicts] == [RIGHT[label.case] for label in film.labels]


@pytest.mark.parametrize("seed", [5012, 5029], ids=["five uncovered", "pushed by a faint hand"])
def test_dice_that_fingers_half_hide_are_no_roll(seed):
    film = any_film(seed)
    verdicts = judge(film.labels, list(answers_to(film, NO_TROUBLE)))
    assert not {Grade.INVENTED, Grade.WRONG} & {verdict for verdict, _ in verdicts}


def test_a_rebound_is_no_throw_from_the_side_that_was_wrongly_named():
    film = Film(101, ["hard"], rate=15, side=Side.RIGHT)
    assert [answer.sure for answer in answers_to(film, NO_TROUBLE)] == [True]
    assert not any(answer.sure for answer in answers_to(film, NO_TROUBLE, Side.LEFT))
