"""One throw, and one push that is no throw, through all that goes wrong with real cameras."""

from itertools import chain

import pytest

from tablectl.sim.film import SimulatedPlay
from tablectl.sim.setting import Setting
from tablectl.sim.stage import FPS
from tablectl.vision.detector import ThrowDetector
from tablectl.vision.pictures.frames import PlainFrame
from tablectl.vision.reading.recogniser import Recogniser
from tablectl_calibration.films.troubles import TROUBLES, troubled


@pytest.fixture(scope="module")
def frames():
    film = SimulatedPlay(21, Setting(960, 540, edge=30))
    acts = film.wait(0.3), film.push([1, 2]), film.wait(0.7), film.throw([3, 5]), film.wait(1.2)
    return [(number / FPS, picture) for number, picture in enumerate(chain(*acts))]


@pytest.mark.parametrize("trouble", TROUBLES)
def test_the_throw_is_read_and_the_push_is_not(frames, trouble):
    detector = ThrowDetector(Recogniser())
    spoiled = troubled(trouble, frames, seconds=frames[-1][0], seed=3)
    throws = [detector.watch(at, PlainFrame(picture), 2) for at, picture in spoiled]
    assert [throw.sighting.doubt or throw.sighting.faces for throw in throws if throw] == [(3, 5)]
