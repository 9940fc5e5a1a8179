"""Strips of colour LEDs on the SPI bus."""

import math
from abc import ABC, abstractmethod
from contextlib import ExitStack, closing
from pathlib import Path

from tablectl.devices.errors import DeviceError
from tablectl.devices.gpio import Header
from tablectl.devices.lamps.chain import Chain
from tablectl.devices.lamps.patterns import LOOKS
from tablectl.language.message import Message
from tablectl.rules.showing import Signals

COLOUR_MA = 20  # Each colour of an LED draws this at full brightness.
IDLE_MA = 1  # The LED's own chip draws this, even when it is dark.
SPI_BUFFER = Path("/sys/module/spidev/parameters/bufsiz")


class Strip(ABC):
    """Chooses each LED's colour, within the cap on current. A subclass knows its chip's bytes."""

    hertz: int

    def __init__(self, chain: Chain, header: Header, stack: ExitStack) -> None:
        self._chain = chain
        needed = len(self._bytes_for({}, 0))
        if SPI_BUFFER.exists() and needed > int(SPI_BUFFER.read_text()):
            leds = len(chain.lamps)
            raise DeviceError(Message("health.spi_buffer_small", leds=leds, needed=needed))
        self._bus = stack.enter_context(closing(header.spi(self.hertz)))

    @abstractmethod
    def led(self, red: int, green: int, blue: int) -> bytes:
        """The bytes for one LED. Each colour is from 0 to 255."""

    @abstractmethod
    def frame(self, leds: list[bytes]) -> bytes:
        """All that is sent to show these LEDs, of which the first is nearest to the Pi."""

    def write(self, lit: Signals, signals: Signals) -> None:
        self._bus.write(self._bytes_for(lit, self._level(signals)))

    def _level(self, signals: Signals) -> float:
        """Every flashing lamp counts as lit, or the steady ones would pulse along with them."""
        chain = self._chain
        colours = [LOOKS[signals[lamp]].colour for lamp in chain.lamps if lamp in signals]
        wanted_ma = sum(map(sum, colours)) / 255 * COLOUR_MA
        spare_ma = chain.max_milliamps - IDLE_MA * len(chain.lamps)
        return min(chain.brightness / 100, spare_ma / max(wanted_ma, 1))

    def _bytes_for(self, lit: Signals, level: float) -> bytes:
        by_signal = {}
        for signal, look in LOOKS.items():
            red, green, blue = (int(part * level) for part in look.colour)
            by_signal[signal] = self.led(red, green, blue)
        dark = self.led(0, 0, 0)
        leds = [by_signal[lit[lamp]] if lamp in lit else dark for lamp in self._chain.lamps]
        return self.frame(leds)


class Apa102(Strip):
    """It also drives the SK9822."""

    hertz = 2_000_000

    def led(self, red: int, green: int, blue: int) -> bytes:
        # The chip's own dimming flickers, which a camera sees, so it is left at full.
        return bytes([0xFF, blue, green, red])

    def frame(self, leds: list[bytes]) -> bytes:
        # The SK9822 needs four bytes to latch, and each LED holds the data back by half a bit.
        ending = bytes(4 + math.ceil(len(leds) / 16))
        return bytes(4) + b"".join(leds) + ending


def _pulses(value: int) -> bytes:
    """A WS2812 has no clock. Each bit is one byte of SPI: a long pulse for 1, a short for 0."""
    return bytes(0xF0 if bit == "1" else 0xC0 for bit in f"{value:08b}")


class Ws2812(Strip):
    hertz = 6_400_000
    _PULSES = tuple(_pulses(value) for value in range(256))
    _PAUSE = bytes(240)  # This holds the line low for 300 microseconds, which ends a frame.

    def led(self, red: int, green: int, blue: int) -> bytes:
        return self._PULSES[green] + self._PULSES[red] + self._PULSES[blue]

    def frame(self, leds: list[bytes]) -> bytes:
        return self._PAUSE + b"".join(leds) + self._PAUSE
