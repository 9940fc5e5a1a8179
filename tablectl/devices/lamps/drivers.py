"""Direct pins, LED strips and shift registers."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from tablectl.devices.gpio import Header
from tablectl.devices.lamps.patterns import LOOKS
from tablectl.table.showing.signals import LOSE, POINT, WAITING, WIN, Signals

STRIPS = ("apa102", "sk9822", "ws2812")
COLOUR_MA, IDLE_MA = 20, 1  # of an RGB LED: each colour at full, and the chip itself
WS2812_BITS = [bytes(0xF0 if value & 0x80 >> n else 0xC0 for n in range(8)) for value in range(256)]
WS2812_PAUSE = bytes(240)
SPI_BUFFER = Path("/sys/module/spidev/parameters/bufsiz")
FIRST_SERVED = (POINT, WAITING, WIN, LOSE)


class Driver(Protocol):
    def write(self, lit: Signals, signals: Signals) -> str | None:
        """`lit` is the part of `signals` that is alight now. Gives any trouble short of a fault."""


@dataclass(frozen=True)
class Chain:
    """Lamps on the SPI bus."""

    driver: str
    lamps: Sequence[str | None]  # of each LED or output, from the Pi outwards
    brightness: int  # per cent, on a strip
    max_milliamps: int
    milliamps_each: int  # of a register's output
    enable_pin: int | None  # a register's, which is active low


class Pins:
    def __init__(
        self, pins: Mapping[str, int], active_high: bool, header: Header, stack: ExitStack
    ) -> None:
        self._outputs = {
            lamp: stack.enter_context(closing(header.output(gpio, active_high)))
            for lamp, gpio in pins.items()
        }

    def write(self, lit: Signals, signals: Signals) -> None:
        for lamp in sorted(self._outputs, key=lambda lamp: lamp in lit):  # off before on
            self._outputs[lamp].value = lamp in lit


def open_chain(chain: Chain, header: Header, stack: ExitStack) -> Driver:
    return (Strip if chain.driver in STRIPS else Registers)(chain, header, stack)


class Strip:
    def __init__(self, chain: Chain, header: Header, stack: ExitStack) -> None:
        self._chain, self._timed = chain, chain.driver == "ws2812"
        needed = len(self._frame({}, 0))
        if SPI_BUFFER.exists() and needed > int(SPI_BUFFER.read_text()):
            fix = "add spidev.bufsiz=65536 to /boot/firmware/cmdline.txt, and reboot"
            raise OSError(f"{len(chain.lamps)} LEDs need an SPI buffer of {needed} bytes; {fix}")
        self._bus = stack.enter_context(
            closing(header.spi(6_400_000 if self._timed else 2_000_000))
        )

    def write(self, lit: Signals, signals: Signals) -> None:
        # Reckoned as if every flashing lamp were on, or the steady ones would pulse with them.
        chain = self._chain
        wanted = sum(sum(LOOKS[signals[lamp]].colour) for lamp in chain.lamps if lamp in signals)
        spare = chain.max_milliamps - IDLE_MA * len(chain.lamps)
        level = min(chain.brightness / 100, spare / max(wanted / 255 * COLOUR_MA, 1))
        self._bus.write(self._frame(lit, level))

    def _frame(self, lit: Signals, level: float) -> bytes:
        leds = {signal: self._led(look.colour, level) for signal, look in LOOKS.items()}
        lamps, dark = self._chain.lamps, self._led((0, 0, 0), 0)
        body = b"".join(leds[lit[lamp]] if lamp in lit else dark for lamp in lamps)
        if self._timed:
            return WS2812_PAUSE + body + WS2812_PAUSE
        return bytes(4) + body + bytes(4 + -(-len(lamps) // 16))

    def _led(self, colour: Sequence[int], level: float) -> bytes:
        red, green, blue = (int(part * level) for part in colour)
        if self._timed:
            return WS2812_BITS[green] + WS2812_BITS[red] + WS2812_BITS[blue]
        return bytes([0xFF, blue, green, red])  # its own dimming flickers, which a camera sees


class Registers:
    """SPI's select line is their latch."""

    def __init__(self, chain: Chain, header: Header, stack: ExitStack) -> None:
        self._chain = chain
        self._bus = stack.enter_context(closing(header.spi(1_000_000)))
        self.write({}, {})  # they power up holding anything, so this comes before enabling
        if chain.enable_pin is not None:
            stack.enter_context(closing(header.output(chain.enable_pin, False))).value = True

    def write(self, lit: Signals, signals: Signals) -> str | None:
        """An output cannot be dimmed, so past the cap the least needed stay dark."""
        chain = self._chain
        wanted = [(n, lamp) for n, lamp in enumerate(chain.lamps) if lamp and lamp in signals]
        wanted.sort(key=lambda output: FIRST_SERVED.index(signals[output[1]]))
        most = chain.max_milliamps // chain.milliamps_each
        bits = sum(1 << n for n, lamp in wanted[:most] if lamp in lit)
        self._bus.write(bits.to_bytes(-(-len(chain.lamps) // 8), "big"))
        over = len(wanted) - most
        return f"{over} outputs are dark, to keep within max_milliamps" if over > 0 else None
