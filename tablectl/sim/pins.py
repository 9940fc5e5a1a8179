"""A Pi 5's header, made of gpiozero's mock pins, and a second header that no Pi has."""

import time
from typing import Any

from gpiozero.pins import HeaderInfo
from gpiozero.pins.mock import MockFactory, MockPin

from tablectl.config.table.simulated import EXTRA_PINS
from tablectl.waiting import wait_for

PI_5 = "d04170"  # This is the board's revision code.
LONGEST_PRESS_S = 30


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
    reads = 0

    def _get_state(self) -> Any:
        self.reads += 1
        return super()._get_state()

    def _change_state(self, value: bool) -> Any:
        del self.states[:-100]  # Otherwise a flashing lamp's history would fill the memory.
        return super()._change_state(value)


class SimulatedPins(MockFactory):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(PI_5, _Pin)
        self.bus = _Bus()

    def _get_board_info(self) -> Any:
        board = super()._get_board_info()
        _, plain = next(board.find_pin(EXTRA_PINS.start - 1))
        pins = {}
        for gpio in EXTRA_PINS:
            name = f"GPIO{gpio}"
            pins[gpio] = plain._replace(number=gpio, name=name, names=frozenset({gpio, name}))
        extra = HeaderInfo("EXTRA", rows=len(pins), columns=1, pins=pins)
        return board._replace(headers={**board.headers, extra.name: extra})

    def hold_contact(self, gpio: int, closed: bool, seconds: float) -> None:
        """Closes or opens a button until it has been seen so for this long, on any slow machine."""
        pin = self.pin(gpio)
        if closed:
            pin.drive_low()
        else:
            pin.drive_high()
        self._wait_until_read(pin)
        time.sleep(seconds)
        self._wait_until_read(pin)

    def _wait_until_read(self, pin: _Pin) -> None:
        # By a third read, the reader has acted on a pass that it began after this call.
        enough = pin.reads + 3
        if not wait_for(lambda: pin.reads >= enough, LONGEST_PRESS_S):
            raise TimeoutError("nothing is reading the buttons")

    def spi(self, **_: int) -> _Bus:
        return self.bus
