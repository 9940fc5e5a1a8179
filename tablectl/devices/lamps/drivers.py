"""The drivers that a config can name for its chain of lamps."""

from collections.abc import Callable
from contextlib import ExitStack
from enum import Enum, auto
from typing import NamedTuple

from tablectl.devices.gpio import Header
from tablectl.devices.lamps import registers, strips
from tablectl.devices.lamps.chain import Chain, Driver


class Kind(Enum):
    """This decides which settings a chain takes, and how its places are listed."""

    STRIP = auto()  # Its LEDs have colours, and can be dimmed.
    REGISTERS = auto()  # Its outputs are on or off, with eight to a chip.


class ChainDriver(NamedTuple):
    open: Callable[[Chain, Header, ExitStack], Driver]  # What it opens, it leaves on the stack.
    kind: Kind


DRIVERS = {
    "apa102": ChainDriver(strips.Apa102, Kind.STRIP),
    "sk9822": ChainDriver(strips.Apa102, Kind.STRIP),
    "ws2812": ChainDriver(strips.Ws2812, Kind.STRIP),
    "tpic6b595": ChainDriver(registers.Registers, Kind.REGISTERS),
    "74hc595": ChainDriver(registers.Registers, Kind.REGISTERS),
}


def is_strip(driver: str) -> bool:
    return DRIVERS[driver].kind is Kind.STRIP


def open_chain(chain: Chain, header: Header, stack: ExitStack) -> Driver:
    return DRIVERS[chain.driver].open(chain, header, stack)
