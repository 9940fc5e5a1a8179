"""The bets that a rules file defines: those of its `[bets]` sections that have a `shape`."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import ConfigDict

from tablectl.config.house.craps.shapes import HIGHEST_COUNT, SHAPES
from tablectl.config.house.values import (
    NAME_PATTERN,
    NAME_RULE,
    HouseSection,
    Label,
    Pays,
    checked,
    key_among,
    one_of,
)
from tablectl.config.settings import SettingsError
from tablectl.rules.craps.bets import every_built_in
from tablectl.rules.craps.definitions import Definition
from tablectl.rules.craps.spreads import SPREADS
from tablectl.table.showing.signals import LAMPS

MOST_DEFINITIONS = 48
# These mean something else in a lamp map, in the records of money, or to the station's JavaScript.
OTHER_WORDS = ("skip", "version", "commission", "adjustment", "cover", "side_bet", "constructor")
FAMILIES = {bet.family for bet in every_built_in().values()}
TAKEN = {*LAMPS, *FAMILIES, *SPREADS, *OTHER_WORDS}


class _DefinitionHeading(HouseSection):
    """These keys say how to read the rest of a definition."""

    model_config = ConfigDict(extra="ignore")

    shape: Annotated[str, one_of(SHAPES)]
    label: Label | None = None
    pays_on: dict[Annotated[int, key_among(range(1, HIGHEST_COUNT + 1))], Pays] = {}  # noqa: RUF012


def defines_a_bet(section: object) -> bool:
    return isinstance(section, dict) and "shape" in section


def shape_keys(section: Mapping[str, Any]) -> tuple[str, ...]:
    """The keys of a sound definition that are no part of the bet's terms."""
    return ("shape", *SHAPES[checked(_DefinitionHeading, section).shape].model_fields)


def amended_definitions(
    current: Sequence[Definition], sections: Mapping[str, Any]
) -> tuple[Definition, ...]:
    """A definition replaces a preset's of the same name."""
    definitions = {definition.name: definition for definition in current}
    for name, section in sections.items():
        if defines_a_bet(section):
            definitions[name] = _definition(name, section)
        if len(definitions) > MOST_DEFINITIONS:
            raise SettingsError(
                f"bets.{name}: a house may define at most {MOST_DEFINITIONS} bets, "
                "counting those of its preset"
            )
    return tuple(definitions.values())


def _definition(name: str, section: Mapping[str, Any]) -> Definition:
    where = f"bets.{name}"
    if not re.fullmatch(NAME_PATTERN, name):
        raise SettingsError(f"{where}: a bet's name must be {NAME_RULE}")
    if name in TAKEN or name.endswith("_n"):
        raise SettingsError(
            f"{where}: this name is kept for one of the table's own bets, families or lamps; "
            "choose another, or leave out `shape` to change only a bet's terms"
        )
    heading = checked(_DefinitionHeading, section, ("bets", name))
    model = SHAPES[heading.shape]
    own_keys = {key: value for key, value in section.items() if key in model.model_fields}
    shape = checked(model, own_keys, ("bets", name)).shape(where, heading.pays_on)
    return Definition(name, heading.label or name.replace("_", " ").capitalize(), shape)
