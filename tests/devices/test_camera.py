from itertools import count, repeat
from typing import ClassVar

import cv2
import numpy as np
import pytest

from tablectl.devices import capture
from tablectl.devices.camera import Camera
from tests.support.programs import eventually


def grey(level):
    return np.full((480, 640, 3), level, np.uint8)


@pytest.fixture
def usb(monkeypatch, tmp_path):
    """A V4L2 device that gives the frames in `Device.frames`, at 640×480 whatever it is asked."""

    class Device:
        frames, settings = iter([]), []
        size: ClassVar = {cv2.CAP_PROP_FRAME_WIDTH: 640, cv2.CAP_PROP_FRAME_HEIGHT: 480}
        path = tmp_path / "video0"

        def __init__(self, path, backend):
            assert backend == cv2.CAP_V4L2
            self.isOpened, self.release, self.get = lambda: True, lambda: None, self.size.get

        def set(self, key, value):
            self.settings.append(key)

        def read(self):
            frame = next(Device.frames, None)
            return frame is not None, frame

    Device.path.touch()
    monkeypatch.setattr(cv2, "VideoCapture", Device)
    return Device


def test_repeated_frames_are_dropped_and_unplugging_is_named(usb):
    usb.frames = iter([grey(50), grey(50), grey(51)])
    frames = capture.usb_frames(usb.path, 640, 480, 30)
    assert [next(frames)[1].max() for _ in range(2)] == [50, 51]
    assert usb.settings[0] == cv2.CAP_PROP_FOURCC
    with pytest.raises(OSError, match="stopped sending"):
        next(frames)


def test_a_frozen_picture_is_a_fault(usb, monkeypatch):
    monkeypatch.setattr(capture, "FROZEN_S", 0.05)
    usb.frames = repeat(grey(50))
    with pytest.raises(OSError, match="frozen"):
        list(capture.usb_frames(usb.path, 640, 480, 30))


def test_a_size_that_the_camera_will_not_give_is_a_fault(usb):
    with pytest.raises(OSError, match="offers 640×480, not the config's 1920×1080"):
        next(capture.usb_frames(usb.path, 1920, 1080, 30))


def test_the_camera_reports_each_fault_and_resumes_by_itself(usb, stack):
    usb.path.unlink()
    camera, light = Camera(lambda: capture.usb_frames(usb.path, 640, 480, 30)), [0]
    camera.start(print)
    stack.callback(camera.stop)
    assert eventually(lambda: "there is no camera at" in camera.health().detail)
    usb.frames = (grey(light[0] + n % 2) for n in count())
    usb.path.touch()
    assert eventually(lambda: "dark" in camera.health().detail)
    light[0] = 90
    assert eventually(lambda: camera.health().ok)
