"""The house's tab: its preset, limits, currency and language, and how readings are accepted."""

from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from tablectl.config.editing import Value, edited
from tablectl.config.files import naming, read_toml
from tablectl.config.house.file import AMENDED, PRESETS, preset, read_rules, with_amendments
from tablectl.config.settings import SettingsError
from tablectl.config.table.file import Config
from tablectl.language.message import Message, verbatim
from tablectl.mqtt.setup_view import HouseView, SetUpView
from tablectl.rules.house import House
from tablectl.setup.draft import Draft, encoded, with_changes
from tablectl.setup.tabs.tab import TabContext
from tablectl.setup.values import HouseSettings, Look
from tablectl.table.events import RulesChanged
from tablectl.table.state import Table
from tablectl.table.supervision import change

NEW_RULES = """\
# The house's rules: a preset, and what differs from it. `tablectl rules FILE` prints the pay table.
version = 1
preset = "{preset}"
"""


class HouseTab:
    def __init__(self, context: TabContext, _look: Look) -> None:
        self._config = context.draft().config
        self._rules = read_rules(self._config.rules)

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
    chosen = {key: value for key, value in amendments.items() if value is not None}
    if not chosen:
        return
    draft.house_edits |= chosen
    edits = draft.house_edits
    saved = draft.saved_config
    if _came_by_command(table, saved):
        draft.amended_house = _amended(table.house, edits)
        return
    # New rules bring the config's game back with them, and the crew may have changed the game.
    if game != saved.game:
        draft.set("game", game)
    if saved.rules in PRESETS and edits.keys() == {"preset"}:
        if _known_preset(settings.preset) == saved.rules:
            draft.unset("rules")
        else:
            draft.set("rules", settings.preset)
    else:
        _amend_rules_file(draft, edits)


def new_rules(draft: Draft, table: Table) -> RulesChanged | None:
    """The event that Done would record, if the draft has other rules than those in force."""
    if draft.amended_house:
        if change.are_in_force(table, draft.amended_house):
            return None
        return change.in_set_up(table, table.game.name, draft.amended_house)
    rules = read_rules(draft.config.rules)
    digest = change.digest_of(draft.config.game, rules.wording)
    if digest == table.configured:
        return None
    event = change.in_set_up(table, draft.config.game, rules.house)
    return replace(event, reason="config", configured=digest)


def in_words(event: RulesChanged) -> Message:
    house = event.house
    minimum, maximum = event.play.game.limits(house)
    return Message(
        "setup.changed_rules",
        name=house.name,
        minimum=_limit_in_words(minimum, house),
        maximum=_limit_in_words(maximum, house),
    )


def _limit_in_words(cents: int | None, house: House) -> str:
    return "—" if cents is None else f"{house.currency}{_amount(cents)}"


def _came_by_command(table: Table, config: Config) -> bool:
    """If a command has replaced the config's rules, its files describe others, and are left."""
    rules = read_rules(config.rules)
    is_applied = change.digest_of(config.game, rules.wording) == table.configured
    return is_applied and not change.are_in_force(table, rules.house)


def _amended(house: House, edits: dict[str, Value]) -> House:
    amendments = dict(edits)
    if name := amendments.pop("preset", None):
        house = preset(_known_preset(str(name)))
    return with_amendments(house, read_toml(edited("", amendments)))


def _known_preset(name: str | None) -> str:
    """The config would take any other name for a file's."""
    if name not in PRESETS:
        raise SettingsError(f"preset: must be one of {', '.join(PRESETS)}")
    return name


def _amend_rules_file(draft: Draft, edits: dict[str, Value]) -> None:
    rules = draft.saved_config.rules
    path = None if rules in PRESETS else Path(rules)
    text = read_rules(rules).text if path else NEW_RULES.format(preset=rules)
    with naming(path or Path("house.toml")):
        text, changes = with_changes(text, edits)
    draft.forget_file("rules")
    # An earlier choice of a preset alone is now in the file.
    draft.unset("rules")
    if changes:
        name = draft.replace_file("rules", path, "house.toml", encoded(text, like=path))
        for line in changes:
            draft.note("rules", line, verbatim(f"{name}: {line}"))


def _amount(cents: int | None) -> int | Decimal | None:
    if cents is None:
        return None
    whole, rest = divmod(cents, 100)
    return Decimal(cents).scaleb(-2) if rest else whole
