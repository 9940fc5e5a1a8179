from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tablectl.devices.cameras.recorder import MOST_BYTES, encode_film
from tablectl.journal.evidence.films import (
    FilmFrame,
    Footage,
    UnreadableFilmError,
    unzipped,
    zipped,
)
from tablectl.sim.film import SimulatedPlay
from tablectl.sim.setting import Setting
from tablectl.vision.pictures.compact_film import whole_frames
from tablectl.vision.pictures.frames import JpegFrame, PlainFrame
from tablectl.vision.reading.annotate import jpeg

FOOTAGE = [
    Footage(1, b"whole", [FilmFrame(0.5, b"first"), FilmFrame(0.0, b"last", b"tiles")]),
    Footage(2, b"other", []),
]
FILM = zipped(FOOTAGE)
PICTURE_BYTES = 50_000


def test_a_film_comes_back_as_it_went_in():
    assert unzipped(FILM) == FOOTAGE


@pytest.mark.parametrize("data", [b"", FILM[:-30], FILM[:50] + b"\0" + FILM[51:]])
def test_a_damaged_film_is_never_shown(data):
    with pytest.raises(UnreadableFilmError, match="damaged"):
        unzipped(data)


def report_of(pictures, end=0):
    clip = [(2 - number / 15, PlainFrame(picture)) for number, picture in enumerate(pictures)]
    frame = JpegFrame(jpeg(pictures[-1], 95))
    return SimpleNamespace(end=end, clip=clip, throw=SimpleNamespace(frame=frame))


def test_a_week_of_throws_fits_in_6_gb_and_each_frame_shows_what_the_camera_saw():
    play = SimulatedPlay(1, Setting(width=1920, height=1080))
    pictures = [*play.wait(0.2), *play.throw([2, 5]), *play.wait(0.5)][-60::2]
    film = encode_film([report_of(pictures)])
    assert 7 * 2000 * (len(film) + PICTURE_BYTES) < 6 * 10**9
    (footage,) = unzipped(film)
    assert JpegFrame(footage.frame).size == (1920, 1080)
    shown = list(whole_frames((frame.jpeg, frame.changed) for frame in footage.film))
    assert len(shown) == len(pictures)
    for picture, frame in zip(pictures, shown, strict=True):
        difference = cv2.absdiff(PlainFrame(picture).reduced(2), JpegFrame(frame).whole())
        # A die that was left out, or left behind, would be a patch of this size.
        assert cv2.blur(difference, (9, 9)).max() < 40


def test_two_cameras_in_which_everything_moves_still_fit():
    rng = np.random.default_rng(1)
    blobs = (rng.integers(0, 256, (45, 80, 3), np.uint8) for _ in range(30))
    pictures = [cv2.resize(picture, (1280, 720)) for picture in blobs]
    film = encode_film([report_of(pictures), report_of(pictures, end=1)])
    assert len(film) <= MOST_BYTES
    assert [len(footage.film) for footage in unzipped(film)] == [30, 30]
