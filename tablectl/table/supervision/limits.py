"""Changing the table's limits at any time. Bets that are up stand, and so does the last roll."""

from collections.abc import Iterable

from tablectl.language.message import Message
from tablectl.rules.commands import GameCommand
from tablectl.rules.house import House
from tablectl.rules.money import MOST_CENTS
from tablectl.rules.refusal import Reason, Refusal
from tablectl.table.commands import SetLimits
from tablectl.table.events import LimitsChanged
from tablectl.table.state import Table


def set_limits(table: Table, command: SetLimits) -> LimitsChanged:
    if command.minimum is None and command.maximum is None:
        raise Refusal(Reason.INVALID, Message("refusals.limits_need_one"))
    if 0 in (command.minimum, command.maximum):
        raise Refusal(Reason.INVALID, Message("refusals.limit_of_nothing"))
    house = table.house
    old_minimum, old_maximum = table.game.limits(house)
    minimum = command.minimum or old_minimum
    maximum = command.maximum or old_maximum
    if minimum and maximum and minimum > maximum:
        message = Message(
            "refusals.minimum_above_maximum",
            minimum=house.money(minimum),
            maximum=house.money(maximum),
        )
        raise Refusal(Reason.INVALID, message)
    table.game.with_limits(house, minimum, maximum)  # A game that has no limits refuses.
    kept = table.kept_minimums if command.minimum is None else {}
    if command.keep_seated:
        kept = {seat: table.kept_minimums.get(seat, old_minimum or 1) for seat in table.game.seats}
    return LimitsChanged(
        minimum=minimum,
        maximum=maximum,
        kept={player: least for player, least in kept.items() if least < (minimum or 0)},
    )


def house_for(table: Table, command: GameCommand) -> House:
    """The rules that this command must meet. A bet has a lower minimum if all its players do."""
    players = table.game.players_who_bet(command) if table.kept_minimums else ()
    if not players or any(player not in table.kept_minimums for player in players):
        return table.house
    _, maximum = table.game.limits(table.house)
    minimum = max(table.kept_minimums[player] for player in players)
    return table.game.with_limits(table.house, minimum, maximum)


def house_for_replay(table: Table, moves: Iterable[int]) -> House:
    """A bet that was taken under other limits must stand when it is played again.

    `moves` has the seq under which each move was first recorded.
    """
    if table.kept_minimums or any(seq < table.other_limits_until for seq in moves):
        return table.game.with_limits(table.house, 1, MOST_CENTS)
    return table.house
