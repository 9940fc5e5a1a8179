"""What every lamp driver is, and what one on a chain is given."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from tablectl.devices.lamps.patterns import Colour
from tablectl.language.message import Message
from tablectl.rules.showing import Signal, Signals


class Driver(Protocol):
    def write(self, lit: Signals, signals: Signals) -> Message | None:
        """Lights `lit`, which is the part of `signals` that is not between flashes just now.

        It gives any trouble that leaves it working. If it raises, it is closed and opened again.
        The table's loop calls it, so neither it nor opening the driver may wait for a network.
        """


class Address(NamedTuple):
    """Where a WLED is."""

    host: str
    port: int  # It takes frames here.
    http_port: int


@dataclass(frozen=True)
class Chain:
    """Lamps that are wired one after another."""

    driver: str
    lamps: Sequence[str | None]  # Each LED or output has an entry, from the Pi outwards.
    brightness: int  # It is in per cent, and only a strip has one.
    max_milliamps: int
    milliamps_each: int  # One output of a register draws this.
    enable_pin: int | None  # Only registers have one, and it is active low.
    colours: Mapping[Signal, Colour]
    colour_order: str | None  # Without one, a strip uses the usual order for its chip.
    address: Address | None  # Only a WLED has one.
