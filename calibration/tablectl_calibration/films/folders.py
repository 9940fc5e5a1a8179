"""Folders of films: videos, their empty views, their labels in play.csv, and flags.txt."""

import csv
import shutil
import zlib
from pathlib import Path

import cv2

from tablectl_calibration.films.film import Film
from tablectl_calibration.films.troubles import troubled, troubled_still
from tablectl_calibration.films.video import length_of, read_video, write_video

LABELS, FLAGS = "play.csv", "flags.txt"
COLUMNS = ["file", "from_s", "rest_s", "case", "faces", "act"]


def empty_view_of(video: Path) -> Path:
    return video.with_name(f"{video.stem}-empty.jpg")


def add_film(root: Path, film: Film, suffix: str) -> Path:
    """Write a film into the folder for its side, since a folder's films share their flags."""
    side = film.scene.side
    folder = root / (side or "close-up")
    folder.mkdir(parents=True, exist_ok=True)
    video = folder / f"{film.seed}{suffix}"
    write_video(video, film.frames())
    cv2.imwrite(str(empty_view_of(video)), film.empty)
    if side:
        (folder / FLAGS).write_text(f"--from {side}\n")
    rows = _rows(folder) if (folder / LABELS).exists() else []
    with (folder / LABELS).open("w", newline="") as labels:
        writer = csv.writer(labels)
        writer.writerow(COLUMNS)
        writer.writerows(row.values() for row in rows if row["file"] != video.name)
        for label in film.labels:
            times = f"{label.from_s:.2f}", f"{label.rest_s:.2f}"
            faces = " ".join(map(str, label.faces))
            writer.writerow([video.name, *times, label.case, faces, label.act])
    return video


def _rows(folder: Path) -> list[dict[str, str]]:
    with (folder / LABELS).open(newline="") as labels:
        return list(csv.DictReader(labels))


def write_troubled(source: Path, target: Path, trouble: str) -> None:
    """Copy a folder of films, each put through one trouble."""
    names = sorted({row["file"] for row in _rows(source)})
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
