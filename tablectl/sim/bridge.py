"""A bridge and its dice, speaking the real protocol on a pseudo-terminal."""

import bisect
import os
import random
import select
import threading
import time
import tty
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from firmware_bridge.sender import Sender

BOOT_NOISE = b"rst:0x1 (POWERON_RESET),boot:0x13\r\n\xff\x00\xfe"
DIE_IDS = "123456"
AT_ONCE_S = 0.05  # Dice that act together do so within this time.
FLAT_AFTER_S = 0.45  # A real bridge takes this long to check that a die lies flat.


class SimulatedBridge:
    """`port` is a link to the terminal, as /dev/serial/by-id has, so it survives replugging."""

    def __init__(self, port: Path, seed: int) -> None:
        self.port = port
        self._random = random.Random(seed)
        self._lock = threading.RLock()
        self._terminal: tuple[int, int] | None = None
        self._due: list[tuple[float, str, str, int]] = []
        self._closing = False
        self._boot = f"{self._random.getrandbits(32):08x}"
        self.batteries = {"1": 90, "2": 85}
        self.reboot()
        self.plug_in()
        self._thread = threading.Thread(target=self._serve, name="bridge", daemon=True)
        self._thread.start()

    def throw(self, faces: Sequence[int], *, cocked: bool = False, dice: str = DIE_IDS) -> None:
        """Each die's id is one character of `dice`."""
        with self._lock:
            self.start_moving(len(faces), dice=dice)
            for die in dice[: len(faces)]:
                # Like a Pixels die, it calls itself rolled while it is in the air.
                self._report_after((0.2, 0.25), "rest", die, self._random.randint(1, 6))
                self._report_after((0.6, 0.7), "moving", die, 0)
            self.come_to_rest(faces, cocked=cocked, dice=dice, after_s=(0.9, 1.25))

    def shake_and_hold(self, faces: Sequence[int], *, dice: str = DIE_IDS) -> None:
        """The dice report a roll, but they are in a fist, so they are not found to be flat."""
        with self._lock:
            self.start_moving(len(faces), dice=dice)
            for die, face in zip(dice, faces, strict=False):
                self._report_after((0.2, 0.25), "rest", die, face)

    def set_down(self, die: str, face: int) -> None:
        self.play((0, "moving", die, 0), (AT_ONCE_S, "placed", die, face))

    def start_moving(self, count: int, *, dice: str = DIE_IDS) -> None:
        """The first half of a throw, for a caller that decides how long it lasts."""
        for die in dice[:count]:
            self._report_after((0, AT_ONCE_S), "moving", die, 0)

    def come_to_rest(
        self,
        faces: Sequence[int],
        *,
        cocked: bool = False,
        dice: str = DIE_IDS,
        after_s: tuple[float, float] = (AT_ONCE_S, 2 * AT_ONCE_S),
    ) -> None:
        """The second half of a throw. Each die stops at a random time within `after_s`."""
        for die, face in zip(dice, faces, strict=False):
            kind = "cocked" if cocked and die == dice[0] else "rest"
            seconds = self._random.uniform(*after_s)
            self.play((seconds, kind, die, face))
            if kind == "rest":
                self.play((seconds + FLAT_AFTER_S, "flat", die, face))

    def _report_after(self, seconds: tuple[float, float], kind: str, die: str, face: int) -> None:
        self.play((self._random.uniform(*seconds), kind, die, face))

    def play(self, *reports: tuple[float, str, str, int]) -> None:
        """Each report is a time in seconds from now, a kind, a die and a face."""
        now = time.monotonic()
        with self._lock:
            for seconds, kind, die, face in reports:
                bisect.insort(self._due, (now + seconds, kind, die, face))

    def reboot(self) -> None:
        """It keeps its boot id, as a board with poor random numbers would."""
        with self._lock:
            self._sender = Sender(self._boot)
            self.write(BOOT_NOISE)

    def plug_in(self) -> None:
        with self._lock:
            self._terminal = bridge_end, host_end = os.openpty()
            tty.setraw(host_end)
            os.set_blocking(bridge_end, False)
            self.port.symlink_to(os.ttyname(host_end))

    def unplug(self) -> None:
        with self._lock:
            self.port.unlink(missing_ok=True)
            for end in self._terminal or ():
                os.close(end)
            self._terminal = None

    def write(self, data: bytes) -> None:
        with self._lock, suppress(BlockingIOError):  # With no host reading, the buffer fills.
            if self._terminal:
                os.write(self._terminal[0], data)

    def close(self) -> None:
        self._closing = True
        self._thread.join()
        self.unplug()

    def _serve(self) -> None:
        while not self._closing:
            time.sleep(0.02)
            with self._lock:
                now = time.monotonic()
                while self._due and self._due[0][0] <= now:
                    at, kind, die, face = self._due.pop(0)
                    self._sender.report(round(at * 1000), kind, die, face)
                if self._terminal and select.select([self._terminal[0]], [], [], 0)[0]:
                    self._sender.receive(os.read(self._terminal[0], 4096))
                self._sender.statuses = [f"{d} linked {n}" for d, n in self.batteries.items()]
                self.write(self._sender.poll(round(now * 1000)))
