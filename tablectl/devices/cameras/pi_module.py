"""A Raspberry Pi camera module, through picamera2."""

import math
import os
from collections.abc import Generator
from typing import Any

import cv2

from tablectl.devices.cameras.arrivals import Arrivals
from tablectl.devices.cameras.capture import STALL_S, Frames, Mode, check_size, newest
from tablectl.devices.cameras.read_back import Mismatch, Told, difference_in_rate
from tablectl.devices.errors import DeviceError
from tablectl.language.catalogue import say
from tablectl.language.message import Message
from tablectl.vision.pictures.frames import Frame, PlainFrame
from tablectl.vision.pictures.picture import Picture

# These are values of libcamera's AfMode.
MANUAL_FOCUS = 0
CONTINUOUS_FOCUS = 2
FORMAT = "RGB888"  # In memory, this is B, G, R.
METERING_S = 1.5
SETTLING_FRAMES = 6
LOW_RESOLUTION = 4  # The Pi's image processor makes a copy this many times smaller, at no cost.


def module_frames(number: int, mode: Mode, told: Told = lambda _: None) -> Frames:
    arrivals = Arrivals(Message("health.module", number=number), mode.fps, told)
    return newest(_frames(number, mode, arrivals.tell), arrivals)


def _frames(number: int, mode: Mode, told: Told) -> Generator[Frame, None, None]:
    camera = _open(number)
    try:
        _start(camera, mode)
        told(_read_back(camera, number, mode))
        small_width, _ = camera.stream_configuration("lores")["size"]
        while True:
            (picture, small), _ = camera.capture_arrays(["main", "lores"], wait=STALL_S)
            yield PlainFrame(picture, _from_yuv(small, small_width))
    except TimeoutError:
        camera.cancel_all_and_flush()  # Otherwise closing would wait for the frame too.
        raise DeviceError(Message("health.module_stopped", number=number)) from None
    except RuntimeError as error:
        problem = Message("health.module_failed", number=number, error=str(error))
        raise DeviceError(problem) from None
    finally:
        camera.close()


def _open(number: int) -> Any:
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError) as error:  # A clash with numpy 2 raises the second.
        raise DeviceError(Message("health.no_picamera2", error=str(error))) from None
    # Asking for a module that is not there would leak a pipe.
    if number >= len(Picamera2.global_camera_info()):
        raise DeviceError(Message("health.no_module", number=number))
    # It is made in two steps, so that one which fails to open can still be tidied away.
    camera = Picamera2.__new__(Picamera2)
    try:
        Picamera2.__init__(camera, number)
    except RuntimeError as error:
        _close_pipe_of(camera)
        reason = str(error.__cause__ or error.__context__ or error)
        problem = Message("health.module_will_not_open", number=number, error=reason)
        raise DeviceError(problem) from None
    return camera


def _close_pipe_of(camera: Any) -> None:
    """picamera2 makes a pipe before it opens the camera, and closes it only if that worked."""
    if hasattr(camera, "notifyme_w"):
        camera.notifymeread.close()
        os.close(camera.notifyme_w)


def _configure(camera: Any, mode: Mode, controls: dict[str, object]) -> None:
    from libcamera import ColorSpace  # It was loaded along with picamera2.

    size = (mode.width, mode.height)
    even_and_small = tuple(2 * math.ceil(side / LOW_RESOLUTION / 2) for side in size)
    configuration = camera.create_video_configuration(
        main={"size": size, "format": FORMAT},
        lores={"size": even_and_small, "format": "YUV420"},  # A Pi 4 offers no other format.
        # OpenCV converts from this kind of YUV. The default for HD would give other colours.
        colour_space=ColorSpace.Smpte170m(),
        controls=controls,
    )
    camera.configure(configuration)


def _read_back(camera: Any, number: int, mode: Mode) -> list[Mismatch]:
    """libcamera adjusts what it cannot give, and a sensor's large modes are slow."""
    stream = camera.stream_configuration("main")
    check_size(say(Message("health.module", number=number)), stream["size"], mode)
    if stream["format"] != FORMAT:
        given = stream["format"]
        raise DeviceError(Message("health.module_format_refused", number=number, format=given))
    frame_us = camera.capture_metadata(wait=STALL_S).get("FrameDuration")
    return difference_in_rate(1e6 / frame_us, mode.fps) if frame_us else []


def _from_yuv(planes: Picture, width: int) -> Picture:
    """picamera2 leaves the padding at the end of each row, which is cut off after converting."""
    return cv2.cvtColor(planes, cv2.COLOR_YUV2BGR_I420)[:, :width]


def _start(camera: Any, mode: Mode) -> None:
    """Lets the camera meter and focus, and then holds what it chose."""
    controls: dict[str, object] = {"FrameRate": mode.fps}
    if mode.exposure_ms:
        controls["ExposureTime"] = round(mode.exposure_ms * 1000)
    focuses = "AfMode" in camera.camera_controls
    if focuses:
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
    held["AeEnable"] = False
    if "ColourGains" in chosen:
        held["AwbEnable"] = False
    if focuses:
        position = chosen["LensPosition"] if mode.focus is None else mode.focus
        held |= {"AfMode": MANUAL_FOCUS, "LensPosition": position}
    camera.set_controls(held)
    for _ in range(SETTLING_FRAMES):
        camera.capture_metadata(wait=STALL_S)
