"""What the loop asks of a sensor, which reads dice, and of an input, which the crew presses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from tablectl.health import Health
from tablectl.table.throws.readings import ElectronicDie, Expected, Reading


@dataclass(frozen=True)
class Press:
    source: str
    key: str  # It is a face, or a word such as `confirm`.
    at: float


class Sensor(Protocol):
    """The loop calls these on its own thread, so none but `stop` may wait for the device."""

    @property
    def name(self) -> str:
        """The `source` of its readings, and its key in the status. No two sensors share one."""

    @property
    def moving(self) -> bool:
        """Whether it sees dice in the air."""

    def start(self, deliver: Callable[[Reading], None]) -> None:
        """From now on it calls `deliver` once for each throw, on any thread."""

    def stop(self) -> None: ...

    def health(self) -> Health: ...

    def expect(self, expected: Expected) -> None:
        """Called before `start`, and again whenever the table may have changed."""

    def electronic_dice(self) -> Mapping[str, ElectronicDie] | None:
        """The dice in reach, by their ids. A sensor that has no such dice gives None."""


class Input(Protocol):
    """Buttons, or a keypad. Its methods are a sensor's, but it delivers presses."""

    @property
    def name(self) -> str: ...

    def start(self, deliver: Callable[[Press], None]) -> None: ...

    def stop(self) -> None: ...

    def health(self) -> Health: ...
