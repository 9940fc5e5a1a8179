"""The camera drivers, over a fake V4L2 device and a fake picamera2."""

import sys
import threading
import time
from contextlib import closing
from itertools import chain, count, islice
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tablectl.devices import camera as sensors
from tablectl.devices import capture
from tablectl.devices.camera import Camera, CameraPair
from tablectl.devices.capture import Mode
from tablectl.devices.pi_camera import module_frames
from tablectl.devices.usb_camera import usb_frames
from tablectl.sim.film import Film
from tablectl.sim.stage import FPS
from tablectl.vision.frames import PlainFrame
from tablectl.vision.profile import Profile
from tests.support.programs import eventually

MODE = Mode(640, 480, 30)


def grey(level):
    return np.full((480, 640, 3), level, np.uint8)


class Webcam:
    """Its picture follows its exposure. It is 640×480 whatever it is asked."""

    def __init__(self, path):
        self.path, self.light, self.refuses, self.frozen = path, 1.0, (), False
        self.settings, self._count = {}, count()
        self.isOpened, self.release = lambda: True, lambda: None
        path.touch()

    def set(self, key, value):
        if key not in self.refuses:
            self.settings[key] = value
        return key not in self.refuses

    def read(self):
        time.sleep(0.002)
        exposure = self.settings.get(cv2.CAP_PROP_EXPOSURE, 100)
        frame = grey(min(255, 11 * (self.light * exposure) ** 0.5))
        frame[0, 0] = 0 if self.frozen else next(self._count) % 200
        return self.path.exists(), frame


@pytest.fixture
def usb(monkeypatch, tmp_path):
    webcam = Webcam(tmp_path / "video0")
    monkeypatch.setattr(cv2, "VideoCapture", lambda path, api: api == cv2.CAP_V4L2 and webcam)
    return webcam


def first(frames):
    with closing(frames):
        return next(frames)[1].whole()


@pytest.mark.parametrize("light", [0.5, 3, 40])
def test_exposure_is_metered_and_then_everything_is_locked(usb, light):
    usb.light = light
    assert 95 < np.median(first(usb_frames(usb.path, MODE))) < 135
    assert next(iter(usb.settings)) == cv2.CAP_PROP_FOURCC
    locks = cv2.CAP_PROP_AUTO_EXPOSURE, cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_AUTO_WB
    assert [usb.settings[key] for key in locks] == [1, 0, 0]


def test_exposure_never_slows_the_frames_and_the_configs_settings_are_kept(usb):
    usb.light = 0.05
    first(usb_frames(usb.path, MODE))
    assert usb.settings[cv2.CAP_PROP_EXPOSURE] == 333
    first(usb_frames(usb.path, MODE._replace(exposure_ms=8.3, focus=35)))
    assert [usb.settings[key] for key in (cv2.CAP_PROP_EXPOSURE, cv2.CAP_PROP_FOCUS)] == [83, 35]


def test_a_camera_that_will_not_lock_is_used_with_a_warning(usb, caplog):
    usb.refuses = (cv2.CAP_PROP_AUTO_EXPOSURE,)
    assert first(usb_frames(usb.path, MODE)).shape == (480, 640, 3)
    assert "will not lock its exposure" in caplog.text


def test_a_frozen_picture_is_a_fault_and_is_not_passed_on(usb, monkeypatch):
    monkeypatch.setattr(capture, "FROZEN_S", 0.05)
    usb.frozen = True
    with pytest.raises(OSError, match="frozen"):
        list(islice(usb_frames(usb.path, MODE), 2))


def test_a_size_that_the_camera_will_not_give_is_a_fault(usb):
    with pytest.raises(OSError, match="offers 640×480, not the config's 1920×1080"):
        next(usb_frames(usb.path, Mode(1920, 1080, 30)))


def test_a_slow_reader_gets_the_newest_frame():
    go, sent, done = threading.Event(), threading.Event(), threading.Event()

    def pictures():
        yield grey(1)
        go.wait()
        yield from map(grey, range(2, 10))
        sent.set()
        done.wait()

    with closing(capture.newest(pictures(), "test")) as frames:
        assert next(frames)[1].whole().max() == 1
        go.set()
        sent.wait()
        assert next(frames)[1].whole().max() == 9
        done.set()


