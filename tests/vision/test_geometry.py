"""Working out where the camera is. The dice here are seen through a pinhole, with no network."""

import math

import numpy as np
import pytest

from tablectl.sim.cube import rotation
from tablectl.vision.pictures.picture import Spot
from tablectl.vision.reading.dice import Die
from tablectl.vision.view.geometry import Geometry, plane_through

SIZE = 1920, 1080
PLACES = [(x, y) for x in (300, 960, 1600) for y in (150, 540, 950)]
# Each has the cloth's normal, as across, down and toward the lens, and a focal length.
WIDE_OVERHEAD = np.array([0.05, 0.1, 0.994]), 850
LOW = np.array([0, -0.77, 0.64]), 2200


def seen(camera, place, lean=0, cocked=0.01):
    """`lean` is in degrees, about the picture's own vertical."""
    normal, focal_length = camera
    back = np.array([SIZE[0] / 2 - place[0], SIZE[1] / 2 - place[1], focal_length])
    axis = np.cross(back / np.linalg.norm(back), (0, 0, 1)) + 1e-12
    swing = rotation(axis / np.linalg.norm(axis) * math.asin(np.linalg.norm(axis)))
    across, down, _ = swing @ rotation((1e-12, math.radians(lean), 0)) @ normal
    return Die(Spot(*place, 30), 1, (across, down), 0.03, 1, None, cocked)


@pytest.mark.parametrize("camera", [WIDE_OVERHEAD, LOW])
def test_a_few_dice_say_how_a_flat_one_looks_anywhere(camera):
    plane = plane_through([seen(camera, place) for place in PLACES], SIZE)
    for corner in (100, 100), (1800, 1000):
        assert math.dist(plane.tilt_at(*corner, SIZE), seen(camera, corner).tilt) < 0.04


def test_a_cocked_die_among_them_does_not_mislead():
    dice = [seen(WIDE_OVERHEAD, place) for place in PLACES]
    plane = plane_through([*dice, seen(WIDE_OVERHEAD, (500, 500), lean=35)], SIZE)
    assert max(plane.lean(die, SIZE) for die in dice) < 0.04


@pytest.mark.parametrize("camera", [WIDE_OVERHEAD, LOW])
def test_two_flat_dice_far_apart_are_not_cocked_though_nothing_is_known(camera):
    dice = [seen(camera, PLACES[0]), seen(camera, PLACES[-1])]
    assert Geometry.of(None, SIZE).are_cocked(dice) == [False, False]


def test_of_two_dice_side_by_side_that_lie_differently_one_is_cocked():
    dice = [seen(WIDE_OVERHEAD, (900, 500)), seen(WIDE_OVERHEAD, (1000, 500), lean=25)]
    assert any(Geometry.of(None, SIZE).are_cocked(dice))


@pytest.mark.parametrize("camera", [WIDE_OVERHEAD, LOW])
def test_earlier_throws_and_a_profile_both_show_a_lone_die_cocked(camera):
    learnt = Geometry.of(None, SIZE).given(seen(camera, place) for place in PLACES)
    for geometry in learnt, Geometry.of(learnt.likeliest(), SIZE):
        assert not geometry.is_cocked(seen(camera, (700, 800)))
        assert geometry.is_cocked(seen(camera, (700, 800), lean=30))


def test_with_nothing_known_a_lone_die_is_cocked_if_no_camera_would_see_it_so():
    unknown = Geometry.of(None, SIZE)
    assert not unknown.is_cocked(seen(LOW, (960, 540)))
    assert unknown.is_cocked(seen(WIDE_OVERHEAD, (960, 540), lean=35, cocked=0.2))


def test_up_is_away_from_the_spot_below_the_camera_once_that_is_known():
    unknown = Geometry.of(None, SIZE)
    known = unknown.given(seen(WIDE_OVERHEAD, place) for place in PLACES)
    assert unknown.way_up(1700, 450) == 0
    assert known.way_up(1700, 450) == pytest.approx(math.pi / 2, abs=0.2)
    assert abs(known.way_up(920, 1000)) == pytest.approx(math.pi, abs=0.2)
