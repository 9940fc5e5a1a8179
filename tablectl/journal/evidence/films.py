"""The unmarked frame and the film of each throw, kept beside the journal as one zip file.

The file holds plain JPEGs, so that it can be looked at without tablectl. `index.json` lists them.
"""

import io
import json
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from tablectl.journal.evidence.files import EventFiles
from tablectl.table.events import EvidenceKind

VERSION = 2


class FilmFrame(NamedTuple):
    # This is how long before the decision it was taken.
    seconds_before: float
    jpeg: bytes
    # If there is this PNG, the JPEG has only what changed since the frame before. Each pixel of the
    # PNG is one tile of the JPEG, and is white if that tile is new. Film 1 has whole frames only.
    changed: bytes | None = None


class Footage(NamedTuple):
    """What one camera saw of one throw."""

    camera: int  # It is 1, or 2 for the second camera.
    frame: bytes  # The dice were read on this JPEG, which is whole and unmarked.
    film: list[FilmFrame]


class UnreadableFilmError(Exception):
    pass


def zipped(cameras: Sequence[Footage]) -> bytes:
    file = io.BytesIO()
    listed = []
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for camera, frame, film in cameras:
            frame_name = f"camera-{camera}/frame.jpg"
            archive.writestr(frame_name, frame)
            entries = [
                _add_frame(archive, f"camera-{camera}/film-{number:02}", film_frame)
                for number, film_frame in enumerate(film)
            ]
            listed.append({"camera": camera, "frame": frame_name, "film": entries})
        archive.writestr("index.json", json.dumps({"version": VERSION, "cameras": listed}))
    return file.getvalue()


def _add_frame(archive: ZipFile, name: str, frame: FilmFrame) -> dict[str, object]:
    """Gives the frame's entry in the index."""
    archive.writestr(f"{name}.jpg", frame.jpeg)
    entry = {"file": f"{name}.jpg", "seconds_before": round(frame.seconds_before, 3)}
    if frame.changed:
        archive.writestr(f"{name}.png", frame.changed)
        entry["changed"] = f"{name}.png"
    return entry


class Films(EventFiles):
    def __init__(self, data: Path) -> None:
        super().__init__(data, EvidenceKind.FILM)

    def footage(self, seq: int) -> list[Footage]:
        """Empty if this event has none, or has none any more."""
        data = self.file(seq)
        return [] if data is None else unzipped(data)

    def file(self, seq: int) -> bytes | None:
        try:
            return self.path(seq).read_bytes()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise UnreadableFilmError(error.strerror) from None


def unzipped(data: bytes) -> list[Footage]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            return _footage_in(archive)
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError, zlib.error):
        raise UnreadableFilmError("its file is damaged") from None


def _footage_in(archive: ZipFile) -> list[Footage]:
    index = json.loads(archive.read("index.json"))
    if index["version"] > VERSION:
        raise UnreadableFilmError("it is from a later tablectl")
    cameras = []
    for camera in index["cameras"]:
        film = [
            FilmFrame(
                float(entry["seconds_before"]),
                archive.read(entry["file"]),
                archive.read(entry["changed"]) if "changed" in entry else None,
            )
            for entry in camera["film"]
        ]
        cameras.append(Footage(int(camera["camera"]), archive.read(camera["frame"]), film))
    return cameras
