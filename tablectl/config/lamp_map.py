"""Map files, which name the lamps along a strip or a chain of registers."""

import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from tablectl.config.files import reading
from tablectl.config.own_lamps import lamp_names
from tablectl.config.settings import SettingsError, unknown_key
from tablectl.rules.games import GAMES
from tablectl.table.showing.signals import LAMPS

MAP_FOLDER = Path(__file__).with_name("maps")
MOST_LEDS = 2000
LONGEST_NAME_SHOWN = 40
GAP = "skip"
LampNames = Callable[[], Sequence[str]]


def _ready_map_names() -> tuple[str, ...]:
    """Maps that are named after a game come first, in the order of the games."""
    names = {file.stem for file in MAP_FOLDER.glob("*.txt")}
    games = [game for game in GAMES if game in names]
    return (*games, *sorted(names.difference(games)))


READY_MAPS = _ready_map_names()


def ready_map(name: str) -> str:
    return (MAP_FOLDER / f"{name}.txt").read_text("utf-8")


def load_map(name: str, leds: int, rules: str = "european") -> list[str | None]:
    """Lists the lamp at each LED or output. `leds` is the count for a line that gives none."""
    # The rules are slow to read, so they are read only for a name that is not the table's own.
    names = cache(partial(lamp_names, rules))
    if name in READY_MAPS:
        return _parsed(ready_map(name), leds, names)
    with reading(Path(name)) as text:
        return _parsed(text, leds, names)


def _parsed(text: str, leds: int, names: LampNames) -> list[str | None]:
    lamps: list[str | None] = []
    for number, line in enumerate(text.lower().splitlines(), 1):
        try:
            lamps += _lamps_on_line(line, leds, names, room=MOST_LEDS - len(lamps))
        except SettingsError as error:
            raise SettingsError(f"line {number}: {error}") from None
    if not any(lamps):
        raise SettingsError("names no lamps")
    return lamps


def _lamps_on_line(line: str, leds: int, names: LampNames, room: int) -> list[str | None]:
    # A spreadsheet may part the columns with commas or semicolons, and quote them.
    match re.findall(r'[^\s,;"]+', line.partition("#")[0]):
        case [] | ["version", "1"]:
            return []
        case ["version", version]:
            raise SettingsError(f"version {version} needs a later tablectl")
        case [name]:
            count = leds
        case [name, typed] if re.fullmatch(r"[0-9]{1,9}", typed) and int(typed):
            count = int(typed)
        case _:
            raise SettingsError("must be a lamp, and perhaps how many LEDs")
    if name != GAP and name not in LAMPS and name not in names():
        shown = name[:LONGEST_NAME_SHOWN]
        raise SettingsError(f"{shown} {unknown_key(shown, [*names(), GAP])}")
    if count > room:
        raise SettingsError(f"a map's limit is {MOST_LEDS} LEDs")
    lamp = None if name == GAP else name
    return [lamp] * count
