"""A camera on the network: MJPEG over HTTP, or any video over RTSP."""

import time
from contextlib import closing

import cv2

from tablectl import MOST_PIXELS
from tablectl.devices.cameras.bursts import evened_out
from tablectl.devices.cameras.capture import STALL_S, Frames, is_mjpeg, paced
from tablectl.devices.cameras.stream_url import StreamUrl
from tablectl.devices.cameras.video_file import Stamped, decoded, undecoded
from tablectl.devices.errors import DeviceError
from tablectl.language.message import Message

OPENING_S = 8
TIMEOUTS = (
    cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
    OPENING_S * 1000,
    cv2.CAP_PROP_READ_TIMEOUT_MSEC,
    STALL_S * 1000,
)


def stream_frames(url: StreamUrl) -> Frames:
    """Raises `DeviceError` when the stream drops, so that its camera connects again."""
    capture = _opened(url)
    stamped = undecoded(capture) if is_mjpeg(capture) else decoded(capture)
    # A length is not enough to go by, since an RTSP server may give one for any stream.
    if url.may_be_a_file and capture.get(cv2.CAP_PROP_FRAME_COUNT) > 0:
        yield from _recording(capture, stamped)
    else:
        yield from evened_out(_live(capture, stamped, url))


def _opened(url: StreamUrl) -> cv2.VideoCapture:
    capture = cv2.VideoCapture(url.secret, cv2.CAP_FFMPEG, TIMEOUTS)
    if not capture.isOpened():
        raise DeviceError(Message("health.stream_will_not_open", url=str(url)))
    if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MOST_PIXELS:
        capture.release()
        limit = MOST_PIXELS // 10**6
        raise DeviceError(Message("health.video_too_large", path=str(url), megapixels=limit))
    return capture


def _live(capture: cv2.VideoCapture, stamped: Stamped, url: StreamUrl) -> Frames:
    """It also ends if the size changes, as when a phone is turned, since the view is then new.

    A compressed stream of a still table repeats itself exactly, so it is never taken for frozen.
    """
    size = None
    try:
        for _, frame in stamped:
            if frame is None:
                continue
            if size not in (None, frame.size):
                break
            size = frame.size
            yield time.monotonic(), frame
    finally:
        capture.release()
    raise DeviceError(Message("health.stream_dropped", url=str(url)))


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
