"""House rules as a manager writes them: a preset, and what differs from it."""

import logging
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import PlainValidator

from tablectl.config.files import read_toml, reading
from tablectl.config.house.craps.checks import check_house
from tablectl.config.house.lines import line_of
from tablectl.config.house.sections import amended
from tablectl.config.house.values import HouseSection, checked, one_of
from tablectl.config.settings import SettingsError
from tablectl.language.message import Message
from tablectl.rules.games import bets_without_edge
from tablectl.rules.house import House
from tablectl.rules.money import show_rate
from tablectl.rules.refusal import Reason, Refusal
from tablectl.table.standard_house import standard_house
from tablectl.table.supervision.change import NewRules

VERSION = 1
AMENDED = ", amended"
MOST_DOTS_ON_A_LINE = 200
PRESET_FOLDER = Path(__file__).parents[1] / "presets"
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

    # It is 1.
    version: Annotated[int, PlainValidator(_known_version)] = VERSION
    # The file gives what differs from `european`, `us`, `vegas` or `crapless`.
    preset: Annotated[str, one_of(PRESETS)] = "european"


def load_rules(name: str) -> Rules:
    """Loads a preset or a file, and warns of any bet that leaves the house no edge."""
    rules = read_rules(name)
    if name.lower() not in PRESETS:
        for bet, edge in bets_without_edge(rules.house).items():
            log.warning(
                "%s: bets.%s leaves the house no edge (%s). Is a pay 'for 1' written as 'to 1'?%s",
                name,
                bet,
                show_rate(edge),
                _on_line(rules.text, f"bets.{bet}"),
            )
    return rules


def read_rules(name: str) -> Rules:
    preset_name = name.lower()
    if preset_name in PRESETS:
        return Rules(preset(preset_name), text=preset_name, wording=preset_name)
    if not Path(name).exists():
        raise SettingsError(f"{name}: is neither a preset ({', '.join(PRESETS)}) nor a rules file")
    with reading(Path(name)) as text:
        house = read_house(text)
    return Rules(house, text, wording=repr(read_toml(text)))


@cache
def preset(name: str) -> House:
    document = read_toml((PRESET_FOLDER / f"{name}.toml").read_text("utf-8"))
    start = preset(document.pop("preset")) if "preset" in document else standard_house()
    return amended(replace(start, name=name), document)


def read_house(text: str) -> House:
    # A program that sends a file's text in a command may leave its byte order mark on.
    text = text.removeprefix("\ufeff")
    _check_depth(text)
    document = read_toml(text)
    if not document:
        # An empty file is more likely a failed copy than a wish for the default.
        raise SettingsError('has no settings; the least is preset = "european" or "us"')
    try:
        return _house_from(document)
    except SettingsError as error:
        # Every such error begins with the key that it is about.
        key = str(error).partition(": ")[0]
        raise SettingsError(f"{error}{_on_line(text, key)}") from None


def rules_in_command(text: str) -> NewRules:
    """Reads what a `change` command gives, which is a preset's name or a file's text."""
    try:
        house = preset(text.lower()) if text.lower() in PRESETS else read_house(text)
    except SettingsError as error:
        message = Message("refusals.unreadable_rules", presets=PRESETS, error=str(error))
        raise Refusal(Reason.INVALID, message) from None
    return NewRules(house, tuple(f"no_house_edge:{bet}" for bet in bets_without_edge(house)))


def with_amendments(house: House, document: dict[str, Any]) -> House:
    """The house as a rules file's sections would leave it."""
    if document and not house.name.endswith(AMENDED):
        house = replace(house, name=house.name + AMENDED)
    house = amended(house, document)
    check_house(house)
    return house


def _check_depth(text: str) -> None:
    """The time that `tomllib` takes grows with the square of the dots in a key."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > MOST_DOTS_ON_A_LINE and not line.lstrip().startswith("#"):
            raise SettingsError(
                f"a line may have at most {MOST_DOTS_ON_A_LINE} dots (line {number})"
            )


def _house_from(document: dict[str, Any]) -> House:
    heading = {key: document.pop(key) for key in _Heading.model_fields if key in document}
    return with_amendments(preset(checked(_Heading, heading).preset), document)


def _on_line(text: str, key: str) -> str:
    line = line_of(text, key)
    return f" (line {line})" if line else ""
