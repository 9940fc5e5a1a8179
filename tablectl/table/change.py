"""Changing the game or the house's rules: only with nothing at stake, and on the record."""

import json
from hashlib import sha256

from tablectl.config.house_file import PRESETS, preset, read_house
from tablectl.config.settings import SettingsError
from tablectl.rules.barbudi.draw import opening
from tablectl.rules.codec import Json, encode
from tablectl.rules.craps.edge import edgeless
from tablectl.rules.craps.state import Craps
from tablectl.rules.house import House
from tablectl.rules.refusal import Refusal
from tablectl.table.commands import Change
from tablectl.table.state import Play, Table


def requested(table: Table, command: Change) -> Json:
    if command.game is None and command.rules is None:
        raise Refusal("invalid", "change needs `game`, `rules`, or both.")
    _check_nothing_at_stake(table)  # before the edges, which are slow
    house, warnings = table.house, []
    if command.rules is not None:
        name = command.rules.lower()
        try:
            house = preset(name) if name in PRESETS else read_house(command.rules)
        except SettingsError as error:
            message = f"`rules` is {' or '.join(PRESETS)}, or the text of a rules file: {error}."
            raise Refusal("invalid", message) from None
        warnings = [f"no_house_edge:{bet}" for bet in edgeless(house)]
    event = _rules(table, command.game or table.game.name, house)
    return event | {"reason": command.reason, "warnings": warnings}


def configured(table: Table, game: str, house: House, wording: str) -> Json | None:
    """The event that a new or edited config calls for. A change by command outlasts a restart.

    `wording` is the config's own words for the rules, so that an upgrade alone changes nothing.
    """
    digest = sha256(json.dumps([game, wording]).encode()).hexdigest()[:16]
    if digest == table.configured:
        return None
    _check_nothing_at_stake(table)
    return _rules(table, game, house) | {"reason": "config", "configured": digest}


def _check_nothing_at_stake(table: Table) -> None:
    if at_stake := table.game.at_stake() or (table.waiting and "a throw waits for its answer"):
        message = f"The game and rules change only with nothing at stake, and {at_stake}."
        raise Refusal("not_now", message)


def _rules(table: Table, game: str, house: House) -> Json:
    seats, play = table.game.seats, Play(table.game, None, table.play.recent)
    if game != table.game.name:
        craps = Craps(seats=seats, shooter=min(seats, default=None))
        play = Play(craps if game == "craps" else opening(seats))
    return {"type": "rules", "game": game, "house": encode(house), "play": encode(play)}
