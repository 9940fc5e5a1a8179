"""A chain with no map, whose LEDs are lit by number to find out where each one lies."""

import math

from tablectl.devices.lamps.panel import Bank, Lamps
from tablectl.health import Health
from tablectl.rules.showing import Signal


def numbered(leds: int) -> list[str]:
    return [str(number) for number in range(1, leds + 1)]


class RawChain:
    """It starts dark. No method waits for the network, and a fault shows only in `health`."""

    def __init__(self, bank: Bank) -> None:
        self._leds = len(bank.lamps)
        # Someone may look for an LED for as long as they like.
        self._lamps = Lamps([bank], stale_s=math.inf)
        self.light()

    @property
    def health(self) -> Health:
        return self._lamps.health

    def light(self, *leds: int) -> None:
        """Lights these steadily, and no others, until the next call. The first LED is 1."""
        for led in leds:
            if not 1 <= led <= self._leds:
                raise ValueError(f"there is no LED {led}; they are from 1 to {self._leds}")
        self._lamps.show({str(led): Signal.POINT for led in leds})

    def close(self) -> None:
        """Puts them all out."""
        self._lamps.close()
