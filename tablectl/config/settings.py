"""Reading TOML that people typed: any letter case, exact decimals, and errors that name the key."""

import re
import tomllib
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

Reader = Callable[[Any], Any]


class SettingsError(ValueError):
    """What is wrong with a settings file, in words for whoever wrote it."""


def read_toml(text: str) -> dict[str, Any]:
    try:
        return _lower_keys(tomllib.loads(text, parse_float=Decimal), "")
    except SettingsError:
        raise
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise SettingsError(f"not valid TOML: {error}") from None


def _lower_keys(table: dict[str, Any], path: str) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for written, value in table.items():
        key = written.lower()
        if key in lowered:
            raise SettingsError(f"{path}{key}: is given twice, in different letter case")
        lowered[key] = _lower_keys(value, f"{path}{key}.") if isinstance(value, dict) else value
    return lowered


def unknown_key(key: str, allowed: Iterable[str]) -> str:
    known = list(allowed)
    like = get_close_matches(key, known)
    if len(known) > 12 and like:
        return f"is not known here; the nearest are {', '.join(like)}"
    return f"is not known here; allowed are {', '.join(known)}"


def read_section(table: object, readers: Mapping[str, Reader], path: str) -> dict[str, Any]:
    """Each key of a table through its reader."""
    if not isinstance(table, dict):
        raise SettingsError(f"{path}: must be a section, written [{path}]")
    read = {}
    for key, value in table.items():
        where = f"{path}.{key}".lstrip(".")
        if key not in readers:
            raise SettingsError(f"{where}: {unknown_key(key, readers)}")
        try:
            read[key] = readers[key](value)
        except SettingsError:
            raise
        except ValueError as error:
            raise SettingsError(f"{where}: {error}; found {as_written(value)}") from None
    return read


def as_written(value: object) -> str:
    shown = f'"{value}"' if isinstance(value, str) else str(value)
    return shown.lower() if isinstance(value, bool) else shown[:60]


def one_of(*choices: str) -> Reader:
    def read(value: object) -> str:
        if not isinstance(value, str) or value.strip().lower() not in choices:
            raise ValueError("must be " + " or ".join(f'"{choice}"' for choice in choices))
        return value.strip().lower()

    return read


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("must be true or false")
    return value


def words(longest: int) -> Reader:
    def read(value: object) -> str:
        if not isinstance(value, str) or not re.fullmatch(rf"[^\x00-\x1f]{{1,{longest}}}", value):
            raise ValueError(f"must be one line of 1 to {longest} characters, in quotes")
        return value

    return read
