"""The camera drivers, over a fake V4L2 device and a fake picamera2."""

import os
import sys
import threading
import time
from contextlib import closing
from itertools import chain, count, islice
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tablectl.config.table.cameras import CameraConfig
from tablectl.config.table.file import load_config
from tablectl.devices.cameras import attached, capture
from tablectl.devices.cameras import camera as sensors
from tablectl.devices.cameras.arrivals import Arrivals
from tablectl.devices.cameras.camera import Camera
from tablectl.devices.cameras.capture import Mode
from tablectl.devices.cameras.pi_module import module_frames
from tablectl.devices.cameras.read_back import ReadBack
from tablectl.devices.cameras.sensors import CameraPair, SingleCamera
from tablectl.devices.cameras.usb import usb_frames
from tablectl.doctor.checks import _check_cameras
from tablectl.language.catalogue import say
from tablectl.language.message import Message, verbatim
from tablectl.service.cameras import cameras_of, frames_of
from tablectl.sim.film import SimulatedPlay
from tablectl.sim.stage import FPS
from tablectl.vision.pictures.frames import JpegFrame, PlainFrame
from tablectl.vision.reading.annotate import jpeg
from tablectl.vision.view.profile import Profile
from tests.support.faults import fails_with
from tests.support.programs import eventually
from tests.support.webcam import YUYV, V4l2Capture, undecodable, without_huffman_tables

MODE = Mode(640, 480, 30)


def grey(level):
    return np.full((480, 640, 3), level, np.uint8)


class Webcam(V4l2Capture):
    """Its picture follows its exposure."""

    size = (640, 480)

    def __init__(self, path):
        super().__init__()
        self.path, self.light, self.frozen = path, 1.0, False
        self.spoil = lambda number, data: data
        self._count = count()
        path.touch()

    def sent(self):
        time.sleep(0.002)
        number, exposure = next(self._count), self.settings.get(cv2.CAP_PROP_EXPOSURE, 100)
        picture = grey(min(255, 11 * (self.light * exposure) ** 0.5))
        picture[:16, :16] = 0 if self.frozen else number % 20 * 10
        return self.spoil(number, jpeg(picture)) if self.path.exists() else None


@pytest.fixture
def usb(monkeypatch, tmp_path):
    webcam = Webcam(tmp_path / "video0")
    monkeypatch.setattr(
        cv2, "VideoCapture", lambda path, api: api == cv2.CAP_V4L2 and webcam.reopen()
    )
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


def numbered_in_a_comment(number, data):
    return data[:2] + b"\xff\xfe\x00\x06" + number.to_bytes(4) + data[2:]


@pytest.mark.parametrize("formats", [V4l2Capture.formats, (YUYV,)], ids=["MJPEG", "YUYV"])
def test_a_frozen_picture_is_a_fault_and_is_not_passed_on(usb, monkeypatch, formats):
    monkeypatch.setattr(capture, "FROZEN_S", 0.05)
    usb.frozen, usb.formats, usb.spoil = True, formats, numbered_in_a_comment
    with fails_with("health.frozen"):
        list(islice(usb_frames(usb.path, MODE), 2))


def test_mjpeg_is_taken_undecoded_even_with_no_huffman_tables(usb):
    sent = []

    def note(_, data):
        sent.append(without_huffman_tables(data) + bytes(9))  # a driver may pad its buffer
        return sent[-1]

    usb.spoil = note
    with closing(usb_frames(usb.path, MODE)) as frames:
        _, frame = next(frames)
    assert frame.jpeg() in sent
    assert np.median(frame.reduced(4)) == np.median(frame.whole()) == 110


def test_a_camera_with_no_mjpeg_is_decoded_by_opencv(usb):
    usb.formats = (YUYV,)
    picture = first(usb_frames(usb.path, MODE))
    assert (picture.shape, np.median(picture)) == ((480, 640, 3), 110)


DAMAGE = {
    "empty": lambda data: b"",
    "cut": lambda data: data[:900],
    "cut and padded": lambda data: data[:900] + bytes(90_000),
    "no start": lambda data: data[300:],
    "another size": lambda data: jpeg(grey(9)[:100]),
}


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_frame_is_skipped_and_only_a_run_of_them_is_a_fault(usb, how):
    usb.spoil = lambda number, data: DAMAGE[how](data) if number % 2 else data
    with closing(usb_frames(usb.path, MODE)) as frames:
        assert {np.median(frame.whole()) for _, frame in islice(frames, 10)} == {110}
        usb.spoil = lambda _, data: DAMAGE[how](data)
        with fails_with("health.only_damaged_frames"):
            list(frames)


