"""A camera on the network: MJPEG over HTTP, or any video over RTSP."""

import os
import re
import ssl
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

import cv2

from tablectl import MOST_PIXELS
from tablectl.devices.cameras.arrivals import Arrivals
from tablectl.devices.cameras.bursts import evened_out
from tablectl.devices.cameras.capture import STALL_S, Frames, is_mjpeg, is_new_picture, paced
from tablectl.devices.cameras.read_back import Told
from tablectl.devices.cameras.stream_faults import certificate_fault, web_fault
from tablectl.devices.cameras.stream_url import StreamUrl
from tablectl.devices.cameras.video_file import Stamped, check_has_ffmpeg, decoded, undecoded
from tablectl.devices.errors import DeviceError
from tablectl.language.message import Message, verbatim
from tablectl.vision.pictures.frames import JpegFrame

OPENING_S = 8
TIMEOUTS = (
    cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
    OPENING_S * 1000,
    cv2.CAP_PROP_READ_TIMEOUT_MSEC,
    STALL_S * 1000,
)


# OpenCV takes FFmpeg's options only from the environment, which all threads share.
OPTIONS = "OPENCV_FFMPEG_CAPTURE_OPTIONS"
_options_lock = threading.Lock()


def stream_frames(url: StreamUrl, ca_file: Path | None, fps: int, told: Told) -> Frames:
    """Raises `DeviceError` when the stream drops, so that its camera connects again."""
    capture = _opened(url, ca_file)
    stamped = undecoded(capture) if is_mjpeg(capture) else decoded(capture)
    # A length is not enough to go by, since an RTSP server may give one for any stream.
    if url.may_be_a_file and capture.get(cv2.CAP_PROP_FRAME_COUNT) > 0:
        yield from _recording(capture, stamped)
    else:
        arrivals = Arrivals(verbatim(str(url)), fps, told)
        arrivals.tell([])
        yield from evened_out(_live(capture, stamped, arrivals, url, ca_file))


@contextmanager
def _verifying(ca_file: Path | None) -> Iterator[None]:
    """The wheels' FFmpeg has no authorities of its own, and some builds would verify nothing."""
    # The first of these is what OpenCV asks for when it is given no options.
    options = "rtsp_flags;prefer_tcp|tls_verify;1"
    if authorities := ca_file or ssl.get_default_verify_paths().cafile:
        options += "|ca_file;" + re.sub(r"[\\;|']", r"\\\g<0>", str(authorities))
    with _options_lock:
        earlier = os.environ.get(OPTIONS)
        os.environ[OPTIONS] = options
        try:
            yield
        finally:
            del os.environ[OPTIONS]
            if earlier:
                os.environ[OPTIONS] = earlier


def _opened(url: StreamUrl, ca_file: Path | None) -> cv2.VideoCapture:
    check_has_ffmpeg()
    if url.has_tls and (fault := certificate_fault(url, ca_file)):
        raise DeviceError(fault)
    with _verifying(ca_file) if url.has_tls else nullcontext():
        capture = cv2.VideoCapture(url.secret, cv2.CAP_FFMPEG, TIMEOUTS)
    if not capture.isOpened():
        unexplained = Message("health.stream_will_not_open", url=str(url))
        raise DeviceError(web_fault(url, ca_file) or unexplained)
    if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MOST_PIXELS:
        capture.release()
        limit = MOST_PIXELS // 10**6
        raise DeviceError(Message("health.video_too_large", path=str(url), megapixels=limit))
    return capture


def _live(
    capture: cv2.VideoCapture,
    stamped: Stamped,
    arrivals: Arrivals,
    url: StreamUrl,
    ca_file: Path | None,
) -> Frames:
    """It also ends if the size changes, as when a phone is turned, since the view is then new."""
    previous = None
    has_played = False
    try:
        for _, frame in stamped:
            if frame is None:
                continue
            # The first frame is held back, since it is all that a snapshot's address gives.
            if previous:
                if frame.size != previous.size:
                    break
                now = time.monotonic()
                # Video that is compressed over time repeats a still table exactly. JPEGs do not.
                is_new = not isinstance(frame, JpegFrame) or is_new_picture(frame, previous)
                arrivals.count(now, is_new=is_new)
                has_played = True
                yield now, frame
            previous = frame
    finally:
        capture.release()
    fault = None if has_played else web_fault(url, ca_file)
    raise DeviceError(fault or Message("health.stream_dropped", url=str(url)))


def _recording(capture: cv2.VideoCapture, stamped: Stamped) -> Frames:
    """A file on a web server arrives all at once, so it is played at its own speed, and once."""
    whole = ((at, frame) for at, frame in stamped if frame)
    began = time.monotonic()
    try:
        with closing(paced(whole)) as frames:
            for at, frame in frames:
                yield began + at, frame
    finally:
        capture.release()
