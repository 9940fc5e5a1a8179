"""Frames from a USB camera or a video file, through OpenCV."""

import os
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import contextmanager
from pathlib import Path

import cv2
import numpy as np

from tablectl.vision.nets import Picture

Frames = Generator[tuple[float, Picture], None, None]  # each with its time in seconds

FROZEN_S = 2.0

# A stalled read would block for 10 s. OpenCV's and FFmpeg's own messages only repeat ours.
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "2")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")


@contextmanager
def _opened(path: Path, backend: int, what: str) -> Generator[cv2.VideoCapture, None, None]:
    if not path.exists():
        raise OSError(f"there is no {what} at {path}")
    capture = cv2.VideoCapture(str(path.absolute()), backend)
    try:
        if not capture.isOpened():
            raise OSError(f"{path} will not open as a {what}")
        yield capture
    finally:
        capture.release()


def video_frames(path: Path, on_length: Callable[[int], object] = lambda _: None) -> Frames:
    with _opened(path, cv2.CAP_FFMPEG, "video") as capture:
        on_length(int(capture.get(cv2.CAP_PROP_FRAME_COUNT)))
        more, frame = capture.read()
        if not more:
            raise OSError(f"{path} has no frames that can be read")
        while more:
            yield capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, frame
            more, frame = capture.read()


def paced(frames: Iterable[tuple[float, Picture]]) -> Frames:
    """Recorded frames at the speed they were taken. A slow reader delays them and loses none."""
    due, previous = time.monotonic(), None
    for at, frame in frames:
        due = max(due + (0 if previous is None else at - previous), time.monotonic() - 0.1)
        time.sleep(max(0.0, due - time.monotonic()))
        previous = at
        yield at, frame


def usb_frames(device: Path, width: int, height: int, fps: int) -> Frames:
    with _opened(device, cv2.CAP_V4L2, "camera") as capture:
        # The format goes first: raw video is the default, and is too slow at full size.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, height)
        capture.set(cv2.CAP_PROP_FPS, fps)
        capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)
        size = (
            int(capture.get(cv2.CAP_PROP_FRAME_WIDTH)),
            int(capture.get(cv2.CAP_PROP_FRAME_HEIGHT)),
        )
        if size != (width, height):
            raise OSError(f"{device} offers {size[0]}×{size[1]}, not the config's {width}×{height}")
        previous, fresh_at = None, time.monotonic()
        while True:
            more, frame = capture.read()
            now = time.monotonic()
            if not more:
                raise OSError(f"{device} stopped sending frames; is it plugged in?")
            # A live sensor never repeats itself exactly, and a repeat would pass for dice at rest.
            if previous is None or not np.array_equal(frame[::8, ::8], previous[::8, ::8]):
                previous, fresh_at = frame, now
                yield now, frame
            elif now - fresh_at > FROZEN_S:
                raise OSError(f"{device} is sending one frozen picture")
