"""What the tests need of a table: simulated at the wire, or real and worked by a person."""

import os
import re
import struct
import sys
import time
from itertools import cycle

from tablectl.config.lamps.lamp_map import ready_map
from tablectl.config.table.file import load_config
from tablectl.sim.bridge import SimulatedBridge
from tests.support import leds
from tests.support.programs import TABLECTL, eventually

DEVICES = {
    "dice, strip and buttons": """
        [serial]\nport = "{0}/bridge"\n[buttons]\ndice_out = 4\nconfirm = 5\nno_roll = 6
        [lamps]\nchip = 0\n[lamps.chain]\ndriver = "ws2812"\nmap = "craps"
        [lamps.pins]\npuck_on = 17""",
    "camera, registers and keypad": """
        [camera]\ndevice = "{0}/video0"\nwidth = 1280\nheight = 720\nexposure_ms = 10\nfocus = 0
        [keypad]\ndevice = "{0}/keypad"\n[lamps]\nchip = 0
        [lamps.chain]\ndriver = "tpic6b595"\nmap = "craps"\nenable_pin = 18""",
}
KEY_CODES = {"dice_out": 78, "confirm": 96, "no_roll": 82}


class WiredBench:
    def __init__(self, name, folder, stack):
        self.devices, self._wires = DEVICES[name].format(folder), folder
        self.program = [sys.executable, "-m", "tests.hil.wired", folder]
        (folder / "devices.toml").write_text(self.devices)
        self.config = load_config(str(folder / "devices.toml"))
        self._driver = self.config.lamps.chain.driver
        self._chain = leds.wired(ready_map("craps"), 1 if "595" in self._driver else 3)
        self._faces = cycle([(2, 4), (5, 6), (3, 4)])
        self._bridge = SimulatedBridge(folder / "bridge", 1)
        stack.callback(self._bridge.close)
        for name in "log", "video0":
            (folder / name).touch()
        os.mkfifo(folder / "keypad")
        self._keypad = os.open(folder / "keypad", os.O_RDWR)
        stack.callback(os.close, self._keypad)

    def throw(self):
        faces = next(self._faces)
        self._bridge.throw(faces)
        (self._wires / "next").write_text("".join(map(str, faces)))
        (self._wires / "next").rename(self._wires / "throw")
        return list(faces)

    def press(self, key):
        time.sleep(0.7)  # as a person does; a quicker press is taken for a slip
        if self.config.keypad:
            for value in 1, 2, 2, 0:  # down, repeating, up
                os.write(self._keypad, struct.pack("llHHi", 0, 0, 1, KEY_CODES[key], value))
            return
        contact = self._wires / f"grounded-{self.config.buttons.pins[key]}"
        for closed_for in 0.002, 0.002, 0.4:
            contact.touch()
            time.sleep(closed_for)
            contact.unlink()

    def unplug(self):
        self._bridge.unplug()
        (self._wires / "video0").unlink()

    def plug_in(self):
        self._bridge.plug_in()
        (self._wires / "video0").touch()

    def _latched(self):
        chain = {}
        lines = [line.split() for line in (self._wires / "log").read_text().split("\n")[:-1]]
        pins = {int(gpio): level for kind, gpio, level in lines if kind == "pin"}
        for _, hertz, data in [line for line in lines if line[0] == "spi"][-1:]:
            assert self._driver != "ws2812" or hertz == "6400000"
            chain = leds.alight(self._driver, bytes.fromhex(data), self._chain)
        enable = self.config.lamps.chain.enable_pin
        assert not chain or not enable or pins.get(enable) == "0"
        return {*chain, *(lamp for lamp, n in self.config.lamps.pins.items() if pins.get(n) == "1")}

    def shows(self, lamps, and_nothing_else=True):
        """Flashing lamps are caught at a moment when all are alight."""
        wanted = set(lamps) & {*self._chain, *self.config.lamps.pins}
        return eventually(
            lambda: (lit := self._latched()) == wanted or (lit > wanted and not and_nothing_else)
        )


class RealBench:
    """The bench file is a config with only the devices' sections, and absolute paths."""

    program = TABLECTL

    def __init__(self, file, ask=input):
        self.devices, self.config, self._ask = (
            file.read_text("utf-8-sig"),
            load_config(str(file)),
            ask,
        )

    def throw(self):
        while True:
            faces = re.findall(
                r"\d", self._ask("\nTake up and throw both dice in one go, and type their faces: ")
            )
            if len(faces) == 2 and set(faces) <= set("123456"):
                return sorted(map(int, faces))

    def press(self, key):
        self._ask(f"\nPress {key} on the table, and then Enter here: ")

    def unplug(self):
        self._ask("\nUnplug the bridge and the camera, and press Enter: ")

    def plug_in(self):
        self._ask("\nPlug them in again, and press Enter: ")

    def shows(self, lamps, and_nothing_else=True):
        others = " Are the rest dark?" if and_nothing_else else ""
        question = (
            f"Of these, is each that you have lit or flashing: {', '.join(sorted(lamps))}?{others}"
        )
        return self._ask(
            f"\n{question if lamps else 'Are all lamps dark?'} [y/n] "
        ).strip().lower() in ("y", "yes")
