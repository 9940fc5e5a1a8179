import cv2
import numpy as np
import pytest

from tablectl.language.message import Message
from tablectl.sim.film import SimulatedPlay
from tablectl.sim.stage import FPS
from tablectl.vision.detector import ThrowDetector
from tablectl.vision.pictures.frames import PlainFrame
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.view.profile import Profile
from tablectl.vision.view.view_check import Fault, ViewCheck
from tests.support.cameras import watch

SPOILED = {
    "dark": (lambda frame: frame // 16, Fault.DARK),
    "washed out": (lambda frame: cv2.add(frame, (230, 230, 230, 0)), Fault.WASHED_OUT),
    "blurred": (lambda frame: cv2.GaussianBlur(frame, (0, 0), 2.5), Fault.BLURRED),
    "nudged": (lambda frame: np.roll(frame, 7, 1), Fault.SHIFTED),
    "knocked": (lambda frame: np.roll(frame, (45, 70), (0, 1)), Fault.SHIFTED),
}


@pytest.mark.parametrize("how", SPOILED)
def test_a_spoiled_view_is_reported_and_not_read_until_it_is_mended(how):
    film, (spoil, fault) = SimulatedPlay(1), SPOILED[how]
    detector, clock = ThrowDetector(Recogniser(Profile(film.still()))), iter(range(1000))

    def play(camera, faces):
        frames = (
            camera(f) for act in (film.wait(0.5), film.throw(faces), film.wait(0.4)) for f in act
        )
        throws = [detector.watch(next(clock) / FPS, PlainFrame(frame), 2) for frame in frames]
        return [throw.sighting.doubt or throw.sighting.faces for throw in throws if throw]

    assert (play(spoil, [1, 2]), detector.fault) == ([], fault)
    assert (play(lambda frame: frame, [3, 4]), detector.fault) == ([(3, 4)], None)


def test_a_view_that_goes_dark_in_mid_throw_asks_the_crew():
    film = SimulatedPlay(1)
    seen = watch(
        film, film.throw([1, 2]), camera=lambda fs: ((n, f // (1 if n < 35 else 16)) for n, f in fs)
    )
    assert seen == [Message("doubts.view_dark")]


def test_an_uncalibrated_camera_takes_to_its_new_view():
    def knocked(frames):
        for index, frame in frames:
            yield index, np.roll(frame, 40, 0) if index > 8 else frame

    film = SimulatedPlay(1)
    assert watch(
        film, film.wait(1), film.throw([1, 2], at=[(300, 230), (420, 450)]), camera=knocked
    ) == [(1, 2)]


def test_hands_chips_and_dim_light_are_no_fault():
    film = SimulatedPlay(2)
    check = ViewCheck(film.still())
    film.stage.idle_hand = np.array([500.0, 300.0])
    frames = [frame for act in (film.bet(), film.place([1, 2])) for frame in act]
    assert {check.inspect(frame // 2) for frame in frames[::4]} == {None}


def test_a_plain_cloth_has_no_landmarks_and_so_no_faults():
    plain = np.random.default_rng(0).normal(90, 3, (2, 720, 1280, 3)).astype(np.uint8)
    check = ViewCheck(plain[0])
    assert (check.able, check.inspect(plain[1])) == (False, None)
