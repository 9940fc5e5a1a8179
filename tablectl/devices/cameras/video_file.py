"""The frames of a video file, each with its time."""

import logging
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import cv2

from tablectl import MOST_PIXELS
from tablectl.devices.cameras.capture import Frames, as_jpeg_frame, is_mjpeg
from tablectl.devices.errors import DeviceError
from tablectl.language.message import Message
from tablectl.vision.pictures.frames import Frame, PlainFrame

USUAL_FPS = 30
BARE_JPEGS = (".mjpeg", ".mjpg")  # FFmpeg makes up times for these, at 25 frames a second.
UNDECODED = -1  # As OpenCV's format, this asks for each frame's own bytes.
log = logging.getLogger(__name__)

# Each frame has the time that FFmpeg gives it, and is None if it is damaged.
Stamped = Generator[tuple[float, Frame | None], None, None]


def video_frames(
    path: Path, fps: float = USUAL_FPS, on_length: Callable[[int], object] = lambda _: None
) -> Frames:
    """`fps` is used only for a file that does not say when its frames were taken."""
    size = None
    damaged = 0
    with closing(_stamped_frames(path, on_length)) as stamped:
        for at, frame in _timed(stamped, path, fps):
            if frame is None or frame.size != (size or frame.size):
                damaged += 1
                continue
            size = frame.size
            yield at, frame
    if size is None:
        raise DeviceError(Message("health.video_without_frames", path=str(path)))
    if damaged:
        log.warning("%s: frames skipped as damaged or of another size: %d", path, damaged)


def _timed(stamped: Stamped, path: Path, fps: float) -> Iterator[tuple[float, Frame | None]]:
    """A raw stream, such as .h264, has no times. FFmpeg gives all of its frames the same one."""
    first_stamp = 0.0
    counting = False
    for number, (stamp, frame) in enumerate(stamped):
        if number == 0:
            first_stamp = stamp
        elif number == 1 and (stamp == first_stamp or path.suffix.lower() in BARE_JPEGS):
            counting = True
            log.warning("%s has no times in it, so it is read at %g frames a second", path, fps)
        at = number / fps if counting else stamp - first_stamp
        yield at, frame


def _stamped_frames(path: Path, on_length: Callable[[int], object]) -> Stamped:
    with _opened(path) as capture:
        on_length(max(0, int(capture.get(cv2.CAP_PROP_FRAME_COUNT))))
        if not is_mjpeg(capture) or capture.get(cv2.CAP_PROP_ORIENTATION_META):
            yield from decoded(capture)
            return
        height = capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        jpegs = undecoded(capture)
        stamp, first = next(jpegs, (0.0, None))
        if first and first.size[1] == height:
            yield stamp, first
            yield from jpegs
            return
    # An interlaced film holds two half-height JPEGs for each frame, which only FFmpeg can join.
    with _opened(path) as capture:
        yield from decoded(capture)


def decoded(capture: cv2.VideoCapture) -> Stamped:
    while capture.grab():
        whole, picture = capture.retrieve()
        frame = PlainFrame(picture) if whole else None
        yield capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, frame


def undecoded(capture: cv2.VideoCapture) -> Stamped:
    capture.set(cv2.CAP_PROP_FORMAT, UNDECODED)
    while capture.grab():
        _, data = capture.retrieve()
        yield capture.get(cv2.CAP_PROP_POS_MSEC) / 1000, as_jpeg_frame(data)


def check_has_ffmpeg() -> None:
    if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
        raise DeviceError(Message("health.no_ffmpeg", version=cv2.__version__))


@contextmanager
def _opened(path: Path) -> Iterator[cv2.VideoCapture]:
    check_has_ffmpeg()
    try:
        file = path.open("rb")
    except FileNotFoundError:
        raise DeviceError(Message("health.no_video", path=str(path))) from None
    except OSError as error:
        problem = Message("health.video_unreadable", path=str(path), error=str(error.strerror))
        raise DeviceError(problem) from None
    with file:
        # OpenCV crashes on a name that is not UTF-8, so it is given the open file instead.
        # Windows has neither such names nor a path for an open file.
        name = str(path) if sys.platform == "win32" else f"/dev/fd/{file.fileno()}"
        capture = cv2.VideoCapture(name, cv2.CAP_FFMPEG)
        try:
            if not capture.isOpened():
                raise DeviceError(Message("health.video_will_not_open", path=str(path)))
            width = capture.get(cv2.CAP_PROP_FRAME_WIDTH)
            if width * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MOST_PIXELS:
                limit = MOST_PIXELS // 10**6
                problem = Message("health.video_too_large", path=str(path), megapixels=limit)
                raise DeviceError(problem)
            yield capture
        finally:
            capture.release()
