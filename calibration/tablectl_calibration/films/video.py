"""Streams of timed pictures, and the video files that hold them."""

import subprocess
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

import cv2
from numpy.typing import NDArray

Picture = NDArray[Any]  # It has rows, columns and BGR, in bytes.
Frame = tuple[float, Picture]  # The number is the seconds since the film began.
Frames = Iterable[Frame]


def through_jpeg(picture: Picture, quality: int) -> Picture:
    _, encoded = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])
    decoded = cv2.imdecode(encoded, cv2.IMREAD_COLOR)
    assert decoded is not None
    return decoded


def read_video(path: Path) -> Iterator[Frame]:
    capture = _open(path)
    rate = capture.get(cv2.CAP_PROP_FPS)
    for number in count():
        found, picture = capture.read()
        if not found:
            return
        yield number / rate, picture


def length_of(path: Path) -> float:
    """Gives it in seconds."""
    capture = _open(path)
    return capture.get(cv2.CAP_PROP_FRAME_COUNT) / capture.get(cv2.CAP_PROP_FPS)


def _open(path: Path) -> cv2.VideoCapture:
    capture = cv2.VideoCapture(str(path))
    if not capture.isOpened():
        raise OSError(f"{path} cannot be read as a video")
    return capture


def write_video(path: Path, frames: Frames) -> None:
    """Write evenly spaced frames: as Motion JPEG to an `.avi` file, and otherwise as H.264."""
    stream = iter(frames)
    first, second = islice(stream, 2)
    rate = 1 / (second[0] - first[0])
    height, width = first[1].shape[:2]
    pictures = (picture for _, picture in chain([first, second], stream))
    write = _write_motion_jpeg if path.suffix == ".avi" else _write_h264
    write(path, pictures, rate, (width, height))


def _write_motion_jpeg(
    path: Path, pictures: Iterable[Picture], rate: float, size: tuple[int, int]
) -> None:
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, size)
    if not writer.isOpened():
        raise OSError(f"{path} cannot be written")
    for picture in pictures:
        writer.write(picture)
    writer.release()


def _write_h264(
    path: Path, pictures: Iterable[Picture], rate: float, size: tuple[int, int]
) -> None:
    """OpenCV's wheels have no H.264 encoder, so this needs the program ffmpeg."""
    source = f"-f rawvideo -pix_fmt yuv420p -s {size[0]}x{size[1]} -r {rate:.4f} -i -"
    codec = "-c:v libx264 -preset ultrafast -deblock 0:0 -crf 21 -g 60 -threads 1"
    command = ["ffmpeg", "-v", "error", "-y", *source.split(), *codec.split(), str(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as encoder:
        assert encoder.stdin is not None
        for picture in pictures:
            encoder.stdin.write(cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())
    if encoder.returncode:
        raise OSError(f"ffmpeg could not write {path}")
