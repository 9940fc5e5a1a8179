"""A die beside a craps table's mirror, in a still."""

import cv2
import numpy as np
import pytest

from tablectl.language.message import Message
from tablectl.sim.cube import Light, Pose, draw_die, draw_shadow, face_up, rotation
from tablectl.sim.finish import Finish
from tablectl.sim.paint import to_bytes
from tablectl.vision.reading.recogniser import Recogniser

EDGE = 28
FOOT = 100  # The mirror is above this row, and the camera looks toward it.


def table(dice, *, mirror):
    """Each die is a face, a place and a yaw."""
    canvas = np.full((400, 700, 3), (0.3, 0.45, 0.08), np.float32)
    for face, place, yaw in dice:
        pose = Pose(np.array(place), EDGE, rotation((0.4, 0, 0)) @ face_up(face, yaw))
        draw_shadow(canvas, pose, Light())
        draw_die(canvas, pose, Finish(), Light())
    if mirror:
        canvas[:FOOT] *= 0.75
    return cv2.GaussianBlur(to_bytes(canvas), (0, 0), 0.5)


def reflected(face, gap=35, yaw=0.4):
    return [(face, (300, FOOT + gap), yaw), (face, (300, FOOT - gap), -yaw)]


OTHER = (2, (520, 260), 0.1)


@pytest.fixture(scope="module")
def recogniser():
    return Recogniser()


@pytest.mark.parametrize("gap", [20, 60])
def test_a_reflection_is_not_a_third_die(recogniser, gap):
    sighting = recogniser.read(table([*reflected(5, gap), OTHER], mirror=True), wanted=2)
    assert (sighting.faces, sighting.doubt) == ((2, 5), None)
    assert min(die.spot.y for die in sighting.dice) > FOOT


def test_a_die_and_its_reflection_are_not_a_double(recogniser):
    sighting = recogniser.read(table(reflected(4), mirror=True), wanted=2)
    assert sighting.doubt == Message("doubts.one_landed", wanted=2)


def test_with_no_number_of_dice_to_go_by_the_crew_is_asked(recogniser):
    sighting = recogniser.read(table([*reflected(4), OTHER], mirror=True))
    assert sighting.doubt == Message("doubts.may_be_a_reflection")


def test_a_true_double_that_lies_just_so_is_read_where_there_is_no_mirror(recogniser):
    sighting = recogniser.read(table(reflected(4), mirror=False), wanted=2)
    assert (sighting.faces, sighting.doubt) == ((4, 4), None)
