"""Changes some keys of a TOML file, and leaves its comments and everything else as they were."""

from collections.abc import Mapping, MutableMapping
from decimal import Decimal
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from tablectl.config.settings import SettingsError

# None takes the key out, or the whole section.
Value = str | int | Decimal | None
# Each key is given with its sections, as in "camera.device".
Edits = Mapping[str, Value]


def edited(text: str, edits: Edits) -> str:
    try:
        document = tomlkit.parse(text if text.endswith("\n") or not text else text + "\n")
        for key, value in edits.items():
            _edit(document, key.split("."), value)
    except TOMLKitError as error:
        raise SettingsError(f"cannot be edited: {error}") from None
    return document.as_string()


def _edit(section: MutableMapping[str, Any], path: list[str], value: Value) -> None:
    key = _as_spelt_in(section, path[0])
    if key not in section and value is None:
        return
    if len(path) > 1:
        if key not in section:
            section[key] = _new_section(section, holds_keys=len(path) == 2)
        if not isinstance(section[key], MutableMapping):
            raise SettingsError(f"{key}: must be a section, with its name in [brackets]")
        _edit(section[key], path[1:], value)
    elif value is None:
        del section[key]
    elif isinstance(value, Decimal):
        section[key] = tomlkit.value(str(value))
    else:
        section[key] = value


def _as_spelt_in(section: Mapping[str, object], key: str) -> str:
    """People may have written a key in any letter case."""
    return next((written for written in section if written.lower() == key), key)


def _new_section(parent: object, holds_keys: bool) -> object:
    if isinstance(parent, tomlkit.items.InlineTable):
        return tomlkit.inline_table()
    return tomlkit.table(is_super_table=not holds_keys)
