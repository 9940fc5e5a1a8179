"""The lamps' tab: it lights one LED at a time, and drafts the map of what each one lit."""

from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from tablectl.config.files import reading
from tablectl.config.lamps.lamp_map import MOST_LEDS, READY_MAPS, map_text
from tablectl.config.settings import SettingsError
from tablectl.config.table.devices import KEYS_OF_KIND
from tablectl.config.table.file import Config
from tablectl.devices.lamps.drivers import DRIVERS
from tablectl.devices.lamps.sharing import sharers_of
from tablectl.language.message import Message
from tablectl.mqtt.setup_view import LampsView, SetUpView
from tablectl.rules.games import DEFAULT_GAME
from tablectl.rules.layout import layout
from tablectl.rules.refusal import Reason, Refusal
from tablectl.service import wiring
from tablectl.setup.draft import Draft, encoded
from tablectl.setup.tabs.tab import TabContext
from tablectl.setup.values import ChainSettings, LampMap, Look
from tablectl.table.showing.signals import CONSOLE_LAMPS, GAME_LAMPS, SEAT_LAMPS, own_lamps
from tablectl.table.state import Table

HEADING = "# The lamps in the order of the wire. The number after each is how many LEDs it has.\n"
WEB_PORT = 80
MAP_KEY = "lamps.chain.map"
# The page has the bets' own lamps from the layout.
NOT_BETS = (*GAME_LAMPS, *CONSOLE_LAMPS, *SEAT_LAMPS)

# These are the lamps of each LED, in the order of the wire.
Walk = tuple[tuple[str, ...], ...]


class LampsTab:
    def __init__(self, context: TabContext, look: Look) -> None:
        self._draft = context.draft
        draft = context.draft()
        config = draft.config
        self._config = config.lamps.chain if config.lamps else None
        self._walk = draft.walk or _saved_walk(config)
        # The page has the layout of the rules in force, and needs another only for new ones.
        self._layout = layout(context.table.house) if draft.house_edits else None
        self._stack = ExitStack()
        self._chain = None
        if self._config and self._walk:
            header = self._stack.enter_context(closing(wiring.header_of(config, context.simulated)))
            chain = wiring.raw_chain_of(config, header, len(self._walk))
            self._chain = self._stack.enter_context(closing(chain))

    def fill_in(self, view: SetUpView, look: Look, table: Table) -> SetUpView:
        health = None
        lit = min(look.lit or 1, len(self._walk))
        if self._chain:
            self._chain.light(lit)
            health = self._chain.health
        config = self._config
        host = config.host if config else None
        if config and host and config.http_port != WEB_PORT:
            host = f"{host}:{config.http_port}"
        # Only craps has its bets in the layout.
        unlaid = () if table.game.name == DEFAULT_GAME else table.game.bets
        lamps = LampsView(
            drivers=tuple(DRIVERS),
            driver=config.driver if config else None,
            host=host,
            colour_order=config.colour_order if config else None,
            health=health,
            names=tuple(dict.fromkeys((*NOT_BETS, *unlaid, *own_lamps(table.house)))),
            leds=self._draft().walk or self._walk,
            lit=lit,
            layout=self._layout,
            most_leds=MOST_LEDS,
        )
        return replace(view, lamps=lamps)

    def close(self) -> None:
        self._stack.close()


def change_chain(draft: Draft, change: ChainSettings, table: Table) -> None:
    if change.driver is None:
        draft.turn_off("lamps.chain")
        return
    if change.driver not in DRIVERS:
        raise SettingsError(f"driver: must be one of {', '.join(DRIVERS)}")
    # People copy a WLED's address from their browser.
    address = (change.host or "").strip().removeprefix("http://").rstrip("/")
    host, _, port = address.partition(":")
    settings: dict[str, str | int | None] = {
        "driver": change.driver,
        "host": host or None,
        "http_port": int(port) if port.isdecimal() and len(port) < 6 else port or None,
        "off": None,
        "colour_order": (change.colour_order or "").strip() or None,
    }
    if not draft.had_section("lamps.chain"):
        # The config must name some map until the walk has made one.
        settings["map"] = table.game.name if table.game.name in READY_MAPS else DEFAULT_GAME
    other_drivers_keys = set[str]().union(*KEYS_OF_KIND.values())
    other_drivers_keys -= KEYS_OF_KIND[DRIVERS[change.driver].kind]
    for key, value in (settings | dict.fromkeys(sorted(other_drivers_keys))).items():
        draft.set(f"lamps.chain.{key}", value)
    if change.leds:
        draft.check()
        walk = draft.walk or _saved_walk(draft.config)
        resized = (walk + ((),) * change.leds)[: change.leds]
        draft.walk = resized
        if any(walk[change.leds :]):
            _draft_the_map(draft, resized)


def change_map(draft: Draft, change: LampMap) -> None:
    if sum(run.leds for run in change.runs) > MOST_LEDS:
        raise SettingsError(f"a map's limit is {MOST_LEDS} LEDs")
    draft.walk = tuple(tuple(run.lamps) for run in change.runs for _ in range(run.leds))
    _draft_the_map(draft, draft.walk)


def check_is_mapped(draft: Draft) -> None:
    """A ready map on a strip that was wired otherwise would light the wrong bets."""
    lamps = draft.config.lamps
    if lamps and lamps.chain and draft.sets(MAP_KEY) and not draft.has_file(MAP_KEY):
        raise Refusal(Reason.INVALID, Message("setup.no_led_mapped"))


def _draft_the_map(draft: Draft, walk: Walk) -> None:
    chain = draft.config.lamps.chain if draft.config.lamps else None
    if chain is None:
        raise SettingsError("choose the lamps' driver before making their map")
    if not any(walk):
        draft.forget_file(MAP_KEY)
        return
    path = None if chain.map in READY_MAPS else Path(chain.map)
    text = _comments_in(path) + map_text(dict(enumerate(walk, 1)))
    name = draft.replace_file(MAP_KEY, path, "lamps.txt", encoded(text, like=path))
    change = Message("setup.changed_map", file=name, mapped=sum(map(bool, walk)), leds=len(walk))
    draft.note(MAP_KEY, "map", change)


def _saved_walk(config: Config) -> Walk:
    chain = config.lamps.chain if config.lamps else None
    # A ready map says nothing of how this table was wired.
    if chain is None or chain.map in READY_MAPS:
        return ()
    lamps = wiring.chain_of(chain, config.rules).lamps
    return tuple(tuple(sharers_of(name)) if name else () for name in lamps)


def _comments_in(path: Path | None) -> str:
    """Every line of a map is written afresh, so its comments are gathered at the top."""
    if path is None:
        return HEADING
    with reading(path) as text:
        lines = (line.partition("#") for line in text.splitlines())
        return "".join(f"# {comment.strip()}\n" for _, mark, comment in lines if mark)
