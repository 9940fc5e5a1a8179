"""A Raspberry Pi camera module, through picamera2."""

import math
from collections.abc import Generator
from typing import Any

import cv2

from tablectl.devices.capture import STALL_S, Frames, Mode, newest
from tablectl.vision.frames import Frame, PlainFrame
from tablectl.vision.nets import Picture

MANUAL_FOCUS, CONTINUOUS_FOCUS = 0, 2  # libcamera's AfMode
METERING_S = 1.5
SETTLING_FRAMES = 6
LOW_RESOLUTION = 4  # the Pi's image processor makes a copy this many times smaller, at no cost


def module_frames(number: int, mode: Mode) -> Frames:
    return newest(_frames(number, mode), f"camera module {number}")


def _frames(number: int, mode: Mode) -> Generator[Frame, None, None]:
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError) as error:  # the second is a clash with numpy 2
        raise OSError(f"picamera2 will not load ({error}); see the manual's camera page") from None
    if number >= len(Picamera2.global_camera_info()):  # asking for it anyway would leak a pipe
        raise OSError(f"there is no camera module {number}; see rpicam-hello --list-cameras")
    try:
        camera = Picamera2(number)
    except RuntimeError as error:
        raise OSError(f"camera module {number} will not open: {error}") from None
    try:
        _start(camera, mode)
        small_width, _ = camera.stream_configuration("lores")["size"]
        while True:
            (picture, small), _ = camera.capture_arrays(["main", "lores"], wait=STALL_S)
            yield PlainFrame(picture, _from_yuv(small, small_width))
    except TimeoutError:
        camera.cancel_all_and_flush()  # or closing would wait for the frame too
        raise OSError(f"camera module {number} stopped sending frames; check its ribbon") from None
    except RuntimeError as error:
        raise OSError(f"camera module {number} failed: {error}") from None
    finally:
        camera.close()


def _configure(camera: Any, mode: Mode, controls: dict[str, object]) -> None:
    from libcamera import ColorSpace  # picamera2 has already loaded it

    size = (mode.width, mode.height)
    even_and_small = tuple(2 * math.ceil(side / LOW_RESOLUTION / 2) for side in size)
    configuration = camera.create_video_configuration(
        main={"size": size, "format": "RGB888"},  # which is B, G, R in memory
        lores={"size": even_and_small, "format": "YUV420"},  # a Pi 4 offers no other format
        # OpenCV converts from this kind of YUV. The default for HD would give other colours.
        colour_space=ColorSpace.Smpte170m(),
        controls=controls,
    )
    camera.configure(configuration)


def _from_yuv(planes: Picture, width: int) -> Picture:
    """picamera2 leaves the padding at the end of each row, which is cut off after converting."""
    return cv2.cvtColor(planes, cv2.COLOR_YUV2BGR_I420)[:, :width]


def _start(camera: Any, mode: Mode) -> None:
    """Lets the camera meter and focus, and then holds what it chose."""
    controls: dict[str, object] = {"FrameRate": mode.fps}
    if mode.exposure_ms:
        controls["ExposureTime"] = round(mode.exposure_ms * 1000)
    if focuses := "AfMode" in camera.camera_controls:
        controls["AfMode"] = CONTINUOUS_FOCUS
    _configure(camera, mode, controls)
    camera.start()
    for _ in range(round(METERING_S * mode.fps)):
        chosen = camera.capture_metadata(wait=STALL_S)
    held = {
        name: chosen[name]
        for name in ("ExposureTime", "AnalogueGain", "ColourGains")
        if name in chosen
    }
    held |= {"AeEnable": False} | ({"AwbEnable": False} if "ColourGains" in chosen else {})
    if focuses:
        position = chosen["LensPosition"] if mode.focus is None else mode.focus
        held |= {"AfMode": MANUAL_FOCUS, "LensPosition": position}
    camera.set_controls(held)
    for _ in range(SETTLING_FRAMES):
        camera.capture_metadata(wait=STALL_S)
