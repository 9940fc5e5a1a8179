"""A USB numeric keypad, read from Linux's input device, so that it needs no screen."""

import errno
import fcntl
import os
import select
import struct
import time
from pathlib import Path

from tablectl.devices.sensor import Device, Health, Press

EVENT = struct.Struct("llHHi")  # seconds, microseconds, type, code, value
KEY, DOWN = 1, 1  # a key that is held repeats with the value 2
GRAB = 0x40044590
CODES = {  # on the pad, whatever Num Lock says, and then on a keyboard
    "1": (79, 2),
    "2": (80, 3),
    "3": (81, 4),
    "4": (75, 5),
    "5": (76, 6),
    "6": (77, 7),
    "7": (71, 8),  # only of use in a PIN
    "8": (72, 9),
    "9": (73, 10),
    "no_roll": (82, 11),
    "confirm": (96, 28),
    "dice_out": (78,),
    "void": (74, 12),
    "go_on": (55,),
    "stop": (98,),
    "clear": (83, 14, 1),
}
KEYS = {code: key for key, codes in CODES.items() for code in codes}


class Keypad(Device[Press]):
    name = "keypad"

    def __init__(self, device: Path) -> None:
        super().__init__()
        self._device = device

    def _watch(self) -> None:
        try:
            keypad = os.open(self._device, os.O_RDONLY | os.O_NONBLOCK)
            try:
                self._listen(keypad)
            finally:
                os.close(keypad)
        except OSError as error:
            fix = "check the input group" if error.errno == errno.EACCES else "is it plugged in?"
            raise OSError(f"no keypad at {self._device}; {fix} ({error.strerror})") from None

    def _listen(self, keypad: int) -> None:
        fcntl.ioctl(keypad, GRAB, 1)  # or a page on this Pi would key the same roll again
        self._health = Health(True, f"listening on {self._device}")
        while not self._stopping.is_set():
            if select.select([keypad], [], [], 0.1)[0]:
                if not (data := os.read(keypad, 64 * EVENT.size)):
                    raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))
                for _, _, kind, code, value in EVENT.iter_unpack(data):
                    if (kind, value) == (KEY, DOWN):  # any other key clears a half-keyed roll
                        self._deliver(Press(self.name, KEYS.get(code, "clear"), time.monotonic()))
