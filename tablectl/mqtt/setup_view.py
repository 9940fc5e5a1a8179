"""What the set-up page is told. Only the part for the tab that it shows is filled in."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tablectl.health import Health
from tablectl.language.message import Message
from tablectl.language.wording import Wording, wording_of
from tablectl.rules.commands import Dice
from tablectl.rules.layout import Layout
from tablectl.rules.wire_hints import Omissible
from tablectl.table.throws.readings import ElectronicDie

# These are a polygon's corners, each as fractions of the picture's width and height.
Outline = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class Sentence:
    """`text` is in English, and `wording` is for other languages."""

    text: Message
    wording: Omissible[Wording | None] = field(default=None, init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "wording", wording_of(self.text))


@dataclass(frozen=True, kw_only=True)
class Trial:
    """A throw that the camera saw during set-up. It is in no record."""

    number: int
    dice: Dice
    doubt: Health | None
    came_from: str | None
    # This is what the person at the table has said of it.
    is_right: bool | None = None
    # Only the latest trial has its picture, which is a JPEG in base64.
    jpeg: str | None = None


@dataclass(frozen=True, kw_only=True)
class CameraView:
    has_second: bool
    # These cameras are plugged in.
    attached: tuple[str, ...]
    # Whatever may be secret in a URL is hidden.
    source: str = ""
    health: Health | None = None
    area: Outline | None = None
    ignored: tuple[Outline, ...] = ()
    can_clear: bool = False
    throws_from: str = "anywhere"
    trials: tuple[Trial, ...] = ()
    missed: int = 0


@dataclass(frozen=True, kw_only=True)
class HouseView:
    """The limits are those of the game in play."""

    preset: str
    presets: tuple[str, ...]
    minimum: int | None
    maximum: int | None
    currency: str
    language: str | None
    accept: str


@dataclass(frozen=True, kw_only=True)
class LampsView:
    drivers: tuple[str, ...]
    driver: str | None
    host: str | None
    colour_order: str | None
    health: Health | None
    # These lamps have no area on the layout.
    names: tuple[str, ...]
    # The draft gives these lamps to each LED.
    leds: tuple[tuple[str, ...], ...]
    lit: int
    most_leds: int
    # It is given if the draft has changed the rules.
    layout: Layout | None


@dataclass(frozen=True, kw_only=True)
class DiceView:
    ports: tuple[str, ...]
    port: str | None
    health: Health | None
    dice: Mapping[str, ElectronicDie]
    enrolled: tuple[str, ...]


@dataclass(frozen=True)
class ReportLine:
    part: str
    result: str
    detail: str


@dataclass(frozen=True)
class DoctorView:
    """What the doctor has found so far."""

    running: bool
    lines: tuple[ReportLine, ...]


@dataclass(frozen=True, kw_only=True)
class TeachingView:
    running: bool
    said: tuple[Sentence, ...]
    can_undo: bool
    can_forget: bool


@dataclass(frozen=True, kw_only=True)
class SetUpView:
    config_file: str
    # Done would make these.
    changes: tuple[Sentence, ...]
    camera: Omissible[CameraView | None] = None
    house: Omissible[HouseView | None] = None
    lamps: Omissible[LampsView | None] = None
    dice: Omissible[DiceView | None] = None
    supervisors: Omissible[tuple[str, ...] | None] = None
    doctor: Omissible[DoctorView | None] = None
    teaching: Omissible[TeachingView | None] = None
