"""Two cameras, whose views are parts of one simulated table and overlap from x = 520 to 760."""

from itertools import chain

import pytest

from tablectl.language.message import Message
from tablectl.sim.film import SimulatedPlay
from tablectl.sim.stage import FPS
from tablectl.vision.detector import ThrowDetector
from tablectl.vision.ends import EndReport, Ends
from tablectl.vision.pictures.frames import PlainFrame
from tablectl.vision.pictures.picture import Spot
from tablectl.vision.reading.dice import COCKED, OUT_OF_VIEW, Die, Sighting
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.throw import Throw
from tablectl.vision.view.plane import Plane
from tablectl.vision.view.profile import Profile

VIEWS = slice(0, 760), slice(520, 1280)
DISAGREE = Message("doubts.cameras_disagree")
ONE_LANDED = Message("doubts.one_landed", wanted=2)


def profile(end, overlap=True):
    left, right = (500, 760) if end == 0 else (0, 260)
    shared = (((left, 0), (right, 0), (right, 720), (left, 720)),) if overlap else None
    plane = Plane(((VIEWS[end].start - 640) / 1536, -360 / 1536), 1 / 1536)
    return Profile(overlap=shared, edge=27, plane=plane)


def play(faces, places, profiles):
    film, ends, verdicts = SimulatedPlay(1), Ends(), []
    film.stage.chips = []
    detectors = [ThrowDetector(Recogniser(one)) for one in profiles]
    for n, frame in enumerate(chain(film.wait(0.3), film.throw(faces, at=places), film.wait(1.6))):
        for end, detector in enumerate(detectors):
            if throw := detector.watch(n / FPS, PlainFrame(frame[:, VIEWS[end]].copy()), 2):
                verdicts += ends.add(EndReport(end, throw, profiles[end], n / FPS), 2)
        verdicts += ends.tick(n / FPS, [detector.in_flight for detector in detectors])
    return [verdict.doubt or verdict.faces for verdict in verdicts]


@pytest.mark.parametrize(
    ("faces", "places", "seen"),
    [
        ([2, 5], [(200, 240), (300, 450)], (2, 5)),
        ([2, 5], [(690, 230), (700, 450)], (2, 5)),
        ([3, 3], [(200, 240), (700, 450)], (3, 3)),
        ([4, 4], [(200, 240), (900, 450)], (4, 4)),
        ([4], [(700, 450)], Message("doubts.same_die_twice")),
        ([4], [(200, 240)], ONE_LANDED),
    ],
    ids=["one end", "both shared", "one shared", "one in each", "a lone shared die", "one lost"],
)
def test_a_throw_counts_once_wherever_it_lands(faces, places, seen):
    assert play(faces, places, [profile(0), profile(1)]) == [seen]


def report(end, dice, *, known=None, began=0.0, at=1.0):
    """Each die is a face, or a face and its doubt."""
    dice = [die if isinstance(die, tuple) else (die, None) for die in dice]
    read = tuple(Die(Spot(380, 99, 27), face, (0, 0), 0.03, 1, doubt) for face, doubt in dice)
    doubt = next((die.doubt for die in read if die.doubt), None)
    too_few = not doubt and len(read) < 2
    throw = Throw(Sighting(read, ONE_LANDED if too_few else doubt), began, began + 1, None, too_few)
    return EndReport(end, throw, known or profile(end), at)


@pytest.mark.parametrize(
    ("first", "second", "known", "seen"),
    [
        ([2, 5], [2, 6], None, DISAGREE),
        ([2, 5], [3], None, DISAGREE),
        ([2, 5], [2, (5, COCKED)], None, COCKED),
        ([2, 5], [(1, OUT_OF_VIEW)], None, (2, 5)),
        ([2], [(5, OUT_OF_VIEW)], None, OUT_OF_VIEW),
        ([2], [5], profile(1, overlap=False), (2, 5)),
        ([2], [2], profile(1, overlap=False), Message("doubts.same_die_twice")),
        ([2], [5], Profile(), Message("doubts.two_views_uncalibrated")),
    ],
)
def test_what_the_other_camera_saw(first, second, known, seen):
    ends = Ends()
    (verdict,) = ends.add(report(0, first), 2) + ends.add(report(1, second, known=known), 2)
    assert (verdict.doubt or verdict.faces) == seen


def test_a_late_report_of_the_same_throw_is_no_second_roll():
    second_thoughts = Message("doubts.of_last_throw", doubt=DISAGREE)
    for late, expected in ([2, 5], []), ([2, 6], [second_thoughts]):
        ends = Ends()
        ends.add(report(0, [2, 5]), 2)
        assert ends.tick(2.0, [False, True]) == []
        assert [verdict.faces for verdict in ends.tick(4.0, [False, True])] == [(2, 5)]
        assert [verdict.doubt for verdict in ends.add(report(1, late), 2)] == expected
        ends.add(report(1, [2, 5], began=9, at=10), 2)
        assert [verdict.faces for verdict in ends.tick(10, [False, False])] == [(2, 5)]
