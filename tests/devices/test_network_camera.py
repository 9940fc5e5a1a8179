import json
import ssl
import subprocess
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from pathlib import Path
from threading import Thread

import cv2
import numpy as np
import pytest

from tablectl.config.settings import SettingsError
from tablectl.config.table.cameras import CameraConfig
from tablectl.config.table.file import load_config
from tablectl.devices.cameras.camera import Camera
from tablectl.devices.cameras.read_back import ReadBack
from tablectl.devices.cameras.stream_url import StreamUrl
from tablectl.devices.errors import DeviceError
from tablectl.language.catalogue import say
from tablectl.service.cameras import frames_of
from tablectl.vision.pictures.frames import JpegFrame
from tests.support.faults import fails_with
from tests.support.programs import TABLECTL, eventually
from tests.support.streams import MjpegCamera, RtspCamera
from tests.support.video import record

H264 = (Path(__file__).parent / "samples/brightening.h264").read_bytes()
CLOTH = np.random.default_rng(1).integers(60, 160, (240, 320, 3), np.uint8)
CAMERAS = {"http": partial(MjpegCamera, [CLOTH]), "rtsp": partial(RtspCamera, H264)}


def frames_at(url, **keys):
    return closing(frames_of(CameraConfig(device=url, **keys)))


def test_an_mjpeg_stream_is_taken_undecoded():
    with (
        MjpegCamera([CLOTH], "crew:p@ss") as camera,
        frames_at(f"HTTP://crew:p%40ss@{camera.host}/video") as frames,
    ):
        taken = [frame for _, frame in islice(frames, 5)]
    assert all(isinstance(frame, JpegFrame) and frame.size == (320, 240) for frame in taken)


def test_an_rtsp_stream_is_decoded():
    with (
        RtspCamera(H264, "crew:sesame") as camera,
        frames_at(f"rtsp://crew:sesame@{camera.host}/live") as frames,
    ):
        levels = {int(frame.whole().mean()) for _, frame in islice(frames, 8)}
    assert len(levels) > 3


@pytest.mark.parametrize("scheme", CAMERAS)
def test_a_wrong_password_is_named_as_a_cause_and_never_shown(scheme, capfd):
    with (
        CAMERAS[scheme]("crew:right") as camera,
        frames_at(f"{scheme}://crew:sesame@{camera.host}/live?pwd=sesame") as frames,
        pytest.raises(DeviceError, match=f"{scheme}://{camera.host} .*password") as error,
    ):
        next(frames)
    assert "sesame" not in str(error.value) + "".join(capfd.readouterr())


@pytest.mark.parametrize("scheme", CAMERAS)
def test_a_dropped_stream_shows_as_a_fault_and_recovers(scheme, stack):
    stream = stack.enter_context(CAMERAS[scheme]())
    config = CameraConfig(device=f"{scheme}://{stream.host}/")
    previews = []
    camera = Camera(partial(frames_of, config), preview=previews.append, live=True)
    camera.start(lambda _: None)
    stack.callback(camera.stop)
    eventually(lambda: previews)
    stream.plugged = False
    eventually(lambda: stream.host in say(camera.health().detail))
    assert not camera.health().ok
    previews.clear()
    stream.plugged = True
    eventually(lambda: previews and stream.host not in say(camera.health().detail))


def test_a_file_on_a_web_server_is_played_once_and_whole(tmp_path):
    record(tmp_path / "film.avi", [CLOTH] * 12)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        with frames_at(f"http://127.0.0.1:{server.server_port}/film.avi") as frames:
            times = [at for at, _ in frames]
        server.shutdown()
    assert np.diff(times) == pytest.approx([1 / 30] * 11, abs=0.002)


def config_with(tmp_path, line):
    path = tmp_path / "config.toml"
    path.write_text(f"[camera]\n{line}\n")
    return str(path)


@pytest.mark.parametrize("key", ["device", "video"])
def test_the_config_takes_a_url_and_shows_only_its_host(tmp_path, key):
    path = config_with(tmp_path, f'{key} = "rtsp://crew:sesame@127.0.0.1:8554/user=a&pw=sesame"')
    assert "sesame" not in repr(load_config(path))
    shown = subprocess.run([*TABLECTL, "config", "--json", path], capture_output=True, check=True)
    assert json.loads(shown.stdout)["camera"]["device"] == "rtsp://127.0.0.1:8554"


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('device = "ftp://crew:sesame@127.0.0.1/"', "starts with http"),
        ('device = "rtsp:/crew:sesame@127.0.0.1/"', "such as rtsp://"),
        ('device = "rtsp://crew:ses/sesame@127.0.0.1/"', "write / as %2F"),
        ('device = "rtsp://crew:12#sesame@127.0.0.1/"', "# as %23"),
        ('device = "rtsp://crew:open sesame@127.0.0.1/"', "no spaces"),
        ('module = "rtsp://crew:sesame@127.0.0.1/"', "whole number"),
        ("device = -1", "from 0 to 255"),
        ("device = true", "a camera's number"),
    ],
)
def test_a_bad_source_is_explained_without_its_password(tmp_path, line, problem):
    with pytest.raises(SettingsError, match=problem) as error:
        load_config(config_with(tmp_path, line))
    assert "sesame" not in str(error.value)


