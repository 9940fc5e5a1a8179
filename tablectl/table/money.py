"""The money that an event moves."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tablectl.rules.commands import GameCommand
from tablectl.rules.results import CommandResult, Result, RollResult, Settlement
from tablectl.table.events import (
    Adjusted,
    Adjustment,
    Amended,
    Event,
    TakingBack,
    result_of,
)

COMMISSION = "commission"
ADJUSTMENT = "adjustment"


class Entry(NamedTuple):
    player: int
    # This is the name of a bet, or `COMMISSION`, or `ADJUSTMENT`.
    what: str
    stake: int | None
    # This is the player's gain.
    net: int


def entries(event: Event) -> list[Entry]:
    """Over any run of events, these add up to what each player has won, corrections included."""
    if isinstance(event, TakingBack):
        undone = event.taken_back.undone
        refunds = [_commission(row.command, row.refund) for row in undone if row.refund]
        return _adjustment_entries(event.taken_back.adjustments) + refunds
    if isinstance(event, Amended | Adjusted):
        return _adjustment_entries(event.adjustments)
    result = result_of(event)
    return entries_in(result) if result else []


def entries_in(result: Result) -> list[Entry]:
    if isinstance(result, CommandResult) and result.commission_charged:
        return [_commission(result.command(), -result.commission_charged)]
    return [Entry(row.player, row.bet, row.stake, row.net) for row in settlements_in(result)]


def settlements_in(result: Result | None) -> tuple[Settlement, ...]:
    if isinstance(result, RollResult):
        return result.settlements
    if isinstance(result, CommandResult):
        return result.settled or ()
    return ()


def house_gain(event: Event) -> int:
    """Where the players bet against each other, this comes to the house's cut."""
    return -sum(entry.net for entry in entries(event))


def as_adjustments(nets: Mapping[int, int]) -> tuple[Adjustment, ...]:
    return tuple(Adjustment(player, net) for player, net in sorted(nets.items()) if net)


def _adjustment_entries(adjustments: Iterable[Adjustment]) -> list[Entry]:
    return [Entry(row.player, ADJUSTMENT, None, row.net) for row in adjustments]


def _commission(command: GameCommand, net: int) -> Entry:
    assert command.concerns, "A commission is only ever charged on one player's bet."
    return Entry(command.concerns.player, COMMISSION, None, net)
