"""The cameras that are plugged in, each named as someone would type it."""

from functools import cache
from pathlib import Path

LASTING_NAMES = Path("/dev/v4l/by-id")


def attached_cameras() -> tuple[str, ...]:
    # A USB camera has a second device, with index 1, which gives only facts about each frame.
    on_usb = sorted(str(link) for link in LASTING_NAMES.glob("*-video-index0"))
    return (*(f"module {number}" for number in _modules()), *on_usb)


@cache
def _modules() -> tuple[int, ...]:
    """A module cannot be plugged in while the Pi is on, so they are looked for once."""
    try:
        from picamera2 import Picamera2
    except (ImportError, ValueError):  # A clash with numpy 2 raises the second.
        return ()
    # libcamera lists USB cameras too, and picamera2 tells them apart in this way.
    cameras = Picamera2.global_camera_info()
    return tuple(number for number, camera in enumerate(cameras) if "usb" not in camera["Id"])
