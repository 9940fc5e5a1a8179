"""Streams of frames: from a video file, paced like a camera, or kept fresh."""

import os
import threading
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from tablectl.vision.frames import Frame, PlainFrame
from tablectl.vision.nets import Picture

Frames = Generator[tuple[float, Frame], None, None]  # each with its time in seconds

FROZEN_S = 2.0
STALL_S = 2

# A stalled read would block for 10 s. OpenCV's and FFmpeg's own messages only repeat ours.
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", str(STALL_S))
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")


class Mode(NamedTuple):
    """What a camera is asked for. Where a setting is None, it is measured once and then held."""

    width: int
    height: int
    fps: int
    exposure_ms: float | None = None
    focus: float | None = None


@contextmanager
def opened(path: Path, backend: int, what: str) -> Generator[cv2.VideoCapture, None, None]:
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
    with opened(path, cv2.CAP_FFMPEG, "video") as capture:
        on_length(int(capture.get(cv2.CAP_PROP_FRAME_COUNT)))
        more, frame = capture.read()
        if not more:
            raise OSError(f"{path} has no frames that can be read")
        while more:
            yield capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, PlainFrame(frame)
            more, frame = capture.read()


def paced(frames: Iterable[tuple[float, Frame]]) -> Frames:
    """Recorded frames at the speed they were taken. A slow reader delays them and loses none."""
    due, previous = time.monotonic(), None
    for at, frame in frames:
        due = max(due + (0 if previous is None else at - previous), time.monotonic() - 0.1)
        time.sleep(max(0.0, due - time.monotonic()))
        previous = at
        yield at, frame


def newest(pictures: Generator[Picture, None, None], name: str) -> Frames:
    """A live camera, drained on its own thread, so that a slow reader skips and never lags."""
    news, stopping = threading.Condition(), threading.Event()
    latest: list[tuple[float, Frame] | Exception] = []

    def offer(item: tuple[float, Frame] | Exception) -> None:
        with news:
            latest[:] = [item]
            news.notify()

    def drain() -> None:
        try:
            with closing(pictures):
                for item in _without_repeats(pictures, name, stopping):
                    offer(item)
        except Exception as error:  # noqa: BLE001 - raised again on the reader's thread
            offer(error)

    thread = threading.Thread(target=drain, name=f"draining {name}", daemon=True)
    thread.start()
    try:
        while True:
            with news:
                item = news.wait_for(lambda: latest).pop()
            if isinstance(item, Exception):
                raise item
            yield item
    finally:
        stopping.set()
        thread.join(STALL_S + 1)  # the device must be free before it is opened again


def _without_repeats(pictures: Iterable[Picture], name: str, stopping: threading.Event) -> Frames:
    """A live sensor never repeats itself exactly, unless it is all black or all white."""
    previous, fresh_at = None, 0.0
    for picture in pictures:
        now, sample = time.monotonic(), picture[::16, ::16]
        if stopping.is_set():
            return
        if previous is None or not np.array_equal(sample, previous) or not np.ptp(sample):
            previous, fresh_at = sample, now
            yield now, PlainFrame(picture)
        elif now - fresh_at > FROZEN_S:
            raise OSError(f"{name} is sending one frozen picture")
