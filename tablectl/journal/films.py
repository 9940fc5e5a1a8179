"""The unmarked frame and the film of each throw, kept beside the journal as one zip file.

The file holds plain JPEGs, so that it can be looked at without tablectl. `index.json` lists them.
"""

import io
import json
import logging
import queue
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from tablectl.journal.event_files import DiskBudget, EventFiles
from tablectl.journal.pictures import LEFT_FOR_THE_JOURNAL

VERSION = 1
LEFT_FREE = 2 * LEFT_FOR_THE_JOURNAL  # Films give way before the small pictures have to.
MOST_WAITING = 2  # Each holds its frames in memory.
CLOSING_S = 3
log = logging.getLogger(__name__)


class Footage(NamedTuple):
    """What one camera saw of one throw."""

    camera: int  # It is 1, or 2 for the second camera.
    frame: bytes  # The dice were read on this JPEG, which is whole and unmarked.
    # These are smaller JPEGs, each with its seconds before the decision.
    film: list[tuple[float, bytes]]


class UnreadableFilmError(Exception):
    pass


def zipped(cameras: Sequence[Footage]) -> bytes:
    file, listed = io.BytesIO(), []
    with ZipFile(file, "w") as archive:
        for camera, frame, film in cameras:
            frame_name, film_names = f"camera-{camera}/frame.jpg", []
            archive.writestr(frame_name, frame)
            for number, (seconds, jpeg) in enumerate(film):
                name = f"camera-{camera}/film-{number:02}.jpg"
                archive.writestr(name, jpeg)
                film_names.append({"file": name, "seconds_before": round(seconds, 3)})
            listed.append({"camera": camera, "frame": frame_name, "film": film_names})
        archive.writestr("index.json", json.dumps({"version": VERSION, "cameras": listed}))
    return file.getvalue()


class Films(EventFiles):
    def __init__(self, data: Path) -> None:
        super().__init__(data / "films", ".zip")

    def footage(self, seq: int) -> list[Footage]:
        """Empty if this event has none, or has none any more."""
        try:
            with ZipFile(self.path(seq)) as archive:
                return _unzipped(archive)
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            raise UnreadableFilmError(error.strerror) from None
        except (BadZipFile, EOFError, KeyError, TypeError, ValueError):
            raise UnreadableFilmError("its file is damaged") from None


def _unzipped(archive: ZipFile) -> list[Footage]:
    index = json.loads(archive.read("index.json"))
    if index["version"] > VERSION:
        raise UnreadableFilmError("it is from a later tablectl")
    return [
        Footage(
            int(entry["camera"]),
            archive.read(entry["frame"]),
            [(float(one["seconds_before"]), archive.read(one["file"])) for one in entry["film"]],
        )
        for entry in index["cameras"]
    ]


class FilmWriter:
    """Encodes and writes films on its own thread, so that neither the table nor a camera waits."""

    def __init__(self, data: Path, budget: int) -> None:
        self._budget = DiskBudget(Films(data), budget, LEFT_FREE)
        self._waiting = queue.SimpleQueue[tuple[int, Callable[[], bytes]] | None]()
        self._thread = threading.Thread(target=self._work, name="films", daemon=True)
        self._thread.start()

    def keep(self, seq: int, encode: Callable[[], bytes]) -> None:
        if self._waiting.qsize() >= MOST_WAITING:
            log.warning("could not keep the film of event %d: the disk is not keeping up", seq)
            return
        self._waiting.put((seq, encode))

    def close(self) -> None:
        """Finishes the films that are waiting, unless the disk has stalled."""
        self._waiting.put(None)
        self._thread.join(CLOSING_S)

    def _work(self) -> None:
        while self._write_next():
            pass

    def _write_next(self) -> bool:
        """False once closed. A film's frames are let go when this returns."""
        item = self._waiting.get()
        if item is None:
            return False
        seq, encode = item
        try:
            self._budget.write(seq, encode())
        except Exception as error:  # noqa: BLE001 - the next film may well succeed
            log.warning("could not keep the film of event %d: %s", seq, error)
        return True
