"""tablectl as a process, with its wires in a folder: python -m tests.hil.wired FOLDER ARGUMENTS.

Only lgpio, the V4L2 device and the keypad's ioctl are replaced. gpiozero is the real one.
"""

import fcntl
import sys
import time
from itertools import chain
from pathlib import Path
from types import SimpleNamespace

import cv2
from gpiozero.pins import local

from tablectl.cli.main import main
from tablectl.sim.film import SimulatedPlay
from tablectl.sim.stage import FPS
from tablectl.vision.reading.annotate import jpeg
from tests.support.webcam import V4l2Capture

WIRES = Path(sys.argv.pop(1))
outputs = {}


def log(*words):
    with (WIRES / "log").open("a") as file:
        file.write(" ".join(map(str, words)) + "\n")
    return 0


def write(_, gpio, level=0):
    if outputs.get(gpio) != level:
        outputs[gpio] = level
        log("pin", gpio, int(level))


def release(_, gpio, flags=0):
    if outputs.pop(gpio, None) is not None:
        log("pin", gpio, "floating")


sys.modules["lgpio"] = SimpleNamespace(
    error=OSError,
    **dict.fromkeys(["BOTH_EDGES", "RISING_EDGE", "FALLING_EDGE", "SET_PULL_NONE"], 0),
    SET_PULL_UP=32,
    SET_PULL_DOWN=64,
    gpiochip_open=lambda chip: chip,
    gpiochip_close=lambda handle: 0,
    gpio_claim_input=release,
    gpio_claim_output=write,
    gpio_write=write,
    gpio_free=lambda handle, gpio: 0,
    gpio_get_mode=lambda handle, gpio: 2 * (gpio in outputs),
    gpio_read=lambda handle, gpio: outputs.get(gpio, not (WIRES / f"grounded-{gpio}").exists()),
    spi_open=lambda port, device, hertz, mode: hertz,
    spi_close=lambda handle: 0,
    spi_write=lambda hertz, data: log("spi", hertz, bytes(data).hex()),
)
local.get_pi_revision = lambda: 0xD04170


class Webcam(V4l2Capture):
    """It films the throw that is named in the file `throw`."""

    def __init__(self, *_):
        super().__init__()
        self._film, self._act, self._due = SimulatedPlay(1), iter(()), 0

    def sent(self):
        time.sleep(max(0, self._due - time.monotonic()))
        self._due, film = time.monotonic() + 1 / FPS, self._film
        if (asked := WIRES / "throw").exists():
            raking = film.rake() if film.stage.dice else ()
            self._act = chain(raking, film.throw([int(face) for face in asked.read_text()]))
            asked.unlink()
        frame = next(self._act, None)
        picture = film.still() if frame is None else frame
        return jpeg(picture, 92) if (WIRES / "video0").exists() else None


cv2.VideoCapture = Webcam
ioctl = fcntl.ioctl
fcntl.ioctl = lambda fd, request, *more: 0 if request == 0x40044590 else ioctl(fd, request, *more)
main()
