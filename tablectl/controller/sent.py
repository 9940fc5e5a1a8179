"""A command on its way in, and what comes of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from tablectl.devices.inputs.console import KeyedCommand
from tablectl.journal.evidence.pictures import Picture
from tablectl.journal.rolls import RollList
from tablectl.mqtt.payloads import FilePart
from tablectl.mqtt.setup_view import SetUpView
from tablectl.rules.payout import Payout
from tablectl.rules.refusal import Refusal
from tablectl.table.events import Event
from tablectl.table.showing.recall import Recalled
from tablectl.table.state import Table
from tablectl.table.supervision.change import NewRules
from tablectl.wire.messages import SentId


@dataclass(frozen=True)
class Sent:
    """A command, still as bytes. Only `tablectl play` sends one with no station."""

    # It may hold a PIN, which must stay out of the log.
    payload: bytes = field(repr=False)
    station: str | None = None
    # This is when it arrived, which may be well before the loop gets to it.
    at: float = 0.0
    # This is set if it came from the table's own buttons or keypad.
    keyed: KeyedCommand | None = None


@dataclass(frozen=True)
class Checked:
    """What the slow checks have found about a command so far."""

    supervisor: str | None = None
    rules: NewRules | None = None
    refusal: Refusal | None = None


class SlowCheck(Enum):
    PIN = auto()
    RULES = auto()
    SETUP = auto()


@dataclass(frozen=True)
class Deferred:
    """The command needs a check that would hold up the game. Handle it again with the result."""

    kind: SlowCheck
    work: Callable[[], Checked]


@dataclass(frozen=True)
class Recorded:
    event: Event
    # This is the screen, of those that share the station's name, at which it was pressed.
    screen: str | None = None


@dataclass(frozen=True)
class Repeated:
    """This id was accepted before, so it has no second effect."""

    event: Event
    table_then: Table


@dataclass(frozen=True)
class Previewed:
    event: Event
    table_after: Table


@dataclass(frozen=True)
class EventList:
    events: tuple[Event, ...]


Found = Payout | EventList | RollList | Picture | Recalled | FilePart | SetUpView
CommandOutcome = Recorded | Repeated | Previewed | Found | Refusal


@dataclass(frozen=True)
class Handled:
    """What came of a command. `replies` turns this into what its sender is told."""

    sent_id: SentId | None
    outcome: CommandOutcome
