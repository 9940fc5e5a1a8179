"""Map files, which name the lamps along a strip or a chain of registers."""

import re
from importlib.resources import files
from pathlib import Path

from tablectl.config.files import reading
from tablectl.config.settings import SettingsError, unknown_key
from tablectl.table.showing.signals import LAMPS

READY_MAPS = ("craps", "barbudi")
MOST_LEDS = 2000
GAP = "skip"


def ready_map(name: str) -> str:
    return (files("tablectl.config") / "maps" / f"{name}.txt").read_text("utf-8")


def load_map(name: str, leds: int) -> list[str | None]:
    """The lamp at each LED or output. `leds` is the count for a line that gives none."""
    if name in READY_MAPS:
        return _parsed(ready_map(name), leds)
    with reading(Path(name)) as text:
        return _parsed(text, leds)


def _parsed(text: str, leds: int) -> list[str | None]:
    lamps: list[str | None] = []
    for number, line in enumerate(text.lower().splitlines(), 1):
        match re.findall(r'[^\s,;"]+', line.partition("#")[0]):
            case []:
                continue
            case ["version", version]:
                if version != "1":
                    raise SettingsError(f"line {number}: version {version} needs a later tablectl")
                continue
            case [name]:
                count = leds
            case [name, typed] if re.fullmatch(r"[0-9]{1,9}", typed) and int(typed):
                count = int(typed)
            case _:
                raise SettingsError(f"line {number}: must be a lamp, and perhaps how many LEDs")
        if name != GAP and name not in LAMPS:
            raise SettingsError(
                f"line {number}: {name[:40]} {unknown_key(name[:40], [*LAMPS, GAP])}"
            )
        if len(lamps) + count > MOST_LEDS:
            raise SettingsError(f"line {number}: a map's limit is {MOST_LEDS} LEDs")
        lamps += [None if name == GAP else name] * count
    if not any(lamps):
        raise SettingsError("names no lamps")
    return lamps
