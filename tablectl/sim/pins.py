"""A Pi 5's header, made of gpiozero's mock pins."""

from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

PI_5 = "d04170"  # This is the board's revision code.


class _Bus:
    """Takes whole bytes at once, as gpiozero's mock SPI would spend a second on one layout."""

    def __init__(self) -> None:
        self.rate = 0
        self.sent = b""

    def write(self, data: bytes) -> None:
        self.sent = bytes(data)

    def close(self) -> None:
        """What it last sent stays, as it does in a strip."""


class _Pin(MockPin):  # type: ignore[misc]
    def _change_state(self, value: bool) -> Any:
        del self.states[:-100]  # Otherwise a flashing lamp's history would fill the memory.
        return super()._change_state(value)


class SimulatedPins(MockFactory):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(PI_5, _Pin)
        self.bus = _Bus()

    def spi(self, **_: int) -> _Bus:
        return self.bus
