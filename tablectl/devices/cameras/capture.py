"""What all streams of frames share: pacing a recording, and keeping a live camera fresh."""

import os
import threading
import time
from collections import deque
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import NamedTuple

import cv2
import numpy as np

from tablectl.devices.cameras.arrivals import Arrivals
from tablectl.devices.errors import DeviceError
from tablectl.language.message import Message
from tablectl.vision.pictures.frames import DamagedFrame, Frame, JpegFrame
from tablectl.vision.pictures.picture import Picture

Frames = Generator[tuple[float, Frame], None, None]  # Each has its time, in seconds.

MJPEG = cv2.VideoWriter.fourcc(*"MJPG")
FROZEN_S = 2.0
STALL_S = 2
MOST_CATCH_UP_S = 0.1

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


def check_size(camera: str, size: tuple[int, int], mode: Mode) -> None:
    """A camera gives the nearest size that it has, and no error."""
    width, height = size
    if (width, height) != (mode.width, mode.height):
        problem = Message(
            "health.camera_size_refused",
            path=camera,
            width=width,
            height=height,
            asked_width=mode.width,
            asked_height=mode.height,
        )
        raise DeviceError(problem)


def is_mjpeg(capture: cv2.VideoCapture) -> bool:
    return capture.get(cv2.CAP_PROP_FOURCC) == MJPEG


def as_jpeg_frame(data: Picture | None) -> Frame | None:
    """Takes the bytes that OpenCV gives when told not to decode. Gives None for a damaged one."""
    try:
        return None if data is None else JpegFrame(data.tobytes())
    except DamagedFrame:
        return None


def paced(frames: Iterable[tuple[float, Frame]]) -> Frames:
    """Recorded frames at the speed they were taken. A slow reader delays them and loses none."""
    due = time.monotonic()
    previous = None
    for at, frame in frames:
        interval = 0 if previous is None else at - previous
        due = max(due + interval, time.monotonic() - MOST_CATCH_UP_S)
        time.sleep(max(0.0, due - time.monotonic()))
        previous = at
        yield at, frame


class FrameReader:
    """Takes a live camera's frames on a thread of its own, and keeps the latest few."""

    def __init__(self, frames: Frames, most_kept: int) -> None:
        self._kept = deque[tuple[float, Frame]](maxlen=most_kept)
        self._error: Exception | None = None
        self._arrival = threading.Condition()
        self._stopping = threading.Event()
        self._thread = threading.Thread(
            target=self._drain, args=(frames,), name="camera capture", daemon=True
        )

    def __enter__(self) -> "FrameReader":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join(STALL_S + 1)  # The device must be free before it is opened again.

    def take(self, wait_s: float | None = None) -> list[tuple[float, Frame]]:
        """Gives all that has come. Once there is no more, it raises what ended the stream."""
        with self._arrival:
            self._arrival.wait_for(lambda: self._kept or self._error, wait_s)
            if self._error and not self._kept and wait_s is None:
                raise self._error
            taken = list(self._kept)
            self._kept.clear()
        return taken

    def _drain(self, frames: Frames) -> None:
        try:
            with closing(frames):
                for item in frames:
                    if self._stopping.is_set():
                        return
                    with self._arrival:
                        self._kept.append(item)
                        self._arrival.notify()
        except Exception as error:  # noqa: BLE001 - It is raised again on the reader's thread.
            with self._arrival:
                self._error = error
                self._arrival.notify()


def newest(frames: Generator[Frame, None, None], arrivals: Arrivals) -> Frames:
    """Only a live camera's newest frame is kept, so that a slow reader skips and never lags."""
    with FrameReader(_without_repeats(frames, arrivals), most_kept=1) as drain:
        while True:
            yield from drain.take()


def _without_repeats(frames: Generator[Frame, None, None], arrivals: Arrivals) -> Frames:
    previous = None
    fresh_at = 0.0
    with closing(frames):
        for frame in frames:
            now = time.monotonic()
            is_new = is_new_picture(frame, previous)
            arrivals.count(now, is_new=is_new)
            if is_new:
                previous = frame
                fresh_at = now
                yield now, frame
            elif now - fresh_at > FROZEN_S:
                raise DeviceError(Message("health.frozen", camera=arrivals.camera))


def is_new_picture(frame: Frame, previous: Frame | None) -> bool:
    """A live sensor never repeats itself exactly, unless it is all black or all white."""
    return previous is None or not frame.repeats(previous) or _is_blank(frame)


def _is_blank(frame: Frame) -> bool:
    try:
        return not np.ptp(frame.reduced(8))
    except DamagedFrame:
        return False