def test_frames_that_fail_only_on_decoding_show_in_the_cameras_health(usb, stack):
    usb.spoil = lambda number, data: undecodable(data) if number % 3 else data
    camera = Camera(lambda: usb_frames(usb.path, MODE), live=True)
    camera.start(print)
    stack.callback(camera.stop)
    eventually(lambda: camera.health().detail == Message("health.many_damaged_frames"))
    usb.spoil = lambda _, data: data
    assert eventually(lambda: camera.health().ok)


def test_a_size_that_the_camera_will_not_give_is_a_fault(usb):
    with fails_with("health.camera_size_refused", width=640, height=480, asked_width=1920):
        next(usb_frames(usb.path, Mode(1920, 1080, 30)))


@pytest.mark.parametrize(
    ("formats", "fastest", "ok", "said"),
    [
        (V4l2Capture.formats, 29.97, True, ""),
        (V4l2Capture.formats, 25, True, "; it gives 25 frames a second, not 30"),
        ((YUYV,), 5, False, "; it gives YUYV, not MJPEG; it gives 5 frames a second, not 30"),
    ],
)
def test_another_format_or_rate_shows_in_the_cameras_health(usb, stack, formats, fastest, ok, said):
    usb.formats, usb.fastest = formats, fastest
    config = CameraConfig(device=str(usb.path), width=640, height=480, focus=0)
    camera = cameras_of(config, None, None, print, filming=False)
    camera.start(print)
    stack.callback(camera.stop)
    eventually(lambda: say(camera.health().detail) == f"watching at 640×480{said}")
    assert camera.health().ok == ok


def test_the_doctor_names_another_format_and_fails_a_slow_rate(usb, tmp_path):
    usb.formats, usb.fastest = (YUYV,), 5
    section = f'[camera]\ndevice = "{usb.path}"\nwidth = 640\nheight = 480\nfocus = 0'
    (tmp_path / "c.toml").write_text(section)
    *_, other_format, slow = _check_cameras(load_config(str(tmp_path / "c.toml")), None)
    assert (other_format.result, other_format.detail) == ("note", "it gives YUYV, not MJPEG")
    assert (slow.result, slow.detail[:26]) == ("FAIL", "it gives 5 frames a second")


def test_a_slow_reader_gets_the_newest_frame():
    go, sent, done = threading.Event(), threading.Event(), threading.Event()

    def pictures():
        yield PlainFrame(grey(1))
        go.wait()
        yield from (PlainFrame(grey(level)) for level in range(2, 10))
        sent.set()
        done.wait()

    with closing(capture.newest(pictures(), Arrivals(verbatim("test"), 30, print))) as frames:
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
    eventually(lambda: camera.health().detail.code == "health.no_camera")
    usb.path.touch()
    eventually(lambda: camera.health().detail == Message("health.view_dark"))
    usb.light = 30  # far too bright for the exposure that it chose in the dark
    eventually(lambda: camera.health().ok)
    assert usb.settings[cv2.CAP_PROP_EXPOSURE] < 50
    usb.path.unlink()
    assert eventually(lambda: not camera.health().ok)


def test_a_profile_for_another_size_is_a_fault(usb, stack):
    camera = Camera(lambda: usb_frames(usb.path, MODE), lambda: Profile(grey(99)[:360]))
    camera.start(print)
    stack.callback(camera.stop)
    sizes = Message("health.wrong_size", width=640, height=480, empty_width=640, empty_height=360)
    fault = Message("health.calibrate_again", problem=sizes)
    assert eventually(lambda: camera.health().detail == fault)


def filmed(*acts):
    return ((n / FPS, PlainFrame(frame)) for n, frame in enumerate(chain(*acts)))


def test_a_camera_that_is_unplugged_loads_its_networks_once(stack, monkeypatch):
    loads = []
    tries = []
    load = cv2.dnn.readNetFromONNX
    monkeypatch.setattr(cv2.dnn, "readNetFromONNX", lambda data: loads.append(1) or load(data))
    monkeypatch.setattr("tablectl.devices.device.RETRY_S", 0.01)

    def unplugged():
        tries.append(len(loads))
        raise OSError("No such device")

    camera = Camera(unplugged)
    camera.start(lambda _: None)
    stack.callback(camera.stop)
    eventually(lambda: len(tries) > 3)
    assert set(tries) == {2}


def test_unplugging_in_mid_throw_asks_the_crew(stack):
    film, readings = SimulatedPlay(1), []
    camera = SingleCamera(Camera(lambda: filmed(film.wait(0.3), islice(film.throw([1, 2]), 25))))
    camera.start(readings.append)
    stack.callback(camera.stop)
    (reading,) = eventually(lambda: readings)
    assert reading.doubt == Message("doubts.camera_stopped")
    assert cv2.imdecode(np.frombuffer(reading.picture, np.uint8), 1).shape == (360, 640, 3)


