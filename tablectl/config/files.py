"""Reading the files that people write. Every error names the file."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tablectl.config.house_file import PRESETS, preset, read_house
from tablectl.config.settings import SettingsError, read_toml
from tablectl.rules.craps.edge import edgeless
from tablectl.rules.house import House
from tablectl.rules.money import show_rate

MOST_BYTES = 50_000
log = logging.getLogger(__name__)


class Rules(NamedTuple):
    house: House
    text: str  # a preset's name, or a file's text
    wording: str  # the same without comments or layout, to tell whether it was edited


@contextmanager
def reading(path: Path) -> Iterator[str]:
    """The text of a file. A `SettingsError` raised while it is in use gains the file's name."""
    try:
        try:
            with path.open(encoding="utf-8-sig") as file:
                text = file.read(MOST_BYTES + 1)
        except OSError as error:
            raise SettingsError(f"cannot be read: {error.strerror}") from None
        except UnicodeError:
            raise SettingsError("is not UTF-8 text; save it as UTF-8") from None
        if len(text) > MOST_BYTES:
            raise SettingsError(f"is longer than the limit of {MOST_BYTES} characters")
        yield text
    except SettingsError as error:
        raise SettingsError(
            "\n".join(f"{path}: {line}" for line in str(error).splitlines())
        ) from None


def read_secret(path: Path) -> str:
    with reading(path) as text:
        secret = text.strip("\r\n")
        if not secret.strip() or len(secret.splitlines()) > 1:
            raise SettingsError("must hold the password alone, on one line")
        return secret


def load_rules(name: str) -> Rules:
    if name.lower() in PRESETS:
        return Rules(preset(name.lower()), name.lower(), name.lower())
    if not Path(name).exists():
        raise SettingsError(f"{name}: is neither a preset ({', '.join(PRESETS)}) nor a rules file")
    with reading(Path(name)) as text:
        house = read_house(text)
    for bet, edge in edgeless(house).items():
        log.warning(
            "%s: bets.%s leaves the house no edge (%s). Is a pay 'for 1' written as 'to 1'?",
            *(name, bet, show_rate(edge)),
        )
    return Rules(house, text, repr(read_toml(text)))
