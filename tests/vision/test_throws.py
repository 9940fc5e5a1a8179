import gc
import weakref
from dataclasses import replace
from itertools import chain, count, groupby, tee

import cv2
import numpy as np
import pytest

from tablectl.language.message import Message
from tablectl.sim.film import SimulatedPlay
from tablectl.sim.finish import Finish
from tablectl.sim.setting import Setting
from tablectl.sim.stage import FPS
from tablectl.vision.detector import ThrowDetector
from tablectl.vision.pictures.frames import PlainFrame
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.states import State
from tablectl.vision.view.profile import Profile
from tablectl.vision.view.side import Side
from tests.support.cameras import calibrated, watch


def test_each_throw_is_read_once_and_the_stick_is_no_throw():
    film, thrown = SimulatedPlay(1), [(4, 6), (4, 6), (1, 2)]
    acts = [act for faces in thrown for act in (film.throw(faces), film.wait(2), film.rake())]
    assert watch(film, *acts) == thrown


def test_a_throws_frames_are_let_go_without_the_collector(stack):
    gc.disable()
    stack.callback(gc.enable)
    film = SimulatedPlay(1)
    detector = ThrowDetector(Recogniser())
    frames = []
    throws = 0
    for number, picture in enumerate(chain(film.wait(1), film.throw([4, 6]), film.wait(4))):
        frame = PlainFrame(picture)
        frames.append(weakref.ref(frame))
        throws += bool(detector.watch(number / FPS, frame, 2))
    assert throws == 1
    long_past = frames[: -4 * FPS]
    assert not any(frame() for frame in long_past)


def test_red_dice_on_red_print():
    film = SimulatedPlay(1)
    film.stage.chips = []
    assert watch(film, film.throw([3, 5], at=[(450, 285), (640, 280)])) == [(3, 5)]


@pytest.mark.parametrize(
    "handle",
    [lambda f: f.push([3, 4]), lambda f: f.push([3, 4], slide=1.8), lambda f: f.place([3, 4])],
    ids=["pushed", "slid", "placed"],
)
def test_handled_or_uncovered_dice_are_no_throw(handle):
    film = SimulatedPlay(2)
    acts = handle(film), film.wait(0.8), film.cover(), film.wait(0.8), film.rake()
    assert watch(film, *acts, film.throw([2, 5])) == [(2, 5)]


def test_dice_flicked_along_by_the_stick_are_never_sure():
    film = SimulatedPlay(2)
    film.stage.chips = []
    (seen,) = watch(film, film.push([3, 4], slide=10))
    assert seen == Message("doubts.slid")


def test_covering_thrown_dice_does_not_throw_them_again():
    film = SimulatedPlay(3)
    assert watch(film, film.throw([1, 6]), film.wait(0.6), film.cover()) == [(1, 6)]


def test_parked_dice_are_not_part_of_a_throw():
    film = SimulatedPlay(3)
    assert watch(film, film.push([1, 2, 3]), film.wait(1), film.throw([5, 6])) == [(5, 6)]


def test_a_cocked_die_and_a_missing_die_are_unsure():
    film = SimulatedPlay(4)
    acts = film.throw([3, 4], cocked=True), film.wait(1), film.rake(), film.throw([5])
    cocked, alone = watch(film, *acts)
    assert cocked == Message("doubts.cocked")
    assert alone == Message("doubts.one_landed", wanted=2)


def test_too_many_dice_stay_unsure_when_a_hand_hides_the_extra_one():
    film = SimulatedPlay(8)
    thrown = [*film.throw([1, 2, 3]), *film.wait(0.25)]
    film.stage.dice.pop()
    assert watch(SimulatedPlay(8), thrown, film.wait(1), end=0) == [
        Message("doubts.wrong_number_landed", seen=3, wanted=2)
    ]


def test_a_single_die_is_a_throw_when_one_is_wanted_and_calibration_shows_it_cocked():
    film = SimulatedPlay(5)
    acts = film.throw([5]), film.wait(0.4), film.rake(), film.throw([2], cocked=True)
    flat, cocked = watch(film, *acts, wanted=1, profile=calibrated(film))
    assert flat == (5,)
    assert cocked == Message("doubts.cocked")


