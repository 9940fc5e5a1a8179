"""Which names a config or a map may give to a lamp."""

from collections.abc import Iterable
from functools import cache

from tablectl.config.house.file import PRESETS, preset, read_rules
from tablectl.config.settings import SettingsError, unknown_key
from tablectl.devices.lamps.sharing import sharers_of
from tablectl.table.showing.signals import LAMPS, own_lamps


def lamp_names(rules: str) -> tuple[str, ...]:
    """`rules` is the config's. A table can change to any preset, so all of theirs are here too."""
    return tuple(dict.fromkeys((*LAMPS, *_presets_lamps(), *own_lamps(read_rules(rules).house))))


def check_lamps_on_pins(wired: Iterable[str], rules: str) -> None:
    """The rules are slow to read, so they are read only for a name that is not the table's own."""
    others = [lamp for name in wired for lamp in sharers_of(name) if lamp not in LAMPS]
    known = lamp_names(rules) if others else ()
    for lamp in others:
        if lamp not in known:
            raise SettingsError(f"lamps.pins: {lamp} {unknown_key(lamp, known)}")


@cache
def _presets_lamps() -> tuple[str, ...]:
    return tuple(lamp for name in PRESETS for lamp in own_lamps(preset(name)))
