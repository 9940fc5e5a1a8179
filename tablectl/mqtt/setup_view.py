"""What the set-up page is told. Only the part for the tab that it shows is filled in."""

from collections.abc import Mapping
from dataclasses import dataclass

from tablectl.health import Health
from tablectl.rules.commands import Dice
from tablectl.rules.wire_hints import Omissible
from tablectl.table.throws.readings import ElectronicDie

# These are a polygon's corners, each as fractions of the picture's width and height.
Outline = tuple[tuple[float, ...], ...]


@dataclass(frozen=True, kw_only=True)
class Trial:
    """A throw that the camera saw during set-up. It is in no record."""

    number: int
    dice: Dice
    doubt: Health | None
    came_from: str | None
    # Only the latest trial has its picture, which is a JPEG in base64.
    jpeg: str | None = None


@dataclass(frozen=True, kw_only=True)
class CameraView:
    has_second: bool
    # A URL is cut down to its host.
    source: str = ""
    health: Health | None = None
    area: Outline | None = None
    ignored: tuple[Outline, ...] = ()
    throws_from: str = "anywhere"
    trials: tuple[Trial, ...] = ()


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
    # The saved map gives these lamps to each LED.
    leds: tuple[tuple[str, ...], ...]
    most_leds: int


@dataclass(frozen=True, kw_only=True)
class DiceView:
    ports: tuple[str, ...]
    port: str | None
    health: Health | None
    dice: Mapping[str, ElectronicDie]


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
    # This is what `tablectl teach` said.
    message: str = ""
    can_keep: bool = False


@dataclass(frozen=True, kw_only=True)
class SetUpView:
    config_file: str
    camera: Omissible[CameraView | None] = None
    house: Omissible[HouseView | None] = None
    lamps: Omissible[LampsView | None] = None
    dice: Omissible[DiceView | None] = None
    supervisors: Omissible[tuple[str, ...] | None] = None
    doctor: Omissible[DoctorView | None] = None
    teaching: Omissible[TeachingView | None] = None
