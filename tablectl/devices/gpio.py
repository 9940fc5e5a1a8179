"""The Pi's 40-pin header, through gpiozero.

gpiozero is slow to import, and every command that reads a config imports this file for the names
of the lamp drivers. So it is imported only when a pin is opened.
"""

import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from tablectl.devices.errors import DeviceError
from tablectl.language.message import Message

HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
DEV = Path("/dev")


class Pin(Protocol):
    value: bool

    def close(self) -> None: ...


class Bus(Protocol):
    def write(self, data: bytes) -> object: ...
    def close(self) -> None: ...


def header_pins(chip: int | None, dev: Path = DEV) -> Any:
    """gpiozero's factory for the header. Kernels renumber the chips, so go by label."""
    try:
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory
    except (ImportError, AttributeError):  # The empty lgpio that pip may pick raises the second.
        raise DeviceError(Message("health.no_lgpio")) from None
    if chip is not None:
        return LGPIOFactory(chip=chip)
    numbers = [int(path.name.removeprefix("gpiochip")) for path in dev.glob("gpiochip*")]
    for number in sorted(numbers):
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            label = lgpio.gpio_get_chip_info(handle)[3]
            lgpio.gpiochip_close(handle)
            if label in HEADER_CHIPS:
                return LGPIOFactory(chip=number)
    raise DeviceError(Message("health.no_gpio_header"))


class Header:
    """Opened at first use, and shared: gpiozero's factories close each other's pins."""

    def __init__(
        self, open_factory: Callable[[], Any], *, is_simulated: bool = False, dev: Path = DEV
    ) -> None:
        self.is_simulated = is_simulated
        self._dev = dev
        self._opened_inode: int | None = None
        self._open_factory = open_factory
        self._factory: Any = None
        self._lock = threading.Lock()

    def _pins(self) -> Any:
        with self._lock:
            if self._factory and self._inode_of_chip() != self._opened_inode:
                # The chip has been removed, and its old pins can be neither used nor closed.
                self._factory.pins.clear()
                self.close()
                self._factory = None
            if self._factory is None:
                self._factory = self._open_factory()
                self._opened_inode = self._inode_of_chip()
            return self._factory

    def _inode_of_chip(self) -> int | None:
        """A chip that comes back has a new file in `/dev`, even if its number is the same."""
        number = getattr(self._factory, "chip", None)
        try:
            return (self._dev / f"gpiochip{number}").stat().st_ino
        except OSError:
            return None

    def output(self, gpio: int, active_high: bool) -> Pin:
        from gpiozero import OutputDevice

        pin: Pin = OutputDevice(gpio, active_high=active_high, pin_factory=self._pins())
        return pin

    def button(self, gpio: int) -> Pin:
        """True while it is shorted to ground."""
        from gpiozero import InputDevice

        pin: Pin = InputDevice(gpio, pull_up=True, pin_factory=self._pins())
        return pin

    def spi(self, hertz: int) -> Bus:
        from gpiozero import SPISoftwareFallback

        with warnings.catch_warnings():
            # SPI in software is far too slow for a whole layout.
            warnings.simplefilter("error", SPISoftwareFallback)
            try:
                bus = self._pins().spi(port=0, device=0)
            except SPISoftwareFallback:
                raise DeviceError(Message("health.no_spi")) from None
        bus.rate = hertz
        opened: Bus = bus
        return opened

    def close(self) -> None:
        """A chip that has failed cannot be closed either, and that must not end the service."""
        if self._factory:
            with suppress(Exception):
                self._factory.close()
