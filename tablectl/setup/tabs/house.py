"""The house's tab: its preset, limits, currency and language, and how readings are accepted."""

from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from tablectl.config.editing import Value, edited
from tablectl.config.files import naming, read_toml
from tablectl.config.house.file import AMENDED, PRESETS, preset, read_rules, with_amendments
from tablectl.config.settings import SettingsError
from tablectl.mqtt.setup_view import HouseView, SetUpView
from tablectl.setup.draft import Draft, encoded, with_changes
from tablectl.setup.tabs.tab import TabContext
from tablectl.setup.values import HouseSettings, Look
from tablectl.table.commands import Change
from tablectl.table.events import RulesChanged
from tablectl.table.state import Table
from tablectl.table.supervision import change
from tablectl.table.supervision.change import NewRules

NEW_RULES = """\
# The house's rules: a preset, and what differs from it. `tablectl rules FILE` prints the pay table.
version = 1
preset = "{preset}"
"""


class HouseTab:
    def __init__(self, context: TabContext, _look: Look) -> None:
        self._config = context.config
        self._rules = read_rules(context.config.rules)

    def fill_in(self, view: SetUpView, look: Look, table: Table) -> SetUpView:
        house = table.house
        minimum, maximum = table.game.limits(house)
        shown = HouseView(
            preset=self._preset(table),
            presets=PRESETS,
            minimum=minimum,
            maximum=maximum,
            currency=house.currency,
            language=self._config.station.language,
            accept=self._config.accept,
        )
        return replace(view, house=shown)

    def _preset(self, table: Table) -> str:
        """Rules that came by command are known only by their name, which may be no preset's."""
        if not change.are_in_force(table, self._rules.house):
            return table.house.name.removesuffix(AMENDED)
        if self._rules.text in PRESETS:
            return self._rules.text
        return str(read_toml(self._rules.text).get("preset", "european")).strip().lower()

    def close(self) -> None:
        pass


def change_house(draft: Draft, settings: HouseSettings, table: Table) -> None:
    if settings.language is not None:
        draft.set("station.language", settings.language or None)
    if settings.accept is not None:
        draft.set("accept", settings.accept)
    game = table.game.name
    amendments: dict[str, Value] = {
        "preset": settings.preset,
        "currency": settings.currency,
        f"{game}.minimum": _amount(settings.minimum),
        f"{game}.maximum": _amount(settings.maximum),
    }
    edits: dict[str, Value] = {key: value for key, value in amendments.items() if value is not None}
    if not edits:
        return
    if not change.are_in_force(table, read_rules(draft.config.rules).house):
        draft.events.append(_amend_rules_in_force(table, edits))
        return
    # New rules bring the config's game back with them, and the crew may have changed the game.
    if game != draft.config.game:
        draft.set("game", game)
    if draft.config.rules in PRESETS and edits.keys() == {"preset"}:
        draft.set("rules", _known_preset(settings.preset))
    else:
        _amend_rules_file(draft, edits)


def _amend_rules_in_force(table: Table, edits: dict[str, Value]) -> RulesChanged:
    """A command has replaced the config's rules, so its files describe others, and are left."""
    name = edits.pop("preset", None)
    house = table.house if name is None else preset(_known_preset(str(name)))
    house = with_amendments(house, read_toml(edited("", edits)))
    return change.requested(table, Change(table.game.name, reason="set-up"), NewRules(house))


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
        name = draft.replace_file("rules", path, "house.toml", encoded(text, like=path))
        draft.changes += [f"{name}: {change}" for change in changes]


def _amount(cents: int | None) -> int | Decimal | None:
    if cents is None:
        return None
    whole, rest = divmod(cents, 100)
    return Decimal(cents).scaleb(-2) if rest else whole
