"""The puck and the bet-area LEDs, one GPIO pin each."""

import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from gpiozero import DigitalOutputDevice

from tablectl.devices.sensor import STARTING, Health

HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
RETRY_S = 5.0


def header_pins(chip: int | None, dev: Path = Path("/dev")) -> Any:
    """gpiozero's factory for the 40-pin header. Kernels renumber the chips, so go by label."""
    try:
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory
    except ImportError:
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


class Lamps:
    """A fault here never stops play: it shows in `health`, and the pins are tried again."""

    def __init__(
        self, pins: Mapping[str, int], active_high: bool, factory: Callable[[], Any]
    ) -> None:
        self._pins, self._active_high, self._make_factory = pins, active_high, factory
        self._factory: Any = None
        self._outputs: dict[str, Any] = {}
        self._retry_at = 0.0
        self.health = STARTING
        self.levels: dict[str, bool] = {}  # as read back from the pins

    def show(self, lit: Collection[str]) -> None:
        if time.monotonic() < self._retry_at:
            return
        try:
            self._open()
            for name in sorted(self._outputs, key=lambda name: name in lit):  # off before on
                if self.levels.get(name) != (name in lit):
                    self._outputs[name].value = name in lit
            self.levels = {name: bool(output.value) for name, output in self._outputs.items()}
            self.health = Health(True, f"{len(self._pins)} lamps")
        except Exception as error:  # noqa: BLE001 - each pin library has errors of its own
            self.close()
            self.health, self._retry_at = Health(False, str(error)), time.monotonic() + RETRY_S

    def _open(self) -> None:
        if self._factory is None:
            self._factory = self._make_factory()
            for name, pin in self._pins.items():
                self._outputs[name] = DigitalOutputDevice(
                    pin, active_high=self._active_high, pin_factory=self._factory
                )

    def close(self) -> None:
        for output in self._outputs.values():
            with suppress(Exception):
                output.off()
                output.close()
        with suppress(Exception):
            self._factory.close()
        self._factory, self._outputs, self.levels = None, {}, {}
