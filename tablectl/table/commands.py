"""The vocabulary shared by `play`, MQTT and the station, and how JSON becomes a command."""

import json
import re
from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields
from typing import Any

from tablectl.rules import commands as game
from tablectl.rules.codec import Json
from tablectl.rules.commands import Dice
from tablectl.rules.money import MOST
from tablectl.rules.refusal import Refusal
from tablectl.rules.seats import POSITIONS
from tablectl.rules.settings import unknown_key

MOST_BYTES = 65_536
MOST_ENROLLED = 8  # their ids must fit one line of the serial protocol
DIE_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,11}")
GAMES = ("craps", "barbudi")


@dataclass(frozen=True)
class Roll:
    dice: Dice
    proposal: int | None = None


@dataclass(frozen=True)
class NoRoll:
    reason: str = ""
    proposal: int | None = None


@dataclass(frozen=True)
class Confirm:
    proposal: int


@dataclass(frozen=True)
class DiceOut:
    pass


@dataclass(frozen=True)
class Void:
    reason: str = ""
    roll: int | None = None


@dataclass(frozen=True)
class Correct:
    dice: Dice
    reason: str = ""
    roll: int | None = None
    thrower: int | None = None


@dataclass(frozen=True)
class Change:
    game: str | None = None
    rules: str | None = None
    reason: str = ""


@dataclass(frozen=True)
class Enrol:
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    reason: str = ""


@dataclass(frozen=True)
class Payout:
    bet: str
    amount: int


@dataclass(frozen=True)
class Events:
    after: int


COMMANDS: dict[str, type] = {
    "roll": Roll,
    "no_roll": NoRoll,
    "confirm": Confirm,
    "dice_out": DiceOut,
    "void": Void,
    "correct": Correct,
    "change": Change,
    "enrol": Enrol,
    "payout": Payout,
    "events": Events,
    "seat": game.Seat,
    "bet": game.SetBet,
    "working": game.Working,
    "pass_dice": game.PassDice,
    "draw": game.Draw,
    "new_draw": game.NewDraw,
    "stake": game.Stake,
    "cover": game.Cover,
    "side_bet": game.SideBet,
    "decline": game.Decline,
    "second_shot": game.SecondShot,
    "turn": game.Turn,
}

Check = tuple[Callable[[Any], bool], str]


def _whole(least: int, most: int) -> Callable[[Any], bool]:
    return lambda value: type(value) is int and least <= value <= most


def _text(longest: int) -> Check:
    return lambda v: isinstance(v, str) and len(v) <= longest, f"text of up to {longest} characters"


_face, _position = _whole(1, 6), _whole(min(POSITIONS), max(POSITIONS))
_PLAYER: Check = _position, "a position from 1 to 16"
_SEQ: Check = _whole(0, 2**53), "an event's seq"
_FLAG: Check = lambda value: isinstance(value, bool), "true or false"
_DICE_IDS: Check = (
    lambda v: isinstance(v, list) and all(isinstance(i, str) and DIE_ID.fullmatch(i) for i in v),
    "a list of dice's ids, each of up to 12 letters, digits, dashes or underscores",
)
FIELDS: dict[str, Check] = {
    "dice": (
        lambda v: isinstance(v, list) and len(v) == 2 and all(map(_face, v)),
        "two faces from 1 to 6, such as [3,4]",
    ),
    "players": (
        lambda v: isinstance(v, list) and all(map(_position, v)) and len(set(v)) == len(v),
        "a list of different positions from 1 to 16",
    ),
    "die": (_face, "a face from 1 to 6"),
    "amount": (_whole(0, MOST), f"a whole number of cents from 0 to {MOST}; 1000 is 10.00"),
    "on": (lambda value: value is None or isinstance(value, bool), "true, false or null"),
    "game": (lambda value: value in GAMES, '"craps" or "barbudi"'),
    "bet": _text(60),
    "reason": _text(500),
    "rules": _text(MOST_BYTES),
    **dict.fromkeys(("player", "for_shooter", "for_fader", "thrower"), _PLAYER),
    **dict.fromkeys(("proposal", "roll", "after"), _SEQ),
    **dict.fromkeys(("two_shot", "agreed"), _FLAG),
    **dict.fromkeys(("add", "remove"), _DICE_IDS),
}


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
    usable = 0 < len(given) <= 128 if isinstance(given, str) else _whole(-(2**64), 2**64)(given)
    return given if usable else None


def parse(message: Json) -> object:
    name = message.get("cmd")
    kind = COMMANDS.get(name.lower()) if isinstance(name, str) else None
    if kind is None:
        raise Refusal("invalid", f"`cmd` must be one of: {', '.join(COMMANDS)}.")
    wanted = {field.name: field for field in fields(kind)}
    for key in sorted(message.keys() - wanted.keys() - {"cmd", "id"}):
        raise Refusal("invalid", f"{name}: `{key[:40]}` {unknown_key(key[:40], ['id', *wanted])}.")
    values = {}
    for key, field in wanted.items():
        if message.get(key) is None and field.default is not MISSING:
            continue
        fits, what = FIELDS[key]
        if key not in message or not fits(message[key]):
            raise Refusal("invalid", f"{name} needs `{key}`: {what}.")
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
        case "bet":
            return value.strip().lower()
    return value