def test_the_camera_reports_each_fault_and_resumes_by_itself(usb, stack, monkeypatch):
    monkeypatch.setattr(sensors, "REOPEN_S", 0.3)
    usb.path.unlink()
    usb.light = 0
    camera = Camera(lambda: usb_frames(usb.path, MODE), live=True)
    camera.start(print)
    stack.callback(camera.stop)
    eventually(lambda: "there is no camera at" in camera.health().detail)
    usb.path.touch()
    eventually(lambda: "dark" in camera.health().detail)
    usb.light = 30  # far too bright for the exposure that it chose in the dark
    eventually(lambda: camera.health().ok)
    assert usb.settings[cv2.CAP_PROP_EXPOSURE] < 50
    usb.path.unlink()
    assert eventually(lambda: not camera.health().ok)


def test_a_profile_for_another_size_is_a_fault(usb, stack):
    camera = Camera(lambda: usb_frames(usb.path, MODE), lambda: Profile(grey(99)[:360]))
    camera.start(print)
    stack.callback(camera.stop)
    assert eventually(lambda: "640×360; calibrate again" in camera.health().detail)


def filmed(*acts):
    return ((n / FPS, PlainFrame(frame)) for n, frame in enumerate(chain(*acts)))


def test_unplugging_in_mid_throw_asks_the_crew(stack):
    film, readings = Film(1), []
    camera = Camera(lambda: filmed(film.wait(0.3), islice(film.throw([1, 2]), 25)))
    camera.start(readings.append)
    stack.callback(camera.stop)
    (reading,) = eventually(lambda: readings)
    assert reading.doubt == "the camera stopped during the throw"
    assert cv2.imdecode(np.frombuffer(reading.picture, np.uint8), 1).shape == (360, 640, 3)


def test_one_of_a_pair_goes_on_alone(stack, tmp_path):
    film, readings = Film(1), []
    working = Camera(lambda: filmed(film.wait(0.3), film.throw([1, 2]), film.wait(60)))
    pair = CameraPair(Camera(lambda: usb_frames(tmp_path / "gone", MODE)), working)
    pair.start(readings.append)
    stack.callback(pair.stop)
    assert [(r.source, r.faces, r.doubt) for r in eventually(lambda: readings)] == [
        ("camera", (1, 2), None)
    ]
    assert not pair.health().ok
    assert "first: there is no camera" in pair.health().detail


class Module:
    """picamera2's interface, as far as we use it."""

    def __init__(self):
        self.camera_controls, self.calls, self.stalled = {"AfMode": ()}, [], threading.Event()
        self.global_camera_info, self._levels = lambda: [{}], count()
        for name in "configure", "start", "set_controls", "cancel_all_and_flush", "close":
            setattr(self, name, lambda *given, name=name: self.calls.append((name, *given)))

    def __call__(self, number):
        return self

    def create_video_configuration(self, main, controls):
        return main | controls

    def capture_metadata(self, wait):
        return {"ExposureTime": 9000, "AnalogueGain": 2, "ColourGains": (1, 2), "LensPosition": 1.1}

    def capture_array(self, name, wait):
        if self.stalled.wait(0.005):
            raise TimeoutError
        return grey(next(self._levels) % 200)


def test_a_pi_module_is_locked_and_a_stall_closes_it(monkeypatch):
    module = Module()
    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=module))
    with pytest.raises(OSError, match="there is no camera module 1"):
        next(module_frames(1, MODE))
    frames = module_frames(0, MODE)
    next(frames)
    module.stalled.set()
    with pytest.raises(OSError, match="stopped sending"):
        list(frames)
    (_, asked), _, (_, held), *ending = module.calls
    assert asked == {"size": (640, 480), "format": "RGB888", "FrameRate": 30, "AfMode": 2}
    locks = {"AeEnable": False, "AwbEnable": False, "AfMode": 0}
    assert held == module.capture_metadata(0) | locks
    assert ending == [("cancel_all_and_flush",), ("close",)]


def test_without_picamera2_the_fault_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(OSError, match="picamera2 will not load"):
        next(module_frames(0, MODE))
