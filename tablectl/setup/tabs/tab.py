"""One tab of the set-up page, which holds whatever devices it shows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from tablectl.config.table.file import Config
from tablectl.mqtt.setup_view import SetUpView
from tablectl.setup.bridge import HeldBridge
from tablectl.setup.values import Look
from tablectl.table.state import Table

if TYPE_CHECKING:
    from tablectl.sim.hardware import SimulatedHardware


@dataclass(frozen=True)
class TabContext:
    """What a tab is opened with."""

    config: Config
    table: Table
    simulated: "SimulatedHardware | None"
    show_live: Callable[[bytes], None]
    bridge: HeldBridge


class Tab(Protocol):
    def fill_in(self, view: SetUpView, look: Look, table: Table) -> SetUpView:
        """Adds its own part. It must not wait for a device."""

    def close(self) -> None:
        """Lets go of its devices."""
