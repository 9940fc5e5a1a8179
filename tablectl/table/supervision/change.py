"""Changing the game or the house's rules: only with nothing at stake, and on the record."""

import json
from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from tablectl.language.message import Message
from tablectl.rules.games import GAMES
from tablectl.rules.house import House
from tablectl.rules.refusal import Reason, Refusal, not_now
from tablectl.table.commands import Change
from tablectl.table.events import RulesChanged
from tablectl.table.play import Play
from tablectl.table.standard_house import standard_calls
from tablectl.table.state import Table


class NewRules(NamedTuple):
    house: House
    warnings: tuple[str, ...] = ()


def requested(table: Table, command: Change, new_rules: NewRules | None) -> RulesChanged:
    """Reading new rules is slow. Until then the old ones stand in, to find any other refusal."""
    if command.game is None and command.rules is None:
        raise Refusal(Reason.INVALID, Message("refusals.change_needs_something"))
    _check_nothing_at_stake(table)
    house, warnings = new_rules or NewRules(table.house)
    event = _changed_to(table, command.game or table.game.name, house, command.reason)
    return replace(event, warnings=warnings)


def are_in_force(table: Table, house: House) -> bool:
    return _with_every_call(table.house) == _with_every_call(house)


def configured(table: Table, game: str, house: House, wording: str) -> RulesChanged | None:
    """The event that a new or edited config calls for. A change by command outlasts a restart.

    `wording` is the config's own words for the rules, so that an upgrade alone changes nothing.
    """
    digest = digest_of(game, wording)
    if digest == table.configured:
        return None
    _check_nothing_at_stake(table)
    return replace(_changed_to(table, game, house, "config"), configured=digest)


def digest_of(game: str, wording: str) -> str:
    return sha256(json.dumps([game, wording]).encode()).hexdigest()[:16]


def in_set_up(table: Table, game: str, house: House) -> RulesChanged:
    """Set-up may begin with a point on, and the hand then goes on if the new rules allow it."""
    if game != table.game.name or not table.game.can_go_on_under(house):
        _check_nothing_at_stake(table)
    return _changed_to(table, game, house, "set-up")


def _check_nothing_at_stake(table: Table) -> None:
    at_stake = list(table.unfinished().values())
    if at_stake:
        raise not_now(Message("refusals.change_must_wait", at_stake=at_stake[0]))


def _changed_to(table: Table, game: str, house: House, reason: str) -> RulesChanged:
    if game == table.game.name:
        # No roll from under the old rules can be voided.
        play = replace(table.play, standing=None)
    else:
        play = Play(GAMES[game].opening(table.game.seats))
    return RulesChanged(game=game, house=_with_every_call(house), play=play, reason=reason)


def _with_every_call(house: House) -> House:
    """Rules that were recorded before a game was added have none of its calls."""
    return replace(house, calls={**standard_calls(), **house.calls})
