"""Listens to the dice's bridge all through set-up, and lets go of whatever is thrown.

A bridge keeps each throw until it is on record. Left alone, it would put the trial throws to the
crew as soon as the table opened.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

from tablectl.config.table.devices import SerialConfig
from tablectl.config.table.file import Config
from tablectl.service import wiring
from tablectl.table.state import Table
from tablectl.table.throws.readings import Reading

if TYPE_CHECKING:
    from tablectl.devices.dice.serial_dice import SerialDice
    from tablectl.sim.hardware import SimulatedHardware


class HeldBridge:
    def __init__(self, simulated: "SimulatedHardware | None") -> None:
        self.serial: SerialDice | None = None
        self._simulated = simulated
        self._section: SerialConfig | None = None
        self._table = Table()
        self._last_throw: Reading | None = None

    def hold(self, config: Config, table: Table) -> None:
        """Opens the config's bridge, unless it is open already."""
        if config.serial == self._section:
            return
        self.close()
        self._section = config.serial
        self.serial = wiring.serial_of(config, self._simulated)
        self.follow(table)
        if self.serial:
            self.serial.start(self._let_go)

    def follow(self, table: Table) -> None:
        """Tells the bridge of any dice that have been enrolled."""
        self._table = table
        expected = table.expected_of_sensors()
        if self._last_throw:
            expected = replace(expected, resume_points=self._last_throw.resume_points)
        if self.serial:
            self.serial.expect(expected)

    def _let_go(self, throw: Reading) -> None:
        self._last_throw = throw
        self.follow(self._table)

    def close(self) -> None:
        if self.serial:
            self.serial.stop()
        self.serial = None
        self._section = None
