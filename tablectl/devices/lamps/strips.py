"""Strips of colour LEDs on the SPI bus."""

import math
from abc import ABC, abstractmethod
from contextlib import ExitStack, closing
from functools import lru_cache
from pathlib import Path

from tablectl.devices.errors import DeviceError
from tablectl.devices.gpio import Header
from tablectl.devices.lamps.chain import Chain
from tablectl.devices.lamps.colours import Palette
from tablectl.language.message import Message
from tablectl.rules.showing import Signals

SPI_BUFFER = Path("/sys/module/spidev/parameters/bufsiz")


class Strip(ABC):
    """Sends each LED its colour. A subclass knows its chip's bytes."""

    hertz: int
    colour_order: str  # This is the usual one for the chip. The config may give another.

    def __init__(self, chain: Chain, header: Header, stack: ExitStack) -> None:
        self._palette = Palette(chain, chain.colour_order or self.colour_order)
        needed = len(self.frame(self._palette.leds({}, {})))
        if SPI_BUFFER.exists() and needed > int(SPI_BUFFER.read_text()):
            leds = len(chain.lamps)
            raise DeviceError(Message("health.spi_buffer_small", leds=leds, needed=needed))
        self._bus = stack.enter_context(closing(header.spi(self.hertz)))

    @abstractmethod
    def frame(self, leds: list[bytes]) -> bytes:
        """All that is sent to show these LEDs, of which the first is nearest to the Pi.

        Each has a byte for each of its colours, already in the strip's order.
        """

    def write(self, lit: Signals, signals: Signals) -> None:
        self._bus.write(self.frame(self._palette.leds(lit, signals)))


class Apa102(Strip):
    """It also drives the SK9822."""

    hertz = 2_000_000
    colour_order = "bgr"

    def frame(self, leds: list[bytes]) -> bytes:
        # The chip's own dimming flickers, which a camera sees, so it is left at full.
        # That takes one byte before each LED, and the empty item gives the first LED its own.
        undimmed = b"\xff".join([b"", *leds])
        # The SK9822 needs four bytes to latch, and each LED holds the data back by half a bit.
        ending = bytes(4 + math.ceil(len(leds) / 16))
        return bytes(4) + undimmed + ending


@lru_cache
def _pulses(led: bytes) -> bytes:
    """A WS2812 has no clock. Each bit is one byte of SPI: a long pulse for 1, a short for 0."""
    return bytes(0xF0 if bit == "1" else 0xC0 for value in led for bit in f"{value:08b}")


class Ws2812(Strip):
    hertz = 6_400_000
    colour_order = "grb"
    _PAUSE = bytes(240)  # This holds the line low for 300 microseconds, which ends a frame.

    def frame(self, leds: list[bytes]) -> bytes:
        return self._PAUSE + b"".join(map(_pulses, leds)) + self._PAUSE


class Sk6812(Ws2812):
    """It takes a WS2812's pulses, and has a fourth LED, which is white."""

    colour_order = "grbw"
