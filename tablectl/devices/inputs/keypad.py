"""A USB numeric keypad, read from Linux's input device, so that it needs no screen."""

import errno
import fcntl
import os
import select
import struct
import time
from collections.abc import Callable
from pathlib import Path

from tablectl.devices.device import Device
from tablectl.devices.errors import DeviceError
from tablectl.devices.sensor import Press
from tablectl.health import Health
from tablectl.language.message import Message

EVENT = struct.Struct("llHHi")  # Its fields are seconds, microseconds, type, code and value.
KEY = 1
DOWN = 1  # A key that is held repeats with the value 2.
OVERRUN = (0, 3)  # This type and code mean that the kernel has dropped some events.
GRAB = 0x40044590
# The first code is the pad's, whatever Num Lock says. Any others are a keyboard's.
CODES = {
    "1": (79, 2),
    "2": (80, 3),
    "3": (81, 4),
    "4": (75, 5),
    "5": (76, 6),
    "6": (77, 7),
    "7": (71, 8),  # Outside a PIN, 7 and 8 do nothing, and 9 changes the thrower.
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
# Some keypads wrap each digit in Num Lock, or in another key that only modifies. These are Num,
# Caps and Scroll Lock, and both of Shift, Ctrl and Alt.
MODIFIERS = (69, 58, 70, 42, 54, 29, 97, 56, 100)


class Keypad(Device[Press]):
    name = "keypad"

    def __init__(self, device: Path) -> None:
        super().__init__()
        self._device = device

    def _watch(self, deliver: Callable[[Press], None]) -> None:
        try:
            keypad = os.open(self._device, os.O_RDONLY | os.O_NONBLOCK)
            try:
                self._listen(keypad, deliver)
            finally:
                os.close(keypad)
        except OSError as error:
            raise DeviceError(self._explain(error)) from None

    def _explain(self, error: OSError) -> Message:
        path = str(self._device)
        if error.errno == errno.EACCES:
            return Message("health.keypad_forbidden", path=path, error=str(error.strerror))
        return Message("health.no_keypad", path=path, error=str(error.strerror))

    def _listen(self, keypad: int, deliver: Callable[[Press], None]) -> None:
        # Without the grab, a page that is open on this Pi would key the same roll again.
        fcntl.ioctl(keypad, GRAB, 1)
        self._health = Health(True, Message("health.listening", path=str(self._device)))
        while not self._stopping.is_set():
            for key in _keys_pressed(keypad):
                deliver(Press(self.name, key, time.monotonic()))


def _keys_pressed(keypad: int) -> list[str]:
    """Waits briefly, and gives the keys that went down."""
    ready, _, _ = select.select([keypad], [], [], 0.1)
    if not ready:
        return []
    data = os.read(keypad, 64 * EVENT.size)
    if not data:
        raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))
    keys = []
    for _, _, kind, code, value in EVENT.iter_unpack(data):
        # A key that was lost, or that has no meaning, clears a half-keyed roll.
        if (kind, code) == OVERRUN:
            keys.append("clear")
        elif kind == KEY and value == DOWN and code not in MODIFIERS:
            keys.append(KEYS.get(code, "clear"))
    return keys
