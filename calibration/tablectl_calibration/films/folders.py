"""Folders of films: videos, their empty views, their labels in play.csv, and flags.txt."""

import csv
import shutil
import zlib
from pathlib import Path

import cv2

from tablectl_calibration.films.troubles import troubled, troubled_still
from tablectl_calibration.films.video import length_of, read_video, write_video

LABELS, FLAGS = "play.csv", "flags.txt"


def empty_view_of(video: Path) -> Path:
    return video.with_name(f"{video.stem}-empty.jpg")


def write_troubled(source: Path, target: Path, trouble: str) -> None:
    """Copy a folder of films, each put through one trouble."""
    with (source / LABELS).open(newline="") as labels:
        names = sorted({row["file"] for row in csv.DictReader(labels)})
    target.mkdir(parents=True, exist_ok=True)
    for name in names:
        video = source / name
        seed = zlib.crc32(name.encode())
        write_video(target / name, troubled(trouble, read_video(video), length_of(video), seed))
        if empty_view_of(video).exists():
            empty = cv2.imread(str(empty_view_of(video)))
            if empty is None:
                raise OSError(f"{empty_view_of(video)} cannot be read as a picture")
            cv2.imwrite(str(empty_view_of(target / name)), troubled_still(trouble, empty, seed))
    for name in FLAGS, LABELS:
        if (source / name).exists():
            shutil.copyfile(source / name, target / name)
