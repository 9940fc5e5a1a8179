"""The house's tab: its preset, limits, currency and language, and how readings are accepted."""

from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from tablectl.config.editing import Value
from tablectl.config.files import naming, read_toml
from tablectl.config.house.file import PRESETS, read_rules
from tablectl.config.settings import SettingsError
from tablectl.mqtt.setup_view import HouseView, SetUpView
from tablectl.setup.draft import Draft, text_writer, with_changes
from tablectl.setup.tabs.tab import TabContext
from tablectl.setup.values import HouseSettings, Look
from tablectl.table.state import Table

NEW_RULES = """\
# The house's rules: a preset, and what differs from it. `tablectl rules FILE` prints the pay table.
version = 1
preset = "{preset}"
"""


class HouseTab:
    def __init__(self, setting: TabContext, _look: Look) -> None:
        self._config = setting.config
        self._rules = read_rules(setting.config.rules)

    def fill_in(self, view: SetUpView, look: Look, table: Table) -> SetUpView:
        house = self._rules.house
        limits = getattr(house, table.game.name)
        preset = self._config.rules
        if preset not in PRESETS:
            preset = read_toml(self._rules.text).get("preset", "european").strip().lower()
        shown = HouseView(
            preset=preset,
            presets=PRESETS,
            minimum=limits.minimum or None,
            maximum=limits.maximum,
            currency=house.currency,
            language=self._config.station.language,
            accept=self._config.accept,
        )
        return replace(view, house=shown)

    def close(self) -> None:
        pass


def change_house(draft: Draft, change: HouseSettings, table: Table) -> None:
    if change.language is not None:
        draft.set("station.language", change.language or None)
    if change.accept is not None:
        draft.set("accept", change.accept)
    game = table.game.name
    amendments: dict[str, Value] = {
        "preset": change.preset,
        "currency": change.currency,
        f"{game}.minimum": _amount(change.minimum),
        f"{game}.maximum": _amount(change.maximum),
    }
    edits: dict[str, Value] = {key: value for key, value in amendments.items() if value is not None}
    if not edits:
        return
    # New rules bring the config's game back with them, and the crew may have changed the game.
    if game != draft.config.game:
        draft.set("game", game)
    if draft.config.rules in PRESETS and edits.keys() == {"preset"}:
        draft.set("rules", _known_preset(change.preset))
    else:
        _amend_rules_file(draft, edits)


def _known_preset(name: str | None) -> str:
    """The config would take any other name for a file's."""
    if name not in PRESETS:
        raise SettingsError(f"preset: must be one of {', '.join(PRESETS)}")
    return name


def _amend_rules_file(draft: Draft, edits: dict[str, Value]) -> None:
    rules = draft.config.rules
    path = None if rules in PRESETS else Path(rules)
    text = read_rules(rules).text if path else NEW_RULES.format(preset=rules)
    with naming(path or Path("house.toml")):
        text, changes = with_changes(text, edits)
    if changes:
        name = draft.replace_file("rules", path, "house.toml", text_writer(text, like=path))
        draft.changes += [f"{name}: {change}" for change in changes]


def _amount(cents: int | None) -> int | Decimal | None:
    if cents is None:
        return None
    whole, rest = divmod(cents, 100)
    return Decimal(cents).scaleb(-2) if rest else whole
