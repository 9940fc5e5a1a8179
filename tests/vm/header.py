"""The far ends of the guest's GPIO and SPI wires, which `guest/pi_header.c` provides."""

from tablectl.config.lamps.lamp_map import ready_map
from tests.support import leds

WIRES = "/sys/kernel/debug/pi_header"
DRIVER = "/sys/bus/platform/drivers/pi_header"
ENABLE_PIN = 18
BUTTON_PINS = {"dice_out": 4, "confirm": 5, "no_roll": 6}
# These are wired as the manual says.
LAMPS = '[lamps.chain]\ndriver = "tpic6b595"\nmap = "craps"'
BUTTONS = "\n".join(["[buttons]", *(f"{key} = {pin}" for key, pin in BUTTON_PINS.items())])


class Header:
    def __init__(self, guest):
        self._guest = guest
        self._chain = leds.wired(ready_map("craps"), 1)

    def press(self, key):
        wire = f"{WIRES}/grounded"
        self._guest.run(f"echo {1 << BUTTON_PINS[key]} >{wire}; sleep 0.5; echo 0 >{wire}")

    def latched(self):
        """The lamps whose outputs are on in the registers, whether or not those are enabled."""
        _, _, frame = self._read("spi").partition(" ")
        return set(leds.alight("tpic6b595", bytes.fromhex(frame), self._chain))

    def lit(self):
        """A resistor holds the enable high, and so the lamps dark, unless the pin is driven low."""
        driven_low = int(self._read("driven")) & ~int(self._read("high"))
        return self.latched() if driven_low >> ENABLE_PIN & 1 else set()

    def unplug(self):
        self._guest.run(f"echo pi_header >{DRIVER}/unbind")

    def plug_in(self):
        self._guest.run(f"echo pi_header >{DRIVER}/bind")

    def _read(self, wire):
        return self._guest.run(f'echo "$(<{WIRES}/{wire})"')
