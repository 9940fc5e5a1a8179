import cv2
import numpy as np
import pytest

from tablectl.vision.pictures.frames import PlainFrame
from tablectl.vision.watching.motion import MotionWatcher
from tablectl.vision.watching.pace import GlancePacer

GREEN, RED = (60, 130, 40), (30, 30, 200)


def cloth():
    picture = np.full((270, 480, 3), GREEN, np.uint8)
    cv2.rectangle(picture, (40, 40), (440, 230), (230, 230, 230), 2)
    cv2.putText(picture, "COME", (150, 150), cv2.FONT_HERSHEY_DUPLEX, 2, (40, 200, 220), 3)
    return picture


def with_a_die(picture, x=100, y=90):
    return cv2.rectangle(picture.copy(), (x - 4, y - 4), (x + 4, y + 4), RED, cv2.FILLED)


def shaded(picture):
    shadow = cv2.circle(np.zeros(picture.shape[:2], np.uint8), (110, 60), 90, 255, cv2.FILLED)
    return cv2.copyTo(picture // 2, shadow, picture.copy())


def banded(picture):
    gains = 1 + 0.12 * np.sin(np.arange(len(picture)) / 15)
    return (picture * gains[:, None, None]).clip(0, 255).astype(np.uint8)


def noisy(picture):
    noise = np.random.default_rng(1).normal(0, 9, picture.shape)
    return (picture + noise).clip(0, 255).astype(np.uint8)


def places(pictures):
    """Where there are blobs after these glances, which are a tenth of a second apart."""
    watcher = MotionWatcher(0, PlainFrame(pictures[0]), 1)
    for number, picture in enumerate(pictures[1:], 1):
        glance = watcher.glance(number / 10, PlainFrame(picture))
    return [(round(blob.x, -1), round(blob.y, -1)) for blob in glance.blobs]


@pytest.mark.parametrize(
    "change",
    [shaded, banded, noisy, lambda picture: picture // 2],
    ids=["hard shadow", "flicker", "noise", "lights dimmed"],
)
def test_a_die_is_a_thing_and_a_change_of_light_is_not(change):
    assert places([cloth(), change(with_a_die(cloth()))]) == [(100, 90)]


def test_a_mount_that_shakes_by_two_pixels_is_steadied():
    shaken = [np.roll(cloth(), (shift, -shift), (0, 1)) for shift in (2, -1, 1, -2)]
    assert places([cloth(), *shaken, np.roll(with_a_die(cloth()), 2, 0)]) == [(100, 90)]


def test_what_lies_still_joins_the_table_and_leaves_no_ghost():
    lying = [cloth(), *[with_a_die(cloth())] * 10]
    assert places(lying[:4]) == [(100, 90)]
    assert places(lying) == []
    assert places([*lying, cloth()]) == []


def test_a_frame_with_a_green_band_is_passed_over_unless_the_band_stays():
    sound, damaged = noisy(cloth()), noisy(cloth())
    damaged[100:160] = (0, 135, 0)
    pace = GlancePacer()
    frames = [(0.0, sound), (0.1, damaged), (0.2, sound), (0.3, damaged), (0.7, damaged)]
    taken = [pace.takes(at, picture, moving=False) for at, picture in frames]
    assert taken == [True, False, True, False, True]
