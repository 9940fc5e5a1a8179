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


class SimulatedBridge:
    """`port` is a link to the terminal, as /dev/serial/by-id has, so it survives replugging."""

    def __init__(self, port: Path, seed: int) -> None:
        self.port = port
        self._random = random.Random(seed)
        self._lock = threading.RLock()
        self._terminal: tuple[int, int] | None = None
        self._due: list[tuple[float, str, str, int]] = []
        self._closing = False
        self.batteries = {"1": 90, "2": 85}
        self.reboot()
        self.plug_in()
        self._thread = threading.Thread(target=self._serve, name="bridge", daemon=True)
        self._thread.start()

    def throw(self, faces: Sequence[int], *, cocked: bool = False, dice: str = DIE_IDS) -> None:
        """Each die's id is one character of `dice`."""
        with self._lock:
            self.start_moving(len(faces), dice=dice)
            self.come_to_rest(faces, cocked=cocked, dice=dice, after_s=(0.9, 1.25))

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
            self._report_after(after_s, kind, die, face)

    def _report_after(self, seconds: tuple[float, float], kind: str, die: str, face: int) -> None:
        with self._lock:
            at = time.monotonic() + self._random.uniform(*seconds)
            bisect.insort(self._due, (at, kind, die, face))

    def reboot(self) -> None:
        with self._lock:
            # Not from the seed: a journal must never mistake this boot for an earlier run's.
            self._sender = Sender(os.urandom(4).hex())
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
        with self._lock, suppress(BlockingIOError):  # with no host reading, the buffer fills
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
