"""The error for a bad setting, and the phrases that its messages share.

Every command imports this module, so it must stay quick to import.
"""

import re
from collections.abc import Iterable
from difflib import get_close_matches

MOST_KEYS_LISTED = 12
LONGEST_VALUE_SHOWN = 60


class SettingsError(ValueError):
    """What is wrong with a settings file, in words for whoever wrote it."""


def unknown_key(key: str, allowed: Iterable[str]) -> str:
    """Says what is allowed in place of the key or, if that is a long list, what is nearest."""
    known = list(allowed)
    nearest = get_close_matches(key, known)
    if len(known) > MOST_KEYS_LISTED and nearest:
        return f"is not known here; the nearest are {', '.join(nearest)}"
    return f"is not known here; allowed are {', '.join(known)}"


def as_written(value: object) -> str:
    """Spells a value as it would stand in a TOML file."""
    if isinstance(value, bool):
        return str(value).lower()
    if re.search(r"://|\b(https?|rtsps?):", str(value), re.IGNORECASE):
        return "a URL"  # It may hold a password.
    shown = f'"{value}"' if isinstance(value, str) else str(value)
    return shown[:LONGEST_VALUE_SHOWN]
