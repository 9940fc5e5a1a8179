"""A USB (UVC) camera: through V4L2 on Linux, and by its number elsewhere."""

import logging
import sys
from collections.abc import Generator, Iterator
from pathlib import Path

import cv2
import numpy as np

from tablectl.devices.cameras.arrivals import Arrivals
from tablectl.devices.cameras.capture import (
    MJPEG,
    Frames,
    Mode,
    as_jpeg_frame,
    check_size,
    is_mjpeg,
    newest,
)
from tablectl.devices.cameras.read_back import Mismatch, Told, difference_in_rate
from tablectl.devices.errors import DeviceError
from tablectl.language.message import Message, verbatim
from tablectl.vision.pictures.frames import DamagedFrame, Frame, PlainFrame

MANUAL = 1
UNITS_A_MS = 10  # V4L2 counts exposure in tenths of a millisecond.
SETTLING_FRAMES = 5  # A new setting takes a few frames to show.
FOCUSING_S = 1.5
DAMAGED_S = 2
# Metering keeps a picture's brightest and middle levels under these, out of 255.
HIGHLIGHTS = 215
MIDTONES = 115
log = logging.getLogger(__name__)


def usb_frames(
    device: Path | int, mode: Mode, told: Told = lambda _: None, *, any_size: bool = False
) -> Frames:
    """With `any_size`, a camera that lacks the mode's size is taken at the nearest that it has."""
    if isinstance(device, int) and sys.platform == "linux":
        device = Path(f"/dev/video{device}")
    arrivals = Arrivals(verbatim(str(device)), mode.fps, told)
    return newest(_frames(device, mode, arrivals.tell, any_size), arrivals)


def _frames(
    device: Path | int, mode: Mode, told: Told, any_size: bool
) -> Generator[Frame, None, None]:
    capture = _opened(device)
    try:
        if not capture.isOpened():
            raise DeviceError(Message("health.camera_will_not_open", path=str(device)))
        size = _ask_for(capture, mode)
        if any_size:
            mode = mode._replace(width=size[0], height=size[1])
        check_size(str(device), size, mode)
        if isinstance(device, int):
            # The formats and controls below are V4L2's, so another system keeps its own.
            yield from _undamaged_frames(capture, device, mode, undecoded=False)
            return
        told(_read_back(capture, mode))
        frames = _undamaged_frames(capture, device, mode, undecoded=is_mjpeg(capture))
        _lock_settings(capture, device, mode, frames)
        yield from frames
    finally:
        capture.release()


def _opened(device: Path | int) -> cv2.VideoCapture:
    if isinstance(device, int):
        return cv2.VideoCapture(device)
    if not device.exists():
        raise DeviceError(Message("health.no_camera", path=str(device)))
    # The device's own name is plain. OpenCV would crash on a link to it that is not UTF-8.
    return cv2.VideoCapture(str(device.resolve()), cv2.CAP_V4L2)


def _ask_for(capture: cv2.VideoCapture, mode: Mode) -> tuple[int, int]:
    """Gives the size that the camera has chosen."""
    # The format goes first: raw video is the default, and is too slow at full size.
    capture.set(cv2.CAP_PROP_FOURCC, MJPEG)
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, mode.width)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, mode.height)
    capture.set(cv2.CAP_PROP_FPS, mode.fps)
    if sys.platform == "win32":
        # DirectShow forgets the format whenever the size or the rate is set.
        capture.set(cv2.CAP_PROP_FOURCC, MJPEG)
    return int(capture.get(cv2.CAP_PROP_FRAME_WIDTH)), int(capture.get(cv2.CAP_PROP_FRAME_HEIGHT))


def _read_back(capture: cv2.VideoCapture, mode: Mode) -> list[Mismatch]:
    # OpenCV reports success even when it falls back on another format or rate.
    differences = difference_in_rate(capture.get(cv2.CAP_PROP_FPS), mode.fps)
    if is_mjpeg(capture):
        capture.set(cv2.CAP_PROP_CONVERT_RGB, 0)
        return differences
    other_format = Message("health.camera_other_format", format=_name_of_format(capture))
    return [Mismatch(other_format), *differences]


def _name_of_format(capture: cv2.VideoCapture) -> str:
    code = int(capture.get(cv2.CAP_PROP_FOURCC)) & 0x7F7F7F7F
    return code.to_bytes(4, "little").decode().strip("\0 ")


def _undamaged_frames(
    capture: cv2.VideoCapture, device: Path | int, mode: Mode, *, undecoded: bool
) -> Iterator[Frame]:
    """A busy USB bus cuts a frame short now and then, and that frame is skipped."""
    damaged_in_a_row = 0
    while damaged_in_a_row < DAMAGED_S * mode.fps:
        if not capture.grab():
            raise DeviceError(Message("health.camera_stopped", path=str(device)))
        _, data = capture.retrieve()
        frame = as_jpeg_frame(data) if undecoded or data is None else PlainFrame(data)
        if frame and frame.size == (mode.width, mode.height):
            damaged_in_a_row = 0
            yield frame
        else:
            damaged_in_a_row += 1
    raise DeviceError(Message("health.only_damaged_frames", path=str(device)))


def _lock_settings(
    capture: cv2.VideoCapture, device: Path, mode: Mode, frames: Iterator[Frame]
) -> None:
    _skip(frames, 1)  # This starts the stream.
    if not _lock_exposure(capture, mode, frames):
        log.warning("%s will not lock its exposure, so hands will change its brightness", device)
    if mode.focus is None and capture.set(cv2.CAP_PROP_AUTOFOCUS, 1):
        _skip(frames, round(FOCUSING_S * mode.fps))
    capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)  # A fixed lens refuses, and needs no lock.
    if mode.focus is not None and not capture.set(cv2.CAP_PROP_FOCUS, mode.focus):
        log.warning("%s will not take focus = %g", device, mode.focus)
    capture.set(cv2.CAP_PROP_AUTO_WB, 0)
    _skip(frames, SETTLING_FRAMES)


def _skip(frames: Iterator[Frame], count: int) -> None:
    for _ in range(count):
        next(frames)


def _lock_exposure(capture: cv2.VideoCapture, mode: Mode, frames: Iterator[Frame]) -> bool:
    """We meter for ourselves: many cameras do not tell what their own metering chose."""
    if not capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, MANUAL):
        return False
    exposure_ms = mode.exposure_ms or 10.0
    longest_ms = 1000 / mode.fps
    for _ in range(8):
        if not capture.set(cv2.CAP_PROP_EXPOSURE, round(exposure_ms * UNITS_A_MS)):
            return False
        _skip(frames, SETTLING_FRAMES)
        try:
            sample = next(frames).whole()[::8, ::8]
        except DamagedFrame:
            continue
        middle, bright = np.percentile(sample.max(2), (50, 99.5))
        more = 0.6 if bright >= 254 else min(HIGHLIGHTS / (bright + 1), MIDTONES / (middle + 1))
        better = float(np.clip(exposure_ms * more**1.5, 1 / UNITS_A_MS, longest_ms))
        if mode.exposure_ms or abs(better / exposure_ms - 1) < 0.12:
            break
        exposure_ms = better
    return True
