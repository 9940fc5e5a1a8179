"""The lamps' tab: it lights one LED at a time, and writes the map of what each one lit."""

from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from tablectl.config.files import reading
from tablectl.config.lamps.lamp_map import MOST_LEDS, READY_MAPS, map_text
from tablectl.config.settings import SettingsError
from tablectl.config.table.devices import KEYS_OF_KIND
from tablectl.devices.lamps.drivers import DRIVERS
from tablectl.devices.lamps.sharing import sharers_of
from tablectl.mqtt.setup_view import LampsView, SetUpView
from tablectl.rules.games import DEFAULT_GAME
from tablectl.service import wiring
from tablectl.setup.draft import Draft, encoded
from tablectl.setup.tabs.tab import TabContext
from tablectl.setup.values import ChainSettings, LampMap, Look
from tablectl.table.showing.signals import CONSOLE_LAMPS, GAME_LAMPS, SEAT_LAMPS, own_lamps
from tablectl.table.state import Table

HEADING = "# The lamps in the order of the wire. The number after each is how many LEDs it has.\n"
WEB_PORT = 80
# The page has the bets' own lamps from the layout.
NOT_BETS = (*GAME_LAMPS, *CONSOLE_LAMPS, *SEAT_LAMPS)


class LampsTab:
    def __init__(self, context: TabContext, look: Look) -> None:
        config = context.config
        self._config = config.lamps.chain if config.lamps else None
        self._mapped: tuple[tuple[str, ...], ...] = ()
        self._stack = ExitStack()
        self._chain = None
        if self._config is None:
            return
        # A ready map says nothing of how this table was wired.
        if self._config.map not in READY_MAPS:
            lamps = wiring.chain_of(self._config, config.rules).lamps
            self._mapped = tuple(tuple(sharers_of(name)) if name else () for name in lamps)
        if look.leds:
            header = self._stack.enter_context(closing(wiring.header_of(config, context.simulated)))
            chain = wiring.raw_chain_of(config, header, look.leds)
            self._chain = self._stack.enter_context(closing(chain))

    def fill_in(self, view: SetUpView, look: Look, table: Table) -> SetUpView:
        health = None
        if self._chain and look.leds:
            self._chain.light(*([look.lit] if look.lit and look.lit <= look.leds else []))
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
            leds=self._mapped,
            most_leds=MOST_LEDS,
        )
        return replace(view, lamps=lamps)

    def close(self) -> None:
        self._stack.close()


def change_chain(draft: Draft, change: ChainSettings, table: Table) -> None:
    lamps = draft.config.lamps
    if change.driver is None:
        # An empty [lamps] would go on reporting its health.
        draft.set("lamps.chain" if lamps and lamps.pins else "lamps", None)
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
        "colour_order": (change.colour_order or "").strip() or None,
    }
    if not (lamps and lamps.chain):
        settings["map"] = table.game.name if table.game.name in READY_MAPS else DEFAULT_GAME
    other_drivers_keys = set[str]().union(*KEYS_OF_KIND.values())
    other_drivers_keys -= KEYS_OF_KIND[DRIVERS[change.driver].kind]
    for key, value in (settings | dict.fromkeys(sorted(other_drivers_keys))).items():
        draft.set(f"lamps.chain.{key}", value)


def save_map(draft: Draft, change: LampMap) -> None:
    chain = draft.config.lamps.chain if draft.config.lamps else None
    if chain is None:
        raise SettingsError("choose the lamps' driver before making their map")
    if sum(run.leds for run in change.runs) > MOST_LEDS:
        raise SettingsError(f"a map's limit is {MOST_LEDS} LEDs")
    by_led = [run.lamps for run in change.runs for _ in range(run.leds)]
    path = None if chain.map in READY_MAPS else Path(chain.map)
    text = _comments_in(path) + map_text(dict(enumerate(by_led, 1)))
    name = draft.replace_file("lamps.chain.map", path, "lamps.txt", encoded(text, like=path))
    draft.changes.append(f"{name}: LEDs with a lamp: {sum(map(bool, by_led))}")


def _comments_in(path: Path | None) -> str:
    """Every line of a map is written afresh, so its comments are gathered at the top."""
    if path is None:
        return HEADING
    with reading(path) as text:
        lines = (line.partition("#") for line in text.splitlines())
        return "".join(f"# {comment.strip()}\n" for _, mark, comment in lines if mark)
