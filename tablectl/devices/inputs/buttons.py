"""Push buttons, each between a GPIO pin and ground."""

import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing

from tablectl.devices.device import Device
from tablectl.devices.gpio import Header
from tablectl.devices.sensor import Press
from tablectl.health import Health
from tablectl.language.message import Message

POLL_S = 0.005
STEADY_S = 0.03  # This is longer than a contact bounces, or than a spike on a long wire.
STUCK_S = 10.0


class Debouncer:
    """A button that is down from the start must come up before it counts."""

    def __init__(self, now: float) -> None:
        self._level = True
        self.down = True
        self.since = now

    def pressed(self, level: bool, now: float) -> bool:
        if level != self._level:
            self._level = level
            self.since = now
        elif level != self.down and now - self.since >= STEADY_S:
            self.down = level
            return level
        return False


class Buttons(Device[Press]):
    name = "buttons"

    def __init__(self, pins: Mapping[str, int], header: Header) -> None:
        super().__init__()
        self._pins = pins
        self._header = header

    def _watch(self, deliver: Callable[[Press], None]) -> None:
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
                        deliver(Press(self.name, key, button.since))
                self._update_health(buttons, now)

    def _update_health(self, buttons: Mapping[str, Debouncer], now: float) -> None:
        """They are not called healthy until all have been seen up together."""
        down = [key for key, button in buttons.items() if button.down]
        stuck = [key for key in down if now - buttons[key].since > STUCK_S]
        if stuck:
            self._health = Health(False, Message("health.button_stuck", key=stuck[0]))
        elif not down:
            self._health = Health(True, Message("health.buttons", keys=tuple(buttons)))