@pytest.mark.parametrize("number", ["250", '"250"'])
def test_a_number_is_that_video_device(tmp_path, number):
    camera = load_config(config_with(tmp_path, f"device = {number}")).camera
    with pytest.raises(DeviceError, match="no camera at /dev/video250"):
        next(frames_of(camera))


def test_a_device_may_be_a_video_file(tmp_path):
    record(tmp_path / "film.avi", [CLOTH] * 3)
    camera = load_config(config_with(tmp_path, 'device = "film.avi"')).camera
    assert len(list(frames_of(camera))) == 3


def test_a_stream_is_judged_by_what_arrives(stack, monkeypatch):
    monkeypatch.setattr("tablectl.devices.cameras.arrivals.COUNTED_OVER_S", 0.6)
    stream = stack.enter_context(MjpegCamera([CLOTH]))
    read_back = ReadBack()
    config = CameraConfig(device=f"http://{stream.host}/video")
    camera = Camera(partial(frames_of, config, read_back.tell), live=True, read_back=read_back)
    camera.start(lambda _: None)
    stack.callback(camera.stop)

    def fails_saying(words):
        health = camera.health()
        return not health.ok and words in say(health.detail)

    eventually(lambda: camera.health().ok)
    stream.fps = 5
    eventually(lambda: fails_saying("new frames come each second"))
    stream.fps = 30
    stream.frozen = True
    eventually(lambda: fails_saying("one frozen picture"))
    stream.frozen = False
    eventually(lambda: camera.health().ok)


@pytest.mark.parametrize(
    ("path", "cause"),
    [("index.html", "is_a_page"), ("shot.jpg", "is_a_snapshot"), ("vidoe", "path_unknown")],
)
def test_an_address_that_is_no_stream_is_named_for_what_it_is(path, cause):
    with (
        MjpegCamera([CLOTH], "crew:sesame") as camera,
        frames_at(f"crew:sesame@{camera.host}/{path}") as frames,
        fails_with(f"health.stream_{cause}"),
    ):
        next(frames)


def test_https_is_verified_against_the_system_or_a_named_certificate(tmp_path, monkeypatch):
    certificate, key = tmp_path / "it's;a|cam.pem", tmp_path / "key.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=cam -addext subjectAltName=IP:127.0.0.1"
    files = "-keyout", key, "-out", certificate
    subprocess.run(["openssl", *request.split(), *files], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with MjpegCamera([CLOTH], tls=tls) as camera:
        url = f"https://{camera.host}/video"
        with frames_at(url) as frames, fails_with("health.stream_not_trusted"):
            next(frames)
        with frames_at(url, ca_file=str(certificate)) as frames:
            assert next(frames)[1].size == (320, 240)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        with frames_at(url) as frames:
            assert next(frames)[1].size == (320, 240)


def test_an_opencv_without_ffmpeg_is_blamed_and_not_the_address(monkeypatch):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda backend: False)
    with frames_at("http://127.0.0.1:1/") as frames, fails_with("health.no_ffmpeg"):
        next(frames)


def test_padded_jpegs_put_one_line_in_the_log(stack, programs, tmp_path):
    stream = stack.enter_context(MjpegCamera([CLOTH]))
    stream.padding = bytes(40)
    start = programs.serve("start", "--port", 0, "--data", tmp_path, "--camera", stream.host)
    eventually(lambda: "Corrupt JPEG data" in start.output())
    stream.play([CLOTH] * 20)
    stream.wait_for_the_end()
    assert start.output().count("Corrupt JPEG data") == 1


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("192.168.1.20:8080/video", "http://192.168.1.20:8080/video"),
        ("crew:sesame@cam.local:554/h264/ch1", "rtsp://crew:***@cam.local:554/h264/ch1"),
        ("http://cam/?action=stream&pwd=sesame", "http://cam/?action=stream&pwd=***"),
        ("rtsp://cam/user=a_password=sesame_channel=1.sdp", "rtsp://cam/user=***"),
        ("rtsps://cam:7441/k7sesame2Qx9Lm4?enableSrtp", "rtsps://cam:7441/***?enableSrtp"),
    ],
)
def test_an_address_is_shown_without_its_secrets_and_can_be_mended(typed, shown):
    url = StreamUrl(typed)
    assert url.without_secrets == shown
    assert url.filled_in(shown) == url.secret


def test_a_hidden_password_goes_to_no_other_host_and_into_no_path():
    url = StreamUrl("http://crew:sesame@cam/vidoe")
    assert url.filled_in("http://crew:***@cam:81/video") == "http://crew:sesame@cam:81/video"
    assert url.filled_in("http://crew:***@other/video") is None
    assert url.filled_in("http://cam/***") is None
