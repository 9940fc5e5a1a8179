"""What all streams of frames share: pacing a recording, and keeping a live camera fresh."""

import os
import threading
import time
from collections.abc import Generator, Iterable
from contextlib import closing
from typing import NamedTuple

import cv2
import numpy as np

from tablectl.devices.errors import DeviceError
from tablectl.language.message import Message
from tablectl.vision.frames import DamagedFrame, Frame, JpegFrame
from tablectl.vision.nets import Picture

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
    """From the row of bytes that OpenCV gives when told not to decode. None if it is damaged."""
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


def newest(
    frames: Generator[Frame, None, None], camera: Message, *, may_repeat: bool = False
) -> Frames:
    """A live camera, drained on its own thread, so that a slow reader skips and never lags."""
    arrival = threading.Condition()
    stopping = threading.Event()
    latest: list[tuple[float, Frame] | Exception] = []

    def offer(item: tuple[float, Frame] | Exception) -> None:
        with arrival:
            latest[:] = [item]
            arrival.notify()

    def drain() -> None:
        try:
            with closing(frames):
                timed = _timed(frames, stopping)
                for item in timed if may_repeat else _without_repeats(timed, camera):
                    offer(item)
        except Exception as error:  # noqa: BLE001 - It is raised again on the reader's thread.
            offer(error)

    thread = threading.Thread(target=drain, name="camera capture", daemon=True)
    thread.start()
    try:
        while True:
            with arrival:
                item = arrival.wait_for(lambda: latest).pop()
            if isinstance(item, Exception):
                raise item
            yield item
    finally:
        stopping.set()
        thread.join(STALL_S + 1)  # The device must be free before it is opened again.


def _timed(frames: Iterable[Frame], stopping: threading.Event) -> Frames:
    for frame in frames:
        if stopping.is_set():
            return
        yield time.monotonic(), frame


def _without_repeats(frames: Frames, camera: Message) -> Frames:
    """A live sensor never repeats itself exactly, unless it is all black or all white."""
    previous = None
    fresh_at = 0.0
    for now, frame in frames:
        if previous is None or not frame.repeats(previous) or _is_blank(frame):
            previous = frame
            fresh_at = now
            yield now, frame
        elif now - fresh_at > FROZEN_S:
            raise DeviceError(Message("health.frozen", camera=camera))


def _is_blank(frame: Frame) -> bool:
    try:
        return not np.ptp(frame.reduced(8))
    except DamagedFrame:
        return False
