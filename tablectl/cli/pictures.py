"""Picture files, for the commands that take or make them. Errors are OSError, and name the file."""

from pathlib import Path

import cv2
import numpy as np

from tablectl import MOST_PIXELS
from tablectl.language.catalogue import say
from tablectl.vision.pictures.frames import size_of
from tablectl.vision.pictures.picture import Picture
from tablectl.vision.view.profile import Profile

MOST_BYTES = 100_000_000


def load_picture(path: Path) -> Picture:
    try:
        data = np.fromfile(path, np.uint8, MOST_BYTES + 1)
    except OSError as error:
        raise OSError(f"{path} cannot be read: {error.strerror}") from None
    if data.size > MOST_BYTES:
        raise OSError(f"{path} is over the limit of {MOST_BYTES // 10**6} MB for a picture")
    try:
        picture = cv2.imdecode(data, cv2.IMREAD_COLOR)
    except cv2.error as error:
        if "CV_IO_MAX_IMAGE_PIXELS" in str(error):
            limit = f"{MOST_PIXELS // 10**6} megapixels"
            raise OSError(f"{path} is over the limit of {limit}") from None
        # OpenCV raises for some files that it cannot read, such as an empty one.
        picture = None
    if picture is None:
        raise OSError(f"{path} is not a picture that OpenCV can read, nor named as a video")
    return picture


def picture_of_view(profile: Profile, path: Path) -> Picture:
    picture = load_picture(path)
    check_size(profile, path, size_of(picture))
    return picture


def check_size(profile: Profile, path: Path, size: tuple[int, int]) -> None:
    if problem := profile.size_mismatch(size):
        raise OSError(f"{path}: {say(problem)}")


def split_faces(text: str) -> tuple[Path, str]:
    """Splits IMAGE=FACES, unless the sign is part of a file's name."""
    if Path(text).exists() or "=" not in text:
        return Path(text), ""
    file, _, faces = text.rpartition("=")
    return Path(file), faces


def save_new(data: bytes, folder: Path, stem: str) -> Path:
    """Writes a JPEG file, and overwrites nothing: a name that is taken gains a number."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = folder / f"{stem}.jpg"
        number = 1
        while path.exists():
            number += 1
            path = folder / f"{stem}-{number}.jpg"
        path.write_bytes(data)
    except OSError as error:
        raise OSError(f"cannot write a picture in {folder}: {error.strerror}") from None
    return path
