"""The payloads that only MQTT has. Events, the view and the layout are the table's own types."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from tablectl.health import Health
from tablectl.journal.evidence.pictures import Picture
from tablectl.journal.rolls import RollList
from tablectl.language.message import Message
from tablectl.language.wording import Wording
from tablectl.mqtt.setup_view import SetUpView
from tablectl.rules.payout import Payout
from tablectl.rules.wire_hints import Flat, Omissible
from tablectl.table.events import Event
from tablectl.table.showing.recall import Recalled
from tablectl.table.showing.view import View
from tablectl.table.throws.readings import ElectronicDie
from tablectl.table.throws.same_throw import EarlierAnswer
from tablectl.wire.messages import SentId

LATENCY_BOUNDS_S = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5)


@dataclass(frozen=True, kw_only=True)
class TableFigures:
    """These are for monitoring. The counts begin afresh each time that the table starts."""

    # These are the sensors' readings by their `score`. One that stood by itself is `unchecked`.
    readings: Mapping[str, int]
    # These count the commands that were on disk and sent within 5, 10, 25, 50, 100, 250, 500, 1000
    # and 2500 ms, each in only the first that fits, and then those that were slower.
    commands: tuple[int, ...]
    # This is the time that they took in all.
    commands_s: float
    # This is in bytes.
    disk_free: Omissible[int | None] = None
    # This is the processor's, in degrees Celsius.
    temperature: Omissible[int | None] = None
    # The oldest unarchived event has waited this long. It is absent if the table has no archive.
    archive_lag_s: Omissible[int | None] = None


@dataclass(frozen=True, kw_only=True)
class Status:
    """Retained, and the last will. It is live only while a new one comes every second."""

    version: Literal[1] = 1
    online: bool
    # This is new every second.
    beat: Omissible[int | None] = None
    # This is in rolls an hour, over the last 15 minutes.
    pace: Omissible[int | None] = None
    devices: Omissible[Mapping[str, Health] | None] = None
    dice: Omissible[Mapping[str, ElectronicDie] | None] = None
    # This is the controller's own version, where `version` is this payload's.
    software: Omissible[str | None] = None
    figures: Omissible[TableFigures | None] = None


OFFLINE = Status(online=False)


@dataclass(frozen=True)
class LiveView:
    """What the camera sees now, in base64."""

    jpeg: str


@dataclass(frozen=True)
class SensorReceipt:
    """It goes to someone's own sensor. With an `id`, that reading need not be sent again."""

    beat: int
    id: Omissible[SentId | None] = None
    refused: Omissible[Message | None] = None


@dataclass(frozen=True)
class Preview:
    """What a command would do. Nothing was recorded."""

    event: Event
    state: View


@dataclass(frozen=True, kw_only=True)
class FilePart:
    """Some bytes of a record. The file has no size while it is still being made."""

    name: str
    size: int | None
    base64: str


@dataclass(frozen=True, kw_only=True)
class Accepted:
    """It holds the event that a command made, or whatever else was asked for."""

    ok: Literal[True] = True
    id: Omissible[SentId | None] = None
    # This id was accepted before, and this is the reply that it got then.
    repeat: Omissible[bool] = False
    abridged: Omissible[bool] = False
    event: Omissible[Event | None] = None
    preview: Omissible[Preview | None] = None
    payout: Omissible[Payout | None] = None
    events: Omissible[tuple[Event, ...] | None] = None
    roll_list: Flat[Omissible[RollList | None]] = None
    picture: Omissible[Picture | None] = None
    recalled: Omissible[Recalled | None] = None
    file: Omissible[FilePart | None] = None
    setup: Omissible[SetUpView | None] = None
    state: View


@dataclass(frozen=True, kw_only=True)
class Refused:
    """The command was not carried out. A later version may add reasons."""

    ok: Literal[False] = False
    id: Omissible[SentId | None] = None
    reason: str
    message: Message
    wording: Omissible[Wording | None] = None
    # This is set when a person answers a throw that someone has answered already.
    answered: Omissible[EarlierAnswer | None] = None
    abridged: Omissible[bool] = False
    state: View


Reply = Accepted | Refused
