from itertools import chain

import cv2
import numpy as np
import pytest

from tablectl.sim.film import FPS, Film
from tablectl.vision.recogniser import Recogniser
from tablectl.vision.throws import ThrowDetector


def watch(film, *acts, wanted=2, end=0.8, camera=lambda frames: frames):
    detector = ThrowDetector(Recogniser())
    frames = camera(enumerate(chain(film.wait(0.3), *acts, film.wait(end))))
    throws = (detector.watch(index / FPS, frame, wanted) for index, frame in frames)
    return [throw.doubt or throw.faces for throw in throws if throw]


def test_each_throw_is_read_once_and_the_stick_is_no_throw():
    film, thrown = Film(1), [(4, 6), (4, 6), (1, 2), (3, 5)]
    acts = [act for faces in thrown for act in (film.throw(faces), film.wait(2), film.rake())]
    *clear, red_on_red = watch(film, *acts)  # the last throw leaves a die on the word COME
    assert clear == thrown[:3]
    assert red_on_red in (thrown[3], "a die looks cocked")


@pytest.mark.parametrize("handling", ["push", "place"])
def test_dice_pushed_placed_or_uncovered_are_no_throw(handling):
    film = Film(2)
    acts = (
        getattr(film, handling)([3, 4]),
        film.wait(0.8),
        film.cover(),
        film.wait(0.8),
        film.rake(),
    )
    assert watch(film, *acts, film.throw([2, 5])) == [(2, 5)]


def test_covering_thrown_dice_does_not_throw_them_again():
    film = Film(3)
    assert watch(film, film.throw([1, 6]), film.wait(0.6), film.cover()) == [(1, 6)]


def test_a_cocked_die_and_a_missing_die_are_unsure():
    film = Film(4)
    acts = film.throw([3, 4], cocked=True), film.wait(1), film.rake(), film.throw([5])
    cocked, alone = watch(film, *acts)
    assert "cocked" in cocked
    assert "only one die" in alone


def test_too_many_dice_stay_unsure_when_a_hand_hides_the_extra_one():
    film = Film(8)
    thrown = [*film.throw([1, 2, 3]), *film.wait(0.25)]
    film._dice.pop()
    hidden = film._shot()
    assert watch(Film(8), thrown, [hidden] * 30, end=0) == ["3 dice landed in view, not 2"]


def test_a_single_die_is_a_throw_when_one_is_wanted():
    film = Film(5)
    assert watch(film, film.throw([5]), wanted=1) == [(5,)]


def test_a_trembling_camera_does_not_keep_the_dice_from_rest():
    def trembling(frames):
        for index, frame in frames:
            yield index, np.roll(frame, index % 2, axis=1)

    film = Film(7)
    assert watch(film, film.throw([4, 5]), camera=trembling) == [(4, 5)]


def test_fading_light_and_dropped_frames():
    def poor_camera(frames):
        for index, frame in frames:
            if index % 3:
                yield index, cv2.convertScaleAbs(frame, alpha=1 - index / 500)

    film = Film(6)
    acts = film.throw([2, 2]), film.wait(1), film.rake(), film.throw([3, 6])
    assert watch(film, *acts, camera=poor_camera) == [(2, 2), (3, 6)]
