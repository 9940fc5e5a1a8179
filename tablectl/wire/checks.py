"""For each kind of value that a command can hold: pydantic's check, and what to tell the sender."""

import re
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, Field, WithJsonSchema

from tablectl.language.catalogue import languages
from tablectl.language.message import Message
from tablectl.rules.commands import (
    BetName,
    Cents,
    DrawnDice,
    Face,
    Player,
    Players,
    Remark,
    ThrownDice,
)
from tablectl.rules.games import FEWEST_DICE, GAMES, MOST_DICE
from tablectl.rules.money import MOST_CENTS
from tablectl.rules.seats import POSITIONS
from tablectl.table.commands import (
    Beat,
    Cause,
    CountKind,
    Crew,
    Denominations,
    DiceSet,
    DieIds,
    Gain,
    GameName,
    LanguageCode,
    Offset,
    Pin,
    Pressed,
    RecordKind,
    RulesText,
    SecretKey,
    Seq,
    StepName,
    StepValues,
    Words,
)
from tablectl.wire.messages import MOST_BYTES

MOST_CREW = 12
MOST_DENOMINATIONS = 30
# A JSON reader that uses doubles holds every whole number up to this exactly.
MOST_EXACT = 2**53
PIN_PATTERN = "[0-9]{6,12}"
NAME_PATTERN = r"(?=.*\S)[^\x00-\x1f]{1,60}"
WORDS_PATTERN = r"(?=[\s\S]*\S)[\s\S]{1,500}"
DIE_ID_PATTERN = "[A-Za-z0-9][A-Za-z0-9_-]{0,11}"


class ValueCheck(NamedTuple):
    annotation: Any
    wanted: Message


def _whole(least: int, most: int) -> Any:
    return Annotated[int, Field(ge=least, le=most)]


def _list_of(item: Any, least: int, most: int) -> Any:
    return Annotated[list[item], Field(min_length=least, max_length=most)]


def _matching(pattern: str, schema: dict[str, Any] | None = None) -> Any:
    """pydantic's own checks of text refuse half an emoji, which a page that cuts text can send."""

    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(pattern)
        return text

    described = {"type": "string", **(schema or {"pattern": f"^{pattern}$"})}
    return Annotated[str, AfterValidator(check), WithJsonSchema(described)]


def _text(most: int) -> ValueCheck:
    checked = _matching(rf"(?s).{{0,{most}}}", {"maxLength": most})
    return ValueCheck(checked, Message("fields.text", most=most))


def _one_of(*choices: str) -> ValueCheck:
    quoted = tuple(f'"{choice}"' for choice in choices)
    return ValueCheck(Literal[choices], Message("fields.one_of", choices=quoted))


def _tidied(check: ValueCheck, tidy: Any) -> ValueCheck:
    return ValueCheck(Annotated[check.annotation, AfterValidator(tidy)], check.wanted)


def _different_players(players: list[int]) -> tuple[int, ...]:
    if len(set(players)) < len(players):
        raise ValueError("a position is given twice")
    return tuple(sorted(players))


def _not_zero(cents: int) -> int:
    if not cents:
        raise ValueError("it is zero")
    return cents


def _dice_set(name: str) -> str:
    """One set has one tally, however its name is typed."""
    return " ".join(name.upper().split())


_FACE = _whole(1, 6)
_PLAYER = _whole(min(POSITIONS), max(POSITIONS))
_PLAYERS: Any = Annotated[
    _list_of(_PLAYER, 0, len(POSITIONS)), Field(json_schema_extra={"uniqueItems": True})
]
_NAME = _matching(NAME_PATTERN)

CHECKS: dict[object, ValueCheck] = {
    bool: ValueCheck(bool, Message("fields.flag")),
    bool | None: ValueCheck(bool | None, Message("fields.flag_or_null")),
    Face: ValueCheck(_FACE, Message("fields.face")),
    ThrownDice: _tidied(
        ValueCheck(_list_of(_FACE, FEWEST_DICE, MOST_DICE), Message("fields.dice")), tuple
    ),
    DrawnDice: _tidied(
        ValueCheck(_list_of(_whole(0, 6), 0, len(POSITIONS)), Message("fields.drawn_dice")), tuple
    ),
    Player: ValueCheck(_PLAYER, Message("fields.player")),
    Players: _tidied(ValueCheck(_PLAYERS, Message("fields.players")), _different_players),
    Cents: ValueCheck(_whole(0, MOST_CENTS), Message("fields.cents", most=MOST_CENTS)),
    BetName: _tidied(_text(60), lambda name: name.strip().lower()),
    Remark: _text(500),
    Cause: _tidied(_one_of(*(cause.value for cause in Cause)), lambda value: Cause(value)),
    Seq: ValueCheck(_whole(0, MOST_EXACT), Message("fields.seq")),
    Beat: ValueCheck(_whole(0, MOST_EXACT), Message("fields.beat")),
    Pressed: ValueCheck(_whole(0, MOST_EXACT), Message("fields.pressed")),
    Gain: _tidied(
        ValueCheck(_whole(-MOST_CENTS, MOST_CENTS), Message("fields.gain", most=MOST_CENTS)),
        _not_zero,
    ),
    Words: ValueCheck(_matching(WORDS_PATTERN), Message("fields.words", most=500)),
    Pin: ValueCheck(_matching(PIN_PATTERN), Message("fields.pin")),
    SecretKey: ValueCheck(_matching("[A-Za-z0-9]{12,64}"), Message("fields.key")),
    Offset: ValueCheck(_whole(0, MOST_EXACT), Message("fields.offset")),
    RecordKind: _tidied(
        _one_of(*(kind.value for kind in RecordKind)), lambda value: RecordKind(value)
    ),
    CountKind: _tidied(
        _one_of(*(kind.value for kind in CountKind)), lambda value: CountKind(value)
    ),
    Denominations: _tidied(
        ValueCheck(
            _list_of(_list_of(_whole(0, MOST_CENTS), 2, 2), 0, MOST_DENOMINATIONS),
            Message("fields.denominations", most=MOST_DENOMINATIONS),
        ),
        lambda pairs: tuple(map(tuple, pairs)),
    ),
    StepName: _text(40),
    StepValues: ValueCheck(dict[str, Any], Message("fields.object")),
    GameName: _one_of(*GAMES),
    LanguageCode: _one_of(*languages()),
    RulesText: _text(MOST_BYTES),
    Crew: _tidied(
        ValueCheck(_list_of(_NAME, 1, MOST_CREW), Message("fields.crew", most=MOST_CREW)),
        lambda names: tuple(name.strip() for name in names),
    ),
    DiceSet: _tidied(ValueCheck(_NAME, Message("fields.name")), _dice_set),
    DieIds: _tidied(
        ValueCheck(_list_of(_matching(DIE_ID_PATTERN), 0, 100), Message("fields.die_ids")),
        lambda ids: tuple(sorted({die.lower() for die in ids})),
    ),
}