def test_a_throw_is_read_through_frames_that_cannot_be_decoded(stack):
    film, readings = SimulatedPlay(1), []

    def frames():
        for number, (at, frame) in enumerate(
            filmed(film.wait(0.5), film.throw([1, 2]), film.wait(1.5))
        ):
            yield at, JpegFrame(undecodable(frame.jpeg()) if number % 11 == 5 else frame.jpeg())

    camera = SingleCamera(Camera(frames))
    camera.start(readings.append)
    stack.callback(camera.stop)
    eventually(lambda: camera.health().detail == Message("health.video_ended"))
    assert [(reading.faces, reading.doubt) for reading in readings] == [((1, 2), None)]


def test_the_preview_is_made_without_decoding_in_full(stack, monkeypatch):
    decoded, previews, decode = [], [], cv2.imdecode

    def noted(data, flags):
        decoded.append(decode(data, flags))
        return decoded[-1]

    def frames():
        yield 0.0, JpegFrame(jpeg(np.full((1080, 1920, 3), 99, np.uint8)))

    monkeypatch.setattr(cv2, "imdecode", noted)
    # A profile of another size keeps the frame from the detector, so only the preview decodes it.
    camera = Camera(frames, lambda: Profile(grey(99)), previews.append)
    camera.start(print)
    stack.callback(camera.stop)
    assert JpegFrame(eventually(lambda: previews)[0]).size == (800, 450)
    assert {picture.shape for picture in decoded} == {(540, 960, 3)}


def test_one_of_a_pair_goes_on_alone(stack, tmp_path):
    film, readings = SimulatedPlay(1), []
    working = Camera(lambda: filmed(film.wait(0.3), film.throw([1, 2]), film.wait(60)))
    pair = CameraPair(Camera(lambda: usb_frames(tmp_path / "gone", MODE)), working)
    pair.start(readings.append)
    stack.callback(pair.stop)
    assert [(r.source, r.faces, r.doubt) for r in eventually(lambda: readings)] == [
        ("camera", (1, 2), None)
    ]
    assert not pair.health().ok
    assert dict(pair.health().detail.values)["first"].code == "health.no_camera"


METERED = {"ExposureTime": 9000, "AnalogueGain": 2, "ColourGains": (1, 2), "LensPosition": 1.1}


