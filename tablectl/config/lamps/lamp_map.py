"""Map files, which name the lamps along a strip or a chain of registers.

A line is a lamp, or several that share their LEDs, and then perhaps how many LEDs: `field 3`, or
`pass + pass_odds`. `skip 4` is a gap. Version 2 brought the sharing.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import groupby
from pathlib import Path

from tablectl.config.files import MOST_CHARACTERS, reading
from tablectl.config.lamps.own_lamps import lamp_names
from tablectl.config.lamps.spreadsheet_errors import error_at_start
from tablectl.config.settings import SettingsError, as_written, unknown_key
from tablectl.devices.lamps.sharing import shared_by, sharers_of
from tablectl.rules.games import GAMES
from tablectl.table.showing.signals import LAMPS

MAP_FOLDER = Path(__file__).parents[1] / "maps"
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


def map_text(lamps_by_led: Mapping[int, Iterable[str]]) -> str:
    """Writes a map in which each LED shows the lamps given for its number. The first LED is 1.

    An LED that is left out, or has no lamps, is a gap. `load_map` checks the lamps' names.
    """
    wired = {led: shared_by(lamps) for led, lamps in lamps_by_led.items()}
    used = [led for led, name in wired.items() if name]
    if not used:
        raise SettingsError("a map needs at least one lamp")
    if min(used) < 1 or max(used) > MOST_LEDS:
        raise SettingsError(f"a map's LEDs are numbered from 1 to {MOST_LEDS}")
    names = [wired.get(led) or GAP for led in range(1, max(used) + 1)]
    lines = [f"{name} {len(list(leds))}\n" for name, leds in groupby(names)]
    text = "version 2\n" + "".join(lines)
    if len(text) > MOST_CHARACTERS:
        raise SettingsError(f"a map's limit is {MOST_CHARACTERS} characters")
    return text


def _parsed(text: str, leds: int, names: LampNames) -> list[str | None]:
    lamps: list[str | None] = []
    for number, line in enumerate(text.splitlines(), 1):
        try:
            lamps += _lamps_on_line(line, leds, names, room=MOST_LEDS - len(lamps))
        except SettingsError as error:
            raise SettingsError(f"line {number}: {error}") from None
    if not any(lamps):
        raise SettingsError("names no lamps")
    return lamps


def _lamps_on_line(line: str, leds: int, names: LampNames, room: int) -> list[str | None]:
    match _cells(line):
        case [] | ["version", "1" | "2"]:
            return []
        case ["version", version]:
            raise SettingsError(f"version {version} needs a later tablectl")
        case [name]:
            count = leds
        case [name, typed] if re.fullmatch(r"[0-9]{1,9}", typed) and int(typed):
            count = int(typed)
        case _:
            found = as_written(line.strip())
            raise SettingsError(f"must be a lamp, and perhaps how many LEDs; found {found}")
    lamp = None if name == GAP else _checked(name, names)
    if count > room:
        raise SettingsError(f"a map's limit is {MOST_LEDS} LEDs")
    return [lamp] * count


def _cells(line: str) -> list[str]:
    before, mark, comment = line.partition("#")
    joined = "+".join(sharers_of(before.lower()))
    # A spreadsheet may part the columns with commas or semicolons, and quote them.
    cells = re.findall(r'[^\s,;"]+', joined)
    # After the lamp and its count come only notes, in which an error does no harm.
    if len(cells) < 2 and (error := error_at_start(mark + comment)):
        raise SettingsError(
            f"{error[:LONGEST_NAME_SHOWN]} is a spreadsheet's error, where a lamp or its count "
            "should be; mend that cell. If it is a comment, put a space after the #"
        )
    return cells


def _checked(wired: str, names: LampNames) -> str:
    lamps = sharers_of(wired)
    for lamp in lamps:
        if lamp in ("", GAP):
            raise SettingsError("a + must have a lamp on each side")
        if lamp not in LAMPS and lamp not in names():
            shown = lamp[:LONGEST_NAME_SHOWN]
            raise SettingsError(f"{shown} {unknown_key(shown, [*names(), GAP])}")
    return shared_by(lamps)
