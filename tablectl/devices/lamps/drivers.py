"""The drivers that a config can name for its chain of lamps."""

from collections.abc import Callable
from contextlib import ExitStack
from enum import Enum, auto
from typing import NamedTuple

from tablectl.devices.gpio import Header
from tablectl.devices.lamps import registers, strips, wled
from tablectl.devices.lamps.chain import Chain, Driver


class ChainKind(Enum):
    """This decides which settings a chain takes, and how its places are listed."""

    STRIP = auto()  # Its LEDs have colours, and can be dimmed.
    REGISTERS = auto()  # Its outputs are on or off, with eight to a chip.
    NETWORK = auto()  # It is a strip with a controller of its own, and uses none of our pins.


class ChainDriver(NamedTuple):
    open: Callable[[Chain, Header, ExitStack], Driver]  # What it opens, it leaves on the stack.
    kind: ChainKind
    may_have_white: bool = False  # If so, its colour order may have a fourth letter.


DRIVERS = {
    "apa102": ChainDriver(strips.Apa102, ChainKind.STRIP),
    "sk9822": ChainDriver(strips.Apa102, ChainKind.STRIP),
    "ws2812": ChainDriver(strips.Ws2812, ChainKind.STRIP, may_have_white=True),
    "sk6812": ChainDriver(strips.Sk6812, ChainKind.STRIP, may_have_white=True),
    "wled": ChainDriver(wled.Wled, ChainKind.NETWORK),
    "tpic6b595": ChainDriver(registers.Registers, ChainKind.REGISTERS),
    "74hc595": ChainDriver(registers.Registers, ChainKind.REGISTERS),
}


def is_strip(driver: str) -> bool:
    return DRIVERS[driver].kind is not ChainKind.REGISTERS


def open_chain(chain: Chain, header: Header, stack: ExitStack) -> Driver:
    return DRIVERS[chain.driver].open(chain, header, stack)