class Module:
    """picamera2's interface, as far as we use it. The picture is blue above and red below.

    As in its request.py, a YUV420 array is 1.5 times as high as the picture, and as wide as the
    stride. The stride is a multiple of 64, and half that for the U and V planes.
    """

    def __init__(self):
        self.busy = False
        self.camera_controls, self.calls, self.stalled = {"AfMode": ()}, [], threading.Event()
        self._levels = count()
        self.fastest, self.adjusts = 30, {}
        for name in "start", "set_controls", "cancel_all_and_flush", "close":
            setattr(self, name, lambda *given, name=name: self.calls.append((name, *given)))

    def create_video_configuration(self, main, lores, colour_space, controls):
        return {"main": main, "lores": lores, "colour_space": colour_space, "controls": controls}

    def configure(self, configuration):
        if any(side % 2 for side in configuration["lores"]["size"]):
            raise RuntimeError("width and height should be even")
        configuration["main"] |= self.adjusts  # as libcamera may, with no error
        self.configuration = configuration

    def stream_configuration(self, name):
        return self.configuration[name]

    def capture_metadata(self, wait):
        return METERED | {"FrameDuration": round(1e6 / self.fastest)}

    def capture_arrays(self, names, wait):
        if self.stalled.wait(0.005):
            raise TimeoutError
        width, height = self.configuration["main"]["size"]
        main = np.full((height, width, 3), (200, 90, 40), np.uint8)
        main[height // 2 :] = (40, 60, 200)
        small = cv2.resize(main, self.configuration["lores"]["size"])
        padding = -small.shape[1] % 64
        padded = cv2.copyMakeBorder(small, 0, 0, 0, padding, cv2.BORDER_CONSTANT)
        main[0, 0] = next(self._levels) % 200
        arrays = {"main": main, "lores": cv2.cvtColor(padded, cv2.COLOR_BGR2YUV_I420)}
        return [arrays[name] for name in names], self.capture_metadata(wait)


@pytest.fixture
def module(monkeypatch):
    module, spaces = Module(), SimpleNamespace(Smpte170m=lambda: "BT.601")
    kept = []

    class Picamera2:
        """As in the real one, its manager keeps hold of it even if the camera will not open."""

        def __init__(self, number):
            if module.busy:
                self.notifyme_r, self.notifyme_w = os.pipe()
                self.notifymeread = os.fdopen(self.notifyme_r, "rb")
                kept.append(self)
                cause = RuntimeError("Failed to acquire camera: Device or resource busy")
                raise RuntimeError("Camera __init__ sequence did not complete.") from cause

        def __getattr__(self, name):
            return getattr(module, name)

        @staticmethod
        def global_camera_info():
            return [{"Id": "/base/soc/i2c0mux/i2c@1/imx708@1a"}]

    monkeypatch.setitem(sys.modules, "picamera2", SimpleNamespace(Picamera2=Picamera2))
    monkeypatch.setitem(sys.modules, "libcamera", SimpleNamespace(ColorSpace=spaces))
    return module


def test_a_pi_module_is_locked_and_a_stall_closes_it(module):
    with fails_with("health.no_module", number=1):
        next(module_frames(1, MODE))
    frames = module_frames(0, MODE)
    next(frames)
    module.stalled.set()
    with fails_with("health.module_stopped"):
        list(frames)
    assert module.configuration == {
        "main": {"size": (640, 480), "format": "RGB888"},
        "lores": {"size": (160, 120), "format": "YUV420"},
        "colour_space": "BT.601",
        "controls": {"FrameRate": 30, "AfMode": 2},
    }
    _, (_, held), *ending = module.calls
    locks = {"AeEnable": False, "AwbEnable": False, "AfMode": 0}
    assert held == METERED | locks
    assert ending == [("cancel_all_and_flush",), ("close",)]


@pytest.mark.parametrize("size", [(1920, 1080), (1332, 990)])
def test_a_pi_modules_small_stream_matches_its_picture_up_to_the_edge(module, size):
    with closing(module_frames(0, Mode(*size, 30))) as frames:
        _, frame = next(frames)
    small, expected = frame.reduced(4), PlainFrame(frame.whole()).reduced(4)
    assert (frame.size, small.shape) == (size, expected.shape)
    for rows in slice(1, 100), slice(150, None):
        assert cv2.norm(small[rows], expected[rows], cv2.NORM_INF) <= 2


def test_a_pi_module_is_read_back_too(module):
    module.fastest, read_back = 14.35, ReadBack()
    first(module_frames(0, MODE, read_back.tell))
    (difference,) = read_back.differences
    assert say(difference.detail) == "it gives 14 frames a second, not 30"
    assert difference.spoils_reading
    module.adjusts = {"size": (608, 480)}
    with fails_with("health.camera_size_refused", width=608, asked_width=640):
        next(module_frames(0, MODE))
    module.adjusts = {"format": "XBGR8888"}
    with fails_with("health.module_format_refused", format="XBGR8888"):
        next(module_frames(0, MODE))


def test_a_busy_module_says_so_and_leaks_nothing(module):
    module.busy = True
    before = len(list(Path("/proc/self/fd").iterdir()))
    for _ in range(20):
        with pytest.raises(OSError, match="resource busy"):
            next(module_frames(0, MODE))
    assert len(list(Path("/proc/self/fd").iterdir())) < before + 20


def test_the_cameras_that_are_there_are_offered(module, monkeypatch, tmp_path):
    for index in 0, 1:
        (tmp_path / f"usb-Webcam-video-index{index}").touch()
    monkeypatch.setattr(attached, "LASTING_NAMES", tmp_path)
    monkeypatch.setattr(attached, "_modules", attached._modules.__wrapped__)
    assert attached.attached_cameras() == ("module 0", f"{tmp_path}/usb-Webcam-video-index0")


def test_on_windows_the_format_outlasts_the_size(usb, monkeypatch):
    setting = usb.set

    def set_as_directshow_does(key, value):
        if key in (cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FPS):
            usb.reopen()
        return setting(key, value)

    monkeypatch.setattr(usb, "set", set_as_directshow_does)
    monkeypatch.setattr("tablectl.devices.cameras.usb.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(cv2, "VideoCapture", lambda number: usb.reopen())
    first(frames_of(CameraConfig(device=1)))
    assert capture.is_mjpeg(usb)


def test_without_picamera2_the_fault_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with fails_with("health.no_picamera2"):
        next(module_frames(0, MODE))


def test_a_config_that_names_no_size_takes_what_the_webcam_has(usb):
    camera = CameraConfig(device=str(usb.path), focus=0)
    assert first(frames_of(camera)).shape == (480, 640, 3)
    with fails_with("health.camera_size_refused", width=640, asked_width=1920):
        next(frames_of(CameraConfig(device=str(usb.path), width=1920)))


def test_away_from_linux_a_camera_is_opened_by_its_number(usb, monkeypatch):
    monkeypatch.setattr("tablectl.devices.cameras.usb.sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(cv2, "VideoCapture", lambda number: number == 1 and usb.reopen())
    assert first(frames_of(CameraConfig(device=1))).shape == (480, 640, 3)
    assert cv2.CAP_PROP_EXPOSURE not in usb.settings
