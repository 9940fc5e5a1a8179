"""Reading the text of the files that people write. Every error names the file."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

from tablectl.config.settings import SettingsError

MOST_CHARACTERS = 50_000


@contextmanager
def reading(path: Path) -> Iterator[str]:
    """Gives a file's text. A `SettingsError` raised while it is in use gains the file's name."""
    with naming(path):
        yield text_of(path)


@contextmanager
def naming(path: Path) -> Iterator[None]:
    try:
        yield
    except SettingsError as error:
        lines = [f"{path}: {line}" for line in str(error).splitlines()]
        raise SettingsError("\n".join(lines)) from None


def text_of(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_CHARACTERS + 1)
    except OSError as error:
        raise SettingsError(f"cannot be read: {error.strerror}") from None
    except UnicodeError:
        raise SettingsError("is not UTF-8 text; save it as UTF-8") from None
    if len(text) > MOST_CHARACTERS:
        raise SettingsError(f"is longer than the limit of {MOST_CHARACTERS} characters")
    return text


def read_secret(path: Path) -> str:
    with reading(path) as text:
        secret = text.strip("\r\n")
        if not secret.strip() or len(secret.splitlines()) > 1:
            raise SettingsError("must hold the password alone, on one line")
        return secret


def read_toml(text: str) -> dict[str, Any]:
    """Parses TOML with its keys put in lower case, and its decimals exact since some are money."""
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
