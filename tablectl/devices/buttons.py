"""Push buttons, each between a GPIO pin and ground."""

import time
from collections.abc import Mapping
from contextlib import ExitStack, closing

from tablectl.devices.gpio import Header
from tablectl.devices.sensor import Device, Health, Press

POLL_S = 0.005
STEADY_S = 0.03  # longer than a contact bounces, or than a spike on a long wire
STUCK_S = 10.0


class Debouncer:
    """A button that is down from the start must come up before it counts."""

    def __init__(self, now: float) -> None:
        self._level = self.down = True
        self.since = now

    def pressed(self, level: bool, now: float) -> bool:
        if level != self._level:
            self._level, self.since = level, now
        elif level != self.down and now - self.since >= STEADY_S:
            self.down = level
            return level
        return False


class Buttons(Device[Press]):
    name = "buttons"

    def __init__(self, pins: Mapping[str, int], header: Header) -> None:
        super().__init__()
        self._pins, self._header = pins, header

    def _watch(self) -> None:
        with ExitStack() as stack:
            pins = {
                key: stack.enter_context(closing(self._header.button(gpio)))
                for key, gpio in self._pins.items()
            }
            buttons = {key: Debouncer(time.monotonic()) for key in pins}
            while not self._stopping.wait(POLL_S):
                now = time.monotonic()
                for key, button in buttons.items():
                    if button.pressed(bool(pins[key].value), now):
                        self._deliver(Press(self.name, key, button.since))
                if stuck := [k for k, b in buttons.items() if b.down and now - b.since > STUCK_S]:
                    self._health = Health(
                        False, f"{stuck[0]} is stuck down, or its wire is shorted"
                    )
                elif self._health.ok or not any(button.down for button in buttons.values()):
                    self._health = Health(True, ", ".join(pins))
