"""House rules as a manager writes them: a preset, and what differs from it."""

import logging
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import PlainValidator

from tablectl.config.files import read_toml, reading
from tablectl.config.house_sections import Amendments
from tablectl.config.house_values import HouseSection, checked, one_of
from tablectl.config.settings import SettingsError
from tablectl.rules.craps.bets import BETS
from tablectl.rules.craps.edge import bets_without_edge
from tablectl.rules.craps.hand import NUMBERS
from tablectl.rules.craps.limits import limits
from tablectl.rules.house import House
from tablectl.rules.money import show_rate
from tablectl.table.standard_house import standard_house

VERSION = 1
PRESET_FOLDER = Path(__file__).with_name("presets")
# Journals hold a hash of the preset's name, so a preset's file must never be renamed.
PRESETS = tuple(sorted(file.stem for file in PRESET_FOLDER.glob("*.toml")))
log = logging.getLogger(__name__)


class Rules(NamedTuple):
    house: House
    text: str  # This is a preset's name, or a file's text.
    # This is the same without comments or layout. Journals hold its hash to tell whether the rules
    # were edited, so its form must not change.
    wording: str


def _known_version(written: object) -> int:
    if written != VERSION:
        raise ValueError(f"must be {VERSION}")
    return VERSION


class _Heading(HouseSection):
    """These keys are checked first, because they say how to read the rest."""

    version: Annotated[int, PlainValidator(_known_version)] = VERSION
    preset: Annotated[str, one_of(PRESETS)] = "european"


def load_rules(name: str) -> Rules:
    """Loads a preset or a file, and warns of any bet that leaves the house no edge."""
    preset_name = name.lower()
    if preset_name in PRESETS:
        return Rules(preset(preset_name), text=preset_name, wording=preset_name)
    if not Path(name).exists():
        raise SettingsError(f"{name}: is neither a preset ({', '.join(PRESETS)}) nor a rules file")
    with reading(Path(name)) as text:
        house = read_house(text)
    for bet, edge in bets_without_edge(house).items():
        log.warning(
            "%s: bets.%s leaves the house no edge (%s). Is a pay 'for 1' written as 'to 1'?",
            name,
            bet,
            show_rate(edge),
        )
    return Rules(house, text, wording=repr(read_toml(text)))


@cache
def preset(name: str) -> House:
    document = read_toml((PRESET_FOLDER / f"{name}.toml").read_text("utf-8"))
    return checked(Amendments, document).amend(replace(standard_house(), name=name))


def read_house(text: str) -> House:
    document = read_toml(text)
    if not document:
        # An empty file is more likely a failed copy than a wish for the default.
        raise SettingsError('has no settings; the least is preset = "european" or "us"')
    heading = {key: document.pop(key) for key in _Heading.model_fields if key in document}
    house = preset(checked(_Heading, heading).preset)
    if document:
        house = replace(house, name=f"{house.name}, amended")
    house = checked(Amendments, document).amend(house)
    _check_limits(house)
    _check_hot_dice(house)
    return house


def _check_limits(house: House) -> None:
    for name, bet in BETS.items():
        least, most = limits(house, bet)
        if house.offers(name) and most and least > most:
            terms = house.bets[name]
            key = f"bets.{name}" if terms.minimum or terms.maximum else "craps"
            raise SettingsError(
                f"{key}: the minimum, {house.money(least)}, is above the maximum, "
                f"{house.money(most)}"
            )


def _check_hot_dice(house: House) -> None:
    counts = sorted(house.bets["hot_dice"].pays_on)
    if not counts or counts != list(range(counts[0], len(NUMBERS) + 1)):
        raise SettingsError(
            "bets.hot_dice.pays_on: must give a pay for every count from its least to 6"
        )
