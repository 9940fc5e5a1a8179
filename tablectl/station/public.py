"""What a read-only station passes on. Anyone may read its feed, so only what is listed gets out."""

from collections.abc import Mapping
from typing import TypeAlias

# Each field that is shown is given with None if all of it is, or else with its own such list.
Shown: TypeAlias = Mapping[str, "Shown | None"]


def _fields(names: str, **parts: Shown) -> Shown:
    return {**dict.fromkeys(names.split()), **parts}


LAST_EVENT = _fields(
    "seq type dice total outcome call split winner thrown_by was_thrown_by warnings"
    " voided_dice was_open amends was",
    undone=_fields("seq", command=_fields("cmd player bet amount")),
)
STEP = _fields("do area label section one_roll pays to to_area already")
WAGER = _fields("kind for_shooter for_fader amount")
STATE = _fields(
    "version seq game players throw waiting showing call_code open_blank tied draw standing"
    " currency simulated setting_up language progress night"
    # These are the games' own.
    " point shooter fader thrower phase to_draw drawn stake two_shot uncovered to_cover first_half",
    hand=_fields("rolls points_made"),
    wagers=WAGER,
    last=LAST_EVENT,
    proposal=_fields("seq status dice"),
    recent=_fields("seq dice outcome"),
    sheet=_fields("seq cut game keyed_areas", lines=_fields("do player cents bet to")),
    charges=_fields("seq player bet cents"),
    work=STEP,
    reverse=STEP,
    amended_rolls=_fields("seq", work=STEP, reverse=STEP),
)
# The layout is what is printed on the cloth and the limits sign.
SHOWN = {"state": STATE, "status": _fields("version online beat"), "layout": None}
TOPICS = tuple(SHOWN)


def for_the_public(topic: str, payload: Mapping[str, object]) -> Mapping[str, object]:
    shown = _only(payload, SHOWN[topic])
    assert isinstance(shown, Mapping)
    return shown


def _only(value: object, shown: Shown | None) -> object:
    if shown is not None and isinstance(value, list):
        return [_only(item, shown) for item in value]
    if shown is not None and isinstance(value, Mapping):
        return {key: _only(value[key], part) for key, part in shown.items() if key in value}
    return value
