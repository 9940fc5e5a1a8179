"""Each camera trouble does what its name says."""

import cv2
import numpy as np
import pytest

from tablectl_calibration.films.troubles import TROUBLES, troubled

RATE, SECONDS = 30, 2
CLOTH = np.full((72, 128, 3), (60, 120, 40), np.uint8)
SPOT = cv2.circle(np.zeros_like(CLOTH), (64, 36), 9, (255, 255, 255), -1)


def through(name, picture=CLOTH, seed=1):
    frames = [(number / RATE, picture) for number in range(RATE * SECONDS)]
    return np.array([picture for _, picture in troubled(name, frames, SECONDS, seed)])


def numbered(rate):
    return [(n / rate, np.full((2, 2, 3), n, np.uint8)) for n in range(rate * SECONDS)]


@pytest.mark.parametrize("name", TROUBLES)
def test_a_trouble_repeats_from_its_seed_and_leaves_its_source_alone(name):
    source = SPOT.copy()
    assert np.array_equal(through(name, source), through(name, source))
    assert np.array_equal(source, SPOT)


def test_a_dim_camera_is_dark_and_its_noise_is_new_in_each_frame():
    green = through("dim")[..., 1].astype(float)
    assert green.mean() == pytest.approx(0.35 * 120, abs=1)
    assert green.std(axis=0).mean() == pytest.approx(7, abs=0.5)


def test_monochrome_keeps_only_the_brightness():
    assert np.unique(through("monochrome")).tolist() == [
        round(0.114 * 60 + 0.587 * 120 + 0.299 * 40)
    ]


def test_flicker_makes_level_bands_that_roll():
    green = through("flicker")[..., 1]
    assert np.ptp(green, axis=2).max() == 0
    assert np.ptp(green[0]) > 24
    assert np.ptp(green[:, 0]) > 24


def test_the_mount_shakes_by_two_pixels_each_way():
    moments = [cv2.moments(picture[..., 0]) for picture in through("shake", SPOT)]
    shifts = np.array([(m["m10"] / m["m00"] - 64, m["m01"] / m["m00"] - 36) for m in moments])
    assert np.abs(shifts).max(axis=0) == pytest.approx([2, 2], abs=0.15)


@pytest.mark.parametrize(("name", "after"), [("lights-up", 180), ("lights-down", 66)])
def test_the_lights_are_switched_once_at_any_moment(name, after):
    moments = set()
    for seed in range(3):
        levels = through(name, seed=seed)[:, 0, 0, 1].astype(int)
        (moment,) = np.flatnonzero(np.diff(levels))
        moments.add(moment)
        assert (levels[0], levels[-1]) == (120, after)
    assert len(moments) > 1


def test_shadows_are_hard_and_move():
    green = through("shadows")[..., 1]
    assert np.unique(green).tolist() == [60, 120]
    assert (green[0] != green[15]).mean() > 0.02


def test_a_few_frames_have_a_green_band_from_side_to_side():
    damaged = [picture for picture in through("green-band") if (picture != CLOTH).any()]
    assert 1 <= len(damaged) <= 4
    for picture in damaged:
        rows = (picture != CLOTH).any(axis=(1, 2))
        assert (picture[rows] == (0, 135, 0)).all()
        assert not rows.all()


@pytest.mark.parametrize("rate", [8, 15])
def test_a_slow_camera_ticks_evenly_and_keeps_time(rate):
    frames = list(troubled(f"{rate}-fps", numbered(RATE), SECONDS, 1))
    assert [at for at, _ in frames] == pytest.approx(np.arange(rate * SECONDS) / rate)
    assert all(abs(picture[0, 0, 0] - at * RATE) <= 0.501 for at, picture in frames)


@pytest.mark.parametrize("rate", [8, 15])
def test_a_film_that_is_already_slow_loses_nothing(rate):
    frames = list(troubled("15-fps", numbered(rate), SECONDS, 1))
    assert [picture[0, 0, 0] for _, picture in frames] == list(range(rate * SECONDS))


def test_some_frames_repeat_the_last():
    shown = [
        int(picture[0, 0, 0]) for _, picture in troubled("repeats", numbered(RATE), SECONDS, 1)
    ]
    stale = [number for number, seen in enumerate(shown) if seen != number]
    assert 8 < len(stale) < 30
    assert all(shown[number] == shown[number - 1] for number in stale)


def test_compression_and_blur_lose_fine_detail():
    nap = np.random.default_rng(1).integers(120, 136, (720, 720, 3), np.uint8)
    assert through("compressed", nap).std() < nap.std() / 2
    assert through("blurred", nap).std() < nap.std() / 4


@pytest.mark.parametrize(
    ("shape", "shrunk"), [((720, 1280), (480, 854)), ((960, 600), (768, 480)), ((36, 64), (36, 64))]
)
def test_a_small_camera_has_480_lines_at_most(shape, shrunk):
    ((_, picture),) = troubled("480p", [(0, np.zeros((*shape, 3), np.uint8))], 1, 1)
    assert picture.shape[:2] == shrunk
