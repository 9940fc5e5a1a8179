"""Video files as streams of frames, through the real OpenCV and FFmpeg."""

import os
from pathlib import Path

import cv2
import numpy as np
import pytest

from tablectl.devices.cameras.video_file import video_frames
from tablectl.vision.reading.annotate import jpeg
from tests.support.video import record
from tests.support.webcam import MJPG, without_huffman_tables

# This is six frames from x264 with no container, each brighter than the last.
RAW_H264 = Path(__file__).parent / "samples/brightening.h264"


def brightening():
    return [np.full((48, 64, 3), 30 * (number + 1), np.uint8) for number in range(6)]


def test_a_raw_h264_stream_is_timed_by_counting_and_says_so(caplog):
    times, frames = zip(*video_frames(RAW_H264, fps=50), strict=True)
    assert times == pytest.approx([0, 0.02, 0.04, 0.06, 0.08, 0.1])
    assert np.all(np.diff([frame.whole().mean() for frame in frames]) > 20)
    assert "has no times in it, so it is read at 50 frames a second" in caplog.text


def test_a_raw_stream_is_known_whatever_it_is_named(tmp_path):
    (tmp_path / "night.mp4").write_bytes(RAW_H264.read_bytes())
    assert [round(at * 30) for at, _ in video_frames(tmp_path / "night.mp4")] == [0, 1, 2, 3, 4, 5]


def test_mjpeg_in_avi_is_not_decoded_and_keeps_its_own_times(tmp_path, caplog):
    record(tmp_path / "film.avi", brightening())
    times, frames = zip(*video_frames(tmp_path / "film.avi", fps=10), strict=True)
    assert times == pytest.approx(np.arange(6) / 30)
    assert all(frame.jpeg() in (tmp_path / "film.avi").read_bytes() for frame in frames)
    assert not caplog.text


def test_a_webcams_bare_jpegs_come_as_they_are_but_for_the_damaged_ones(tmp_path, caplog):
    jpegs = [without_huffman_tables(jpeg(picture)) for picture in brightening()]
    jpegs[2] = jpeg(np.zeros((16, 16, 3), np.uint8))
    jpegs[5] = jpegs[5][:-10]
    (tmp_path / "film.mjpeg").write_bytes(b"".join(jpegs))
    frames = {round(at * 30): frame for at, frame in video_frames(tmp_path / "film.mjpeg")}
    assert {n: frame.jpeg() for n, frame in frames.items()} == {n: jpegs[n] for n in (0, 1, 3, 4)}
    assert frames[3].reduced(8).mean() == 120
    assert "frames skipped as damaged or of another size: 2" in caplog.text


def test_interlaced_mjpeg_is_left_to_ffmpeg(tmp_path):
    path, as_given = tmp_path / "film.avi", [cv2.VIDEOWRITER_PROP_RAW_VIDEO, 1]
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, MJPG, 30, (64, 96), as_given)
    for field in brightening():
        writer.write(np.frombuffer(2 * jpeg(field), np.uint8).reshape(1, -1))
    writer.release()
    assert [frame.size for _, frame in video_frames(path)] == [(64, 96)] * 6


@pytest.mark.parametrize("name", [b"caf\xe9.avi", b"50%d.avi", b"http:night.avi"])
def test_any_name_will_do(tmp_path, name):
    record(tmp_path / "film.avi", brightening())
    path = (tmp_path / "film.avi").rename(tmp_path / os.fsdecode(name))
    assert len(list(video_frames(path))) == 6


def test_a_file_that_is_no_video_is_named_with_the_cause(tmp_path):
    (tmp_path / "empty.h264").touch()
    (tmp_path / "folder.mp4").mkdir()
    causes = {
        "gone.mp4": "there is no video at",
        "empty.h264": "will not open as a video",
        "folder.mp4": "cannot be read: Is a directory",
    }
    for name, cause in causes.items():
        with pytest.raises(OSError, match=cause):
            next(video_frames(tmp_path / name))


def test_the_limit_on_pixels_holds_for_a_video_too(tmp_path, monkeypatch):
    monkeypatch.setattr("tablectl.devices.cameras.video_file.MOST_PIXELS", 64 * 48 - 1)
    with pytest.raises(OSError, match="over the limit"):
        next(video_frames(RAW_H264))