def test_with_no_profile_earlier_throws_show_a_lone_die_cocked():
    film, places = SimulatedPlay(5), [(130, 100), (850, 640), (860, 90), (120, 640)]
    film.stage.chips, acts = [], []
    for at in places * 2:
        acts += [film.throw([3], at=[at]), film.wait(0.3), film.rake()]
    *flat, cocked = watch(film, *acts, film.throw([2], cocked=True), wanted=1)
    assert (flat, cocked) == ([(3,)] * 8, Message("doubts.cocked"))


def test_dice_outside_the_playing_area_do_not_count():
    film = SimulatedPlay(5)
    film.stage.chips = []
    bowl = ((600, 400), (900, 400), (900, 700), (600, 700))
    profile = Profile(area=((100, 0), (1280, 0), (1280, 720), (100, 720)), ignored=(bowl,))
    acts = film.throw([1, 2], at=[(700, 450), (800, 500)]), film.wait(1)
    acts += film.throw([3, 4], at=[(70, 300), (300, 230)]), film.wait(1)
    assert watch(film, *acts, profile=profile) == [Message("doubts.one_landed", wanted=2)]


def test_a_hand_that_throws_and_stays_in_view():
    film = SimulatedPlay(9)
    assert watch(film, film.cast([3, 6]), film.rake(), film.cast([5, 5])) == [(3, 6), (5, 5)]


def test_dice_that_turn_over_as_they_leave_the_hand_are_thrown():
    film = SimulatedPlay(9)
    film.stage.chips = []
    cast = film.cast([3, 6], at=[(790, 300), (790, 420)], palm=(1060, 360))
    assert watch(film, cast) == [(3, 6)]


def test_a_hand_that_rests_on_the_cloth_and_fidgets():
    film = SimulatedPlay(10)
    film.stage.idle_hand = np.array([850.0, 640.0])
    acts = (
        film.wait(1),
        film.throw([1, 4]),
        film.wait(0.4),
        film.rake(),
        film.wait(9),
        film.throw([2, 6]),
    )
    assert watch(film, *acts) == [(1, 4), (2, 6)]


def test_an_arm_that_looks_like_shadow_where_it_crosses_print_is_still_an_arm():
    film = SimulatedPlay(
        2, Setting(cloth=(0.12, 0.08, 0.42))
    )  # dark skin, over white lines on maroon
    acts = [act for _ in range(4) for act in (film.place([3, 5]), film.wait(0.7), film.rake())]
    assert watch(film, *acts, film.throw([1, 2])) == [(1, 2)]


@pytest.mark.parametrize("cloth", [(0.19, 0.15, 0.39), (0.17, 0.2, 0.38)])
def test_dice_set_down_by_a_hand_that_matches_the_cloth_are_never_sure(cloth):
    film = SimulatedPlay(2, Setting(cloth=cloth, finish=Finish((0.6, 0.2, 0.1))))
    acts = [act for _ in range(4) for act in (film.place([3, 5]), film.wait(0.7), film.rake())]
    *handled, thrown = watch(film, *acts, film.throw([1, 2]))
    assert ((3, 5) in handled, thrown) == (False, (1, 2))


def test_dice_that_land_just_as_the_last_throws_did_are_another_throw():
    film = SimulatedPlay(2)
    once, again = tee(chain(film.throw([2, 5]), film.wait(0.7), film.rake(), film.wait(0.8)))
    assert watch(film, once, again) == [(2, 5), (2, 5)]


def test_chips_that_come_and_go():
    film = SimulatedPlay(11)
    acts = film.bet(), film.throw([2, 3]), film.wait(0.4), film.toss(), film.wait(0.8), film.take()
    assert watch(film, *acts, film.rake(), film.toss(), film.throw([4, 4])) == [(2, 3), (4, 4)]


def test_only_a_long_flight_says_that_the_dice_are_out():
    film, detector, clock = SimulatedPlay(2), ThrowDetector(Recogniser()), count()

    def ever_out(act):
        return any(
            [detector.watch(next(clock) / FPS, PlainFrame(f), 2), detector.dice_are_out][1]
            for f in list(act)
        )

    assert not any(
        map(ever_out, (film.wait(0.3), film.bet(), film.push([1, 2], slide=8), film.rake()))
    )
    assert ever_out(film.throw([3, 4]))


