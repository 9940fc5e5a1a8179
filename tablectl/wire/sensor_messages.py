"""What someone's own sensor may send, and the checks on it."""

from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tablectl.language.message import Message
from tablectl.rules.refusal import Reason, Refusal
from tablectl.wire.checks import MOST_EXACT
from tablectl.wire.messages import LONGEST_ID, read_message

MOST_BYTES = 2000
MOST_DICE = 6
LONGEST_FIELD_SHOWN = 40
Whole = Annotated[int, Field(ge=0, le=MOST_EXACT)]
Face = Annotated[int, Field(ge=1, le=6)]


class _Sent(BaseModel):
    # If a misspelt `unsure` were ignored, a guess would be taken for a sure reading.
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class SentReading(_Sent):
    """One throw, sent when its dice have stopped."""

    # It is text or a whole number, which this sensor has never used before.
    id: Annotated[str, Field(min_length=1, max_length=LONGEST_ID)] | Whole
    # These are up to six faces. With `unsure` they are a guess, and there may be none.
    dice: Annotated[list[Face], Field(max_length=MOST_DICE)]
    # This says why the crew should key the throw, in up to 200 characters.
    unsure: Annotated[str, Field(pattern=r"^[^\x00-\x1f]{1,200}$")] | None = None
    # The sensor saw the dice thrown. Without this, a reading can stand by itself only after Dice
    # out.
    thrown: bool = False
    # The dice were moving for this long, which is at most 10 s.
    took_s: Annotated[float, Field(ge=0, le=10)] = 1.0
    # This is the last `beat` that it had heard when they stopped, or 0 if it had heard none.
    beat: Whole | None = None


class SensorState(_Sent):
    """A sensor's heartbeat, or its last will."""

    online: bool
    trouble: Annotated[str, Field(pattern=r"^[^\x00-\x1f]{1,200}$")] | None = None


Kind = TypeVar("Kind", bound=_Sent)


def checked(kind: type[Kind], payload: bytes) -> Kind:
    if len(payload) > MOST_BYTES:
        raise Refusal(Reason.INVALID, Message("own_sensor.too_long", most=MOST_BYTES))
    try:
        message = read_message(payload)
    except Refusal:
        raise Refusal(Reason.INVALID, Message("own_sensor.not_json")) from None
    try:
        return kind.model_validate(message)
    except ValidationError as error:
        first = error.errors()[0]
        field = str(first["loc"][0])[:LONGEST_FIELD_SHOWN] if first["loc"] else ""
        problem = Message("own_sensor.bad_field", field=ascii(field), problem=first["msg"])
        raise Refusal(Reason.INVALID, problem) from None
