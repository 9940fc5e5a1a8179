"""The rules and the recogniser on a Pi 4's processor, with the libraries that Bookworm has."""

import json
import re

import pytest

from tablectl.sim.film import SimulatedPlay
from tablectl.sim.setting import Setting
from tests.support.video import record
from tests.vm import arm64

ABOUT = """
import cv2, numpy, platform
print(platform.machine(), cv2.__version__, numpy.__version__, numpy.__file__)
"""
SUITES = {
    "rules": [f"tests/rules/test_{name}.py" for name in ("scenarios", "craps", "barbudi")],
    "recogniser": ["tests/vision/test_read.py", "-k", "every_face or squeezed or black or hidden"],
}


def read(*files):
    answers = arm64.python("-m", "tablectl", "read", "--json", *files)
    return [(answer["status"], answer["faces"]) for answer in map(json.loads, answers.splitlines())]


def test_it_is_arm64_with_apts_numpy_and_opencv_4_11():
    about = arm64.python("-c", ABOUT)
    print(about)
    assert re.match(r"aarch64 4\.11\.\d+ 1\.24\.\d+ \S+/usr/lib/python3/dist-packages/", about)


@pytest.mark.parametrize("suite", SUITES)
def test_the_ordinary_tests_pass(suite):
    said = arm64.python("-m", "pytest", "-q", "-p", "no:cacheprovider", *SUITES[suite])
    print(said.splitlines()[-1])


def test_a_throw_is_read_from_a_film_and_pushed_dice_are_not(tmp_path):
    film = SimulatedPlay(1, Setting(640, 360, edge=20))
    throw = [film.wait(1), film.throw((2, 5)), film.wait(1.5)]
    push = [film.rake(), film.wait(1), film.push((6, 6)), film.wait(1.5)]
    record(tmp_path / "film.avi", *throw, *push)
    assert read(tmp_path / "film.avi") == [("ok", [2, 5])]