def test_a_chip_taken_off_a_printed_die_reveals_no_die():
    film = SimulatedPlay(11)
    film.stage.chips[0] = replace(film.stage.chips[0], at=np.array([196.0, 120.0]))
    assert watch(film, film.take(), film.throw([4])) == [Message("doubts.one_landed", wanted=2)]


def test_lamps_that_blink_under_and_beside_the_dice():
    film = SimulatedPlay(12)
    film.stage.chips, film.stage.lamps = [], dict.fromkeys(range(5), True)
    acts = film.wait(1), film.throw([2, 4], at=[(390, 340), (560, 205)]), film.wait(3)
    assert watch(film, *acts, film.rake(), film.push([1, 1]), film.wait(2)) == [(2, 4)]


def test_a_trembling_camera_does_not_keep_the_dice_from_rest():
    def trembling(frames):
        for index, frame in frames:
            yield index, np.roll(frame, index // 2 % 2, axis=1)

    film = SimulatedPlay(7)
    assert watch(film, film.throw([4, 5]), camera=trembling) == [(4, 5)]


def test_fading_light_and_dropped_frames():
    def poor_camera(frames):
        for index, frame in frames:
            if index % 3:
                yield index, cv2.convertScaleAbs(frame, alpha=1 - index / 500)

    film = SimulatedPlay(6)
    acts = film.throw([2, 2]), film.wait(1), film.rake(), film.throw([3, 6])
    assert watch(film, *acts, camera=poor_camera) == [(2, 2), (3, 6)]


def test_a_throw_whose_end_the_camera_missed_is_put_to_the_crew():
    film = SimulatedPlay(6)
    (seen,) = watch(
        film, film.throw([2, 3]), end=2, camera=lambda fs: (f for f in fs if not 22 < f[0] < 55)
    )
    assert seen == Message("doubts.frames_lost")


def test_dice_frozen_in_mid_roll_are_not_read():
    """The stream sticks on a frame in which the dice happen to lie flat on other faces."""
    film, places = SimulatedPlay(6), [(300, 230), (420, 450)]
    film.stage.chips = []
    *rolling, _ = film.throw([1, 1], at=places)
    flat = rolling[-1]
    film.stage.dice = []
    rolled_on = [film.lay([3, 6], np.add(places, (8 * n, 0)).tolist()) for n in range(1, 4)]
    start = SimulatedPlay(6)
    start.stage.chips = []
    moving = next(n for n in range(len(rolling)) if cv2.norm(rolling[n], flat, cv2.NORM_INF) < 60)
    assert watch(
        start, rolling[: moving + 1], [rolling[moving]] * 12, rolled_on, film.wait(1), end=0
    ) == [(3, 6)]


def test_a_craps_end_takes_only_what_flies_in_from_its_side():
    film = SimulatedPlay(9)
    film.stage.chips = []
    warm_up = film.cast([3, 6], at=[(160, 300), (200, 420)], palm=(620, 360))
    acts = warm_up, film.wait(1), film.rake(), film.throw([2, 5])
    assert watch(film, *acts, side=Side.RIGHT) == [(2, 5)]


def test_a_throw_says_which_side_it_came_from():
    film = SimulatedPlay(1)
    frames = list(chain(film.wait(0.3), film.throw([1, 2]), film.wait(0.5)))
    sides = []
    for turns in range(4):
        detector = ThrowDetector(Recogniser())
        for number, frame in enumerate(frames):
            turned = PlainFrame(np.ascontiguousarray(np.rot90(frame, turns)))
            if throw := detector.watch(number / FPS, turned, 2):
                sides.append(throw.came_from)
    assert sides == [Side.RIGHT, Side.TOP, Side.LEFT, Side.BOTTOM]


def test_a_throw_passes_through_the_named_states():
    film, detector = SimulatedPlay(1), ThrowDetector(Recogniser())
    states = []
    for number, frame in enumerate(chain(film.wait(0.3), film.throw([4]), film.wait(1.3))):
        detector.watch(number / FPS, PlainFrame(frame), 2)
        states.append(detector.state)
    expected = [State.QUIET, State.STIRRING, State.FLYING, State.LANDING, State.QUIET]
    assert [state for state, _ in groupby(states)] == expected
