"""A USB keypad, as a named pipe that carries the kernel's key events."""

import os
import struct
from types import SimpleNamespace

CODES = {
    **dict(zip("1234567890", (79, 80, 81, 75, 76, 77, 71, 72, 73, 82), strict=True)),
    "\n": 96,
    "+": 78,
    "-": 74,
    "*": 55,
    "/": 98,
    ".": 83,
}
SECTION = '[keypad]\ndevice = "keypad"\n'


class PipedKeypad:
    def __init__(self, folder, stack, monkeypatch):
        # A pipe cannot be grabbed as an input device can.
        monkeypatch.setattr(
            "tablectl.devices.inputs.keypad.fcntl", SimpleNamespace(ioctl=lambda *_: 0)
        )
        os.mkfifo(folder / "keypad")
        self._pipe = os.open(folder / "keypad", os.O_RDWR)
        stack.callback(os.close, self._pipe)

    def type(self, keys):
        for key in keys:
            for down in 1, 0:
                os.write(self._pipe, struct.pack("llHHi", 0, 0, 1, CODES[key], down))
