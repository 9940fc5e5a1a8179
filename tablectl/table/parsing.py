"""How JSON becomes a command. Each field has its check, its words and its JSON Schema."""

import json
import re
from collections.abc import Callable
from dataclasses import MISSING, fields
from typing import Any, NamedTuple, TypeVar

from tablectl.config.settings import unknown_key
from tablectl.rules.codec import Json
from tablectl.rules.money import MOST
from tablectl.rules.refusal import Refusal
from tablectl.rules.seats import POSITIONS
from tablectl.table.commands import COMMANDS, GAMES, Envelope

MOST_BYTES = 65_536
MOST_CREW = 12
PIN = "[0-9]{6,12}"
T = TypeVar("T")


class Field(NamedTuple):
    fits: Callable[[Any], bool]
    what: str
    schema: Json


def _whole(least: int, most: int, what: str = "") -> Field:
    schema = {"type": "integer", "minimum": least, "maximum": most}
    return Field(lambda value: type(value) is int and least <= value <= most, what, schema)


def _text(longest: int) -> Field:
    return Field(
        lambda value: isinstance(value, str) and len(value) <= longest,
        f"text of up to {longest} characters",
        {"type": "string", "maxLength": longest},
    )


def _like(pattern: str, what: str = "") -> Field:
    schema = {"type": "string", "pattern": f"^{pattern}$"}
    return Field(lambda v: isinstance(v, str) and bool(re.fullmatch(pattern, v)), what, schema)


def _list(item: Field, least: int, most: int, what: str, *, different: bool = False) -> Field:
    def fits(value: Any) -> bool:
        sound = isinstance(value, list) and least <= len(value) <= most
        return sound and all(map(item.fits, value)) and not (different and _repeats(value))

    schema = {"type": "array", "items": item.schema, "minItems": least, "maxItems": most}
    return Field(fits, what, schema | {"uniqueItems": different})


def _repeats(items: list[Any]) -> bool:
    return len(set(items)) < len(items)


_FACE = _whole(1, 6, "a face from 1 to 6")
_PLAYER = _whole(min(POSITIONS), max(POSITIONS), "a position from 1 to 16")
_FLAG = Field(lambda value: isinstance(value, bool), "true or false", {"type": "boolean"})
_NAME = _like(r"(?=.*\S)[^\x00-\x1f]{1,60}", "a name of up to 60 characters")
_DIE_IDS = _list(
    _like("[A-Za-z0-9][A-Za-z0-9_-]{0,11}"),
    *(0, 100, "a list of dice's ids, each of up to 12 letters, digits, dashes or underscores"),
)
FIELDS = {
    "dice": _list(_FACE, 2, 2, "two faces from 1 to 6, such as [3,4]"),
    "players": _list(_PLAYER, 0, 16, "a list of different positions from 1 to 16", different=True),
    "crew": _list(
        _NAME, 1, MOST_CREW, f"a list of 1 to {MOST_CREW} names, each of up to 60 characters"
    ),
    "dice_set": _NAME,
    "die": _FACE,
    "amount": _whole(0, MOST, f"a whole number of cents from 0 to {MOST}; 1000 is 10.00"),
    "on": Field(
        lambda v: v is None or _FLAG.fits(v), "true, false or null", {"type": ["boolean", "null"]}
    ),
    "game": Field(lambda value: value in GAMES, '"craps" or "barbudi"', {"enum": list(GAMES)}),
    "bet": _text(60),
    "reason": _text(500),
    "rules": _text(MOST_BYTES),
    "beat": _whole(0, 2**53, "the `beat` of a status"),
    "pin": _like(PIN, "6 to 12 digits, in quotes"),
    **dict.fromkeys(("player", "for_shooter", "for_fader", "thrower"), _PLAYER),
    **dict.fromkeys(
        ("proposal", "roll", "after", "before", "seq", "seen"), _whole(0, 2**53, "an event's seq")
    ),
    **dict.fromkeys(("two_shot", "agreed", "preview"), _FLAG),
    **dict.fromkeys(("add", "remove"), _DIE_IDS),
}
_ENVELOPE = [field.name for field in fields(Envelope)]


def read_message(payload: bytes) -> Json:
    if len(payload) > MOST_BYTES:
        raise Refusal("invalid", f"A command may be at most {MOST_BYTES} bytes.")
    try:
        message = json.loads(payload.decode("utf-8-sig"), object_pairs_hook=_each_key_once)
    except (ValueError, RecursionError) as error:
        raise Refusal(
            "invalid", f"A command is a JSON object in UTF-8; this is not ({error})."
        ) from None
    if not isinstance(message, dict):
        raise Refusal("invalid", 'A command is a JSON object, such as {"cmd":"roll","dice":[3,4]}.')
    return message


def _each_key_once(pairs: list[tuple[str, Any]]) -> Json:
    if len(message := dict(pairs)) < len(pairs):
        raise Refusal("invalid", "A field is given twice; give each once.")
    return message


def id_of(message: Json) -> str | int | None:
    """The sender's id, if it gave a usable one."""
    given = message.get("id")
    usable = (
        0 < len(given) <= 128 if isinstance(given, str) else _whole(-(2**64), 2**64).fits(given)
    )
    return given if usable else None


def parse(message: Json) -> object:
    name = message.get("cmd")
    kind = COMMANDS.get(name.lower()) if isinstance(name, str) else None
    if kind is None:
        raise Refusal("invalid", f"`cmd` must be one of: {', '.join(COMMANDS)}.")
    known = ["id", *(field.name for field in fields(kind)), *_ENVELOPE]
    for key in sorted(message.keys() - {"cmd", *known}):
        raise Refusal("invalid", f"{name}: `{key[:40]}` {unknown_key(key[:40], known)}.")
    return _filled(kind, message)


def envelope(message: Json) -> Envelope:
    return _filled(Envelope, message)


def _filled(kind: type[T], message: Json) -> T:
    values = {}
    for field in fields(kind):  # type: ignore[arg-type]
        key = field.name
        if message.get(key) is None and field.default is not MISSING:
            continue
        if key not in message or not FIELDS[key].fits(message[key]):
            raise Refusal("invalid", f"{message['cmd']} needs `{key}`: {FIELDS[key].what}.")
        values[key] = _tidied(key, message[key])
    return kind(**values)


def _tidied(key: str, value: Any) -> Any:
    match key:
        case "dice":
            return tuple(value)
        case "players":
            return tuple(sorted(value))
        case "add" | "remove":
            return tuple(sorted({die.lower() for die in value}))
        case "crew":
            return tuple(name.strip() for name in value)
        case "dice_set":  # one set, however it is typed, has one tally
            return " ".join(value.upper().split())
        case "bet":
            return value.strip().lower()
    return value
