"""The kinds of value that a house rules file holds, and how a table of them is checked."""

import re
from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import Annotated, Any, TypeVar

from pydantic import (
    ConfigDict,
    PlainValidator,
    ValidationError,
)

from tablectl.config.house.amounts import read_money, read_pays, read_rate
from tablectl.config.problems import ProblemWording, UnknownKeyError, problems_in
from tablectl.config.settings import SettingsError, unknown_key
from tablectl.config.table.values import ConfigSection
from tablectl.rules.house import House

NAME_PATTERN = "[a-z][a-z0-9_]{0,29}"
NAME_RULE = "a letter and then up to 29 letters, digits or underscores"
WORDING = ProblemWording(
    {
        "missing": "must be given",
        "bool_type": "must be true or false{found}",
        "model_type": "must be a section, written [{path}]",
        "dict_type": "must be a section, written [{path}]",
    },
    quotes_sections=True,
)


class HouseSection(ConfigSection):
    """Every key is optional, because a file gives only what differs from its preset."""

    model_config = ConfigDict(defer_build=True)

    def given(self) -> dict[str, Any]:
        """The keys that the file has, with their checked values."""
        return {key: value for key, value in self if key in self.model_fields_set}


SectionT = TypeVar("SectionT", bound=HouseSection)


def checked(
    model: type[SectionT], table: object, within: Sequence[str] = (), context: object = None
) -> SectionT:
    """Checks one table of the file, and reports the problem that is nearest to its top."""
    try:
        return model.model_validate(table, context=context)
    except ValidationError as error:
        problems = problems_in(error, model, WORDING, within)
        first = min(problems, key=lambda problem: _position(table, problem.path))
        raise SettingsError(first.sentence) from None


def _position(table: Any, path: Sequence[str]) -> list[int]:
    position: list[int] = []
    for key in path:
        if key not in table:
            # A key that is missing comes after all those that are there.
            return [*position, len(table)]
        position.append(list(table).index(key))
        table = table[key]
    return position


def one_of(choices: Collection[str]) -> PlainValidator:
    """Accepts a choice in any letter case. Given a `StrEnum`, it returns the member."""

    def words(text: str) -> list[str]:
        return re.split(r"[\s_-]+", text.strip().lower())

    def read(written: object) -> str:
        for choice in choices:
            if isinstance(written, str) and words(written) == words(choice):
                return choice
        raise ValueError("must be " + " or ".join(f'"{choice}"' for choice in choices))

    return PlainValidator(read)


def key_among(keys: Collection[object]) -> PlainValidator:
    return PlainValidator(lambda written: read_key(written, keys))


def read_key(written: str, keys: Collection[object]) -> object:
    """Reads a dictionary's key. TOML's keys are text, so "4" stands for the number 4."""
    by_text = {str(key): key for key in keys}
    if written not in by_text:
        raise UnknownKeyError(unknown_key(written, by_text))
    return by_text[written]


def one_line(longest: int) -> PlainValidator:
    def read(written: object) -> str:
        if isinstance(written, str) and re.fullmatch(rf"[^\x00-\x1f]{{1,{longest}}}", written):
            return written
        raise ValueError(f"must be one line of 1 to {longest} characters, in quotes")

    return PlainValidator(read)


def check_range(house: House, key: str, least: int | None, most: int | None) -> None:
    if least and most and least > most:
        raise SettingsError(
            f"{key}: the minimum, {house.money(least)}, is above the maximum, {house.money(most)}"
        )


def _read_lamp(written: object) -> str:
    if isinstance(written, str) and re.fullmatch(NAME_PATTERN, written.strip().lower()):
        return written.strip().lower()
    raise ValueError(f"must be {NAME_RULE}, in quotes")


def read_amount(written: object) -> int:
    cents = read_money(written)
    if not cents:
        raise ValueError("must be above nothing")
    return cents


Amount = Annotated[int, PlainValidator(read_amount)]
Label = Annotated[str, one_line(24)]
LampName = Annotated[str, PlainValidator(_read_lamp)]
Pays = Annotated[Fraction, PlainValidator(read_pays)]
Rate = Annotated[Fraction, PlainValidator(read_rate)]
