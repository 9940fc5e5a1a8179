"""The Pi's 40-pin header, through gpiozero."""

import threading
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from gpiozero import InputDevice, OutputDevice, SPISoftwareFallback

HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


class Pin(Protocol):
    value: bool

    def close(self) -> None: ...


class Bus(Protocol):
    def write(self, data: bytes) -> object: ...
    def close(self) -> None: ...


def header_pins(chip: int | None, dev: Path = Path("/dev")) -> Any:
    """gpiozero's factory for the header. Kernels renumber the chips, so go by label."""
    try:
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory
    except (ImportError, AttributeError):  # the second from the empty lgpio that pip may pick
        raise OSError("lgpio is not installed; on a Pi, apt install python3-lgpio") from None
    if chip is not None:
        return LGPIOFactory(chip=chip)
    for number in sorted(int(path.name.removeprefix("gpiochip")) for path in dev.glob("gpiochip*")):
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            label = lgpio.gpio_get_chip_info(handle)[3]
            lgpio.gpiochip_close(handle)
            if label in HEADER_CHIPS:
                return LGPIOFactory(chip=number)
    raise OSError("found no GPIO header that this user may open; check the gpio group")


class Header:
    """Opened at first use, and shared: gpiozero's factories close each other's pins."""

    def __init__(self, factory: Callable[[], Any]) -> None:
        self._open, self._factory, self._lock = factory, None, threading.Lock()

    def _pins(self) -> Any:
        with self._lock:
            self._factory = self._factory or self._open()
            return self._factory

    def output(self, gpio: int, active_high: bool) -> Pin:
        pin: Pin = OutputDevice(gpio, active_high=active_high, pin_factory=self._pins())
        return pin

    def button(self, gpio: int) -> Pin:
        """True while it is shorted to ground."""
        pin: Pin = InputDevice(gpio, pull_up=True, pin_factory=self._pins())
        return pin

    def spi(self, hertz: int) -> Bus:
        with warnings.catch_warnings():
            warnings.simplefilter("error", SPISoftwareFallback)  # far too slow for a layout
            try:
                bus = self._pins().spi(port=0, device=0)
            except SPISoftwareFallback:
                fix = "put dtparam=spi=on in /boot/firmware/config.txt, and check the spi group"
                raise OSError(f"SPI will not open; {fix}") from None
        bus.rate = hertz
        opened: Bus = bus
        return opened

    def close(self) -> None:
        if self._factory:
            self._factory.close()
