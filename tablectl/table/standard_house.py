"""The house from which every preset and rules file starts."""

from functools import cache

from tablectl.language.catalogue import sentences
from tablectl.rules.house import House
from tablectl.rules.standard import on_standard_terms


def standard_calls() -> dict[str, str]:
    """The stickman's call for every throw. A house can replace any of them."""
    return {key: call for key, call in sentences("calls").items() if "." not in key}


def calls_for(variant: str) -> dict[str, str]:
    """The calls that differ at such a table. Their keys in the catalogue start with its name."""
    prefix = f"{variant}."
    calls = sentences("calls").items()
    return {key.removeprefix(prefix): call for key, call in calls if key.startswith(prefix)}


@cache
def standard_house() -> House:
    return on_standard_terms(standard_calls())
