"""One tab of the set-up page, which holds whatever devices it shows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from tablectl.mqtt.setup_view import SetUpView
from tablectl.setup.bridge import HeldBridge
from tablectl.setup.draft import Draft
from tablectl.setup.lessons import Lessons
from tablectl.setup.trials import Trials
from tablectl.setup.values import Look
from tablectl.table.state import Table

if TYPE_CHECKING:
    from tablectl.sim.hardware import SimulatedHardware


@dataclass(frozen=True)
class TabContext:
    """What a tab is opened with. All but `table` last as long as set-up does."""

    # This gives the draft as it stands.
    draft: Callable[[], Draft]
    simulated: "SimulatedHardware | None"
    show_live: Callable[[bytes], None]
    bridge: HeldBridge
    # Each camera's are under the name of its section.
    trials: Mapping[str, Trials]
    lessons: Lessons
    # This is the table as the draft would leave it.
    table: Table = field(default_factory=Table)


class Tab(Protocol):
    def fill_in(self, view: SetUpView, look: Look, table: Table) -> SetUpView:
        """Adds its own part. It must not wait for a device."""

    def close(self) -> None:
        """Lets go of its devices."""
