"""What the set-up page may send with each step. The files' own checks then judge each setting."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tablectl.config.lamps.lamp_map import MOST_LEDS
from tablectl.language.message import Message
from tablectl.rules.money import MOST_CENTS
from tablectl.rules.refusal import Reason, Refusal
from tablectl.table.commands import SetUpStep
from tablectl.wire.checks import DIE_ID_PATTERN, NAME_PATTERN, PIN_PATTERN

MOST_CORNERS = 200
MOST_ZONES = 100

Text = Annotated[str, Field(max_length=2000)]
Led = Annotated[int, Field(ge=1, le=MOST_LEDS)]
Cents = Annotated[int, Field(ge=1, le=MOST_CENTS)]
Share = Annotated[float, Field(ge=0, le=1)]
Corner = Annotated[list[Share], Field(min_length=2, max_length=2)]
Corners = Annotated[list[Corner], Field(min_length=3, max_length=MOST_CORNERS)]
CameraSection = Literal["camera", "second_camera"]


class Values(BaseModel):
    model_config = ConfigDict(
        strict=True, extra="forbid", frozen=True, regex_engine="python-re", allow_inf_nan=False
    )


class Look(Values):
    """What the page shows now. The devices follow it, so a lost reply does no harm."""

    tab: Literal["camera", "house", "lamps", "dice", "pins", "doctor", "teaching"]
    camera: CameraSection = "camera"
    # Without this, the LED that was last lit stays so.
    lit: Led | None = None
    # A new number starts the doctor's checks afresh.
    attempt: int = 0
    # The page has the pictures of the trials up to this one.
    pictured: int = 0


class CameraSource(Values):
    camera: CameraSection = "camera"
    source: Text | None = Field(repr=False)


class Zones(Values):
    camera: CameraSection = "camera"
    area: Corners | None
    ignored: Annotated[list[Corners], Field(max_length=MOST_ZONES)]


class ThrowsFrom(Values):
    camera: CameraSection = "camera"
    side: Text


class TrialMark(Values):
    camera: CameraSection = "camera"
    verdict: Literal["right", "wrong", "missed", "again"]
    number: int = 0


class Teach(Values):
    camera: CameraSection = "camera"
    action: Literal["learn", "undo", "forget"]


class HouseSettings(Values):
    """Only what is given changes."""

    preset: Text | None = None
    minimum: Cents | None = None
    maximum: Cents | None = None
    currency: Text | None = None
    language: Text | None = None
    accept: Text | None = None


class ChainSettings(Values):
    driver: Text | None
    host: Text | None = None
    colour_order: Text | None = None
    leds: Led | None = None


class LampMap(Values):
    """Each run is the lamps that some LEDs share, and how many LEDs there are."""

    class Run(Values):
        lamps: list[Annotated[str, Field(pattern=r"^\w{1,60}\Z")]]
        leds: Led

    runs: Annotated[list[Run], Field(max_length=MOST_LEDS)]


class SerialPort(Values):
    port: Text | None


class Enrolment(Values):
    die: Annotated[str, Field(pattern=rf"^{DIE_ID_PATTERN}\Z")]
    counts: bool


class SupervisorsPin(Values):
    name: Annotated[str, Field(pattern=rf"^{NAME_PATTERN}\Z")]
    pin: Annotated[str, Field(pattern=rf"^{PIN_PATTERN}\Z")] | None = Field(repr=False)


class AskChanges(Values):
    """Asks what the draft holds. Any screen may do so."""


class Done(Values):
    """Applies the whole draft, and opens the table."""


class Close(Values):
    """Drops the whole draft, and opens the table."""


Change = (
    CameraSource
    | Zones
    | ThrowsFrom
    | HouseSettings
    | ChainSettings
    | LampMap
    | SerialPort
    | Enrolment
    | SupervisorsPin
)
AnyStep = Look | Change | TrialMark | Teach | AskChanges | Done | Close
STEPS: dict[str, type[AnyStep]] = {
    "look": Look,
    "camera": CameraSource,
    "zones": Zones,
    "throws_from": ThrowsFrom,
    "mark": TrialMark,
    "teach": Teach,
    "house": HouseSettings,
    "chain": ChainSettings,
    "map": LampMap,
    "serial": SerialPort,
    "enrol": Enrolment,
    "pin": SupervisorsPin,
    "changes": AskChanges,
    "done": Done,
    "close": Close,
}


def values_of(command: SetUpStep) -> AnyStep:
    if command.step not in STEPS:
        raise Refusal(Reason.INVALID, Message("setup.unknown_step", steps=tuple(STEPS)))
    try:
        return STEPS[command.step].model_validate(command.values or {})
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"]))[:60]
        message = Message("setup.bad_value", field=field, problem=fault["msg"])
        raise Refusal(Reason.INVALID, message) from None
