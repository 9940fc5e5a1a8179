"""A USB (UVC) camera, through V4L2."""

import logging
from collections.abc import Callable, Generator
from pathlib import Path

import cv2
import numpy as np

from tablectl.devices.capture import Frames, Mode, newest, opened
from tablectl.vision.nets import Picture

MANUAL = 1
UNITS_A_MS = 10  # of V4L2's exposure
SETTLING_FRAMES = 5  # a new setting takes a few frames to show
FOCUSING_S = 1.5
HIGHLIGHTS, MIDTONES = 215, 115  # the most that each should be, of 255
log = logging.getLogger(__name__)


def usb_frames(device: Path, mode: Mode) -> Frames:
    return newest(_pictures(device, mode), str(device))


def _pictures(device: Path, mode: Mode) -> Generator[Picture, None, None]:
    with opened(device, cv2.CAP_V4L2, "camera") as capture:

        def read(skipping: int = 0) -> Picture:
            for _ in range(skipping + 1):
                more, picture = capture.read()
                if not more:
                    raise OSError(f"{device} stopped sending frames; is it plugged in?")
            return picture

        # The format goes first: raw video is the default, and is too slow at full size.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, mode.width)
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, mode.height)
        capture.set(cv2.CAP_PROP_FPS, mode.fps)
        height, width = read().shape[:2]
        if (width, height) != (mode.width, mode.height):
            asked = f"{mode.width}×{mode.height}"
            raise OSError(f"{device} offers {width}×{height}, not the config's {asked}")
        if not _lock_exposure(capture, mode, read):
            log.warning(
                "%s will not lock its exposure, so hands will change its brightness", device
            )
        if mode.focus is None and capture.set(cv2.CAP_PROP_AUTOFOCUS, 1):
            read(round(FOCUSING_S * mode.fps))
        capture.set(cv2.CAP_PROP_AUTOFOCUS, 0)  # a fixed lens refuses, and needs no lock
        if mode.focus is not None and not capture.set(cv2.CAP_PROP_FOCUS, mode.focus):
            log.warning("%s will not take focus = %g", device, mode.focus)
        capture.set(cv2.CAP_PROP_AUTO_WB, 0)
        read(SETTLING_FRAMES)
        while True:
            yield read()


def _lock_exposure(capture: cv2.VideoCapture, mode: Mode, read: Callable[[int], Picture]) -> bool:
    """We meter for ourselves: many cameras do not tell what their own metering chose."""
    if not capture.set(cv2.CAP_PROP_AUTO_EXPOSURE, MANUAL):
        return False
    exposure_ms, longest_ms = mode.exposure_ms or 10.0, 1000 / mode.fps
    for _ in range(8):
        if not capture.set(cv2.CAP_PROP_EXPOSURE, round(exposure_ms * UNITS_A_MS)):
            return False
        middle, bright = np.percentile(read(SETTLING_FRAMES)[::8, ::8].max(2), (50, 99.5))
        more = 0.6 if bright >= 254 else min(HIGHLIGHTS / (bright + 1), MIDTONES / (middle + 1))
        better = float(np.clip(exposure_ms * more**1.5, 1 / UNITS_A_MS, longest_ms))
        if mode.exposure_ms or abs(better / exposure_ms - 1) < 0.12:
            break
        exposure_ms = better
    return True
