"""A table with mock pins, and a 1080p webcam whose JPEGs lie in a folder.

As a process: python -m tests.benchmarks.rig ARGUMENTS, which are tablectl's.
"""

import tempfile
import time
from contextlib import ExitStack, contextmanager
from itertools import chain, cycle
from pathlib import Path

import cv2

from tablectl.cli.main import main
from tablectl.service import wiring
from tablectl.sim.pins import SimulatedPins
from tests.support.webcam import V4l2Capture

LAMPS = '[lamps.chain]\ndriver = "sk9822"\nmap = "craps"\n'
CAMERA = '[camera]\ndevice = "frames"\nexposure_ms = 10\nfocus = 0\n'


class Webcam(V4l2Capture):
    size = (1920, 1080)

    def __init__(self, folder, *_):
        super().__init__()
        self._files, self._due = cycle(sorted(Path(folder).iterdir())), 0

    def sent(self):
        time.sleep(max(0, self._due - time.monotonic()))
        self._due = time.monotonic() + 1 / 30
        return next(self._files).read_bytes()


def plug_in():
    cv2.VideoCapture = Webcam
    wiring.header_pins = lambda _: SimulatedPins()


def film_a_throw(folder):
    """Thrown, read and raked in about five seconds: six times the pace of a real table."""
    from tablectl.sim.film import SimulatedPlay
    from tablectl.sim.setting import Setting

    (folder / "frames").mkdir()
    film = SimulatedPlay(1, Setting(width=1920, height=1080))
    for n, frame in enumerate(chain(film.wait(1), film.throw([2, 4]), film.wait(1.5), film.rake())):
        cv2.imwrite(str(folder / f"frames/{n:04}.jpg"), frame, [cv2.IMWRITE_JPEG_QUALITY, 85])


@contextmanager
def workshop():
    """Somewhere to start programs, on the disk that holds the temporary folder."""
    from tests.support.programs import Programs

    with tempfile.TemporaryDirectory(prefix="tablectl-bench-") as folder, ExitStack() as stack:
        yield Programs(Path(folder), stack), stack


if __name__ == "__main__":
    plug_in()
    main()
