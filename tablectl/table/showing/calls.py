"""Tells a screen which of the catalogue's calls a roll was given, so that it can translate it."""

from tablectl.language.catalogue import sentences
from tablectl.rules.house import House, once_for_a_house
from tablectl.rules.results import RollResult
from tablectl.table.events import Event, result_of


def call_code(house: House, event: Event | None) -> str | None:
    """There is none for a call that the house has worded for itself."""
    result = result_of(event)
    return _codes(house).get(result.call) if isinstance(result, RollResult) else None


@once_for_a_house
def _codes(house: House) -> dict[str, str]:
    """A house's rules hold only the words of its calls. A variant's keys start with its name."""
    standard = sentences("calls").items()
    return {
        call: f"calls.{key}"
        for key, call in standard
        if house.calls.get(key.split(".")[-1]) == call
    }
