"""The demo's shooter and stickman."""

import queue
import random
import threading
from collections.abc import Callable
from contextlib import suppress

from tablectl.rules.codec import Json
from tablectl.sim.hardware import SimulatedHardware

COCKED_CHANCE = 0.08
PUSH_CHANCE = 0.1
NOTICE_S = 2.0  # a throw that the camera has not reported by now was missed


class Crew:
    """With no `keypad`, it waits for a person to answer each throw."""

    def __init__(
        self,
        hardware: SimulatedHardware,
        seed: int,
        pause: float,
        keypad: Callable[[Json], object] | None,
    ) -> None:
        self._hardware, self._pause, self._keypad = hardware, pause, keypad
        self._random = random.Random(seed)
        self._heard = queue.SimpleQueue[Json]()
        self._stopping = threading.Event()

    def hear(self, event: Json) -> None:
        self._heard.put(event)

    def stop(self) -> None:
        self._stopping.set()

    def play(self) -> None:
        hardware, film, chance = self._hardware, self._hardware.film, self._random
        hardware.perform(film.wait(self._pause / 2 + 0.2)).wait()
        with suppress(TimeoutError):  # the table has stopped under us
            while not self._stopping.is_set():
                faces = [chance.randint(1, 6), chance.randint(1, 6)]
                self._heard = queue.SimpleQueue()
                hardware.throw(faces, cocked=chance.random() < COCKED_CHANCE).wait()
                self._see_it_called(faces)
                self._stopping.wait(self._pause)
                hardware.perform(film.rake()).wait()
                if chance.random() < PUSH_CHANCE:  # not a roll, and the camera must know it
                    hardware.perform(film.push(faces))
                    hardware.perform(film.wait(0.7))
                    hardware.perform(film.rake()).wait()

    def _see_it_called(self, faces: list[int]) -> None:
        """Waits until the throw is answered, and keys it if the camera could not read it."""
        proposal = None
        while True:
            try:
                patience = self._pause + 0.1 if proposal else NOTICE_S
                event = self._heard.get(timeout=patience if self._keypad else None)
            except queue.Empty:
                assert self._keypad
                self._keypad({"cmd": "roll", "dice": faces, "proposal": proposal})
                return
            if event["type"] in ("roll", "no_roll"):
                return
            proposal = event["seq"] if event["type"] == "proposal" else proposal
