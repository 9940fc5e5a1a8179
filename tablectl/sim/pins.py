"""A Pi 5's header, of gpiozero's mock pins."""

from typing import Any

from gpiozero.pins.mock import MockFactory, MockPin

PI_5 = "d04170"


class _Bus:
    """Whole bytes at once: gpiozero's mock SPI would take a second over one layout."""

    def __init__(self) -> None:
        self.rate, self.sent = 0, b""

    def write(self, data: bytes) -> None:
        self.sent = bytes(data)

    def close(self) -> None:
        """What it last sent stays, as it does in a strip."""


class _Pin(MockPin):  # type: ignore[misc]
    def _change_state(self, value: bool) -> Any:
        del self.states[:-100]  # or a flashing lamp's history would fill the memory
        return super()._change_state(value)


class SimulatedPins(MockFactory):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(PI_5, _Pin)
        self.bus = _Bus()

    def spi(self, **_: int) -> _Bus:
        return self.bus
