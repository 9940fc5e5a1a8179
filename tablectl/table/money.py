"""The money that an event moves."""

from typing import NamedTuple

from tablectl.rules.commands import GameCommand
from tablectl.rules.results import Settlement
from tablectl.table.events import Corrected, Event, Played, Rolled, TakenBack, TakingBack

COMMISSION = "commission"
ADJUSTMENT = "adjustment"


class Entry(NamedTuple):
    player: int
    # This is the name of a bet, or `COMMISSION`, or `ADJUSTMENT`.
    what: str
    stake: int | None
    # This is the player's gain.
    net: int


def settlements_of(event: Event) -> tuple[Settlement, ...]:
    if isinstance(event, Rolled | Corrected):
        return event.result.settlements
    if isinstance(event, Played):
        return event.result.settled or ()
    return ()


def entries(event: Event) -> list[Entry]:
    """Over any run of events, these add up to what each player has won, corrections included."""
    if isinstance(event, TakingBack):
        return _taken_back_entries(event.taken_back)
    if isinstance(event, Played) and event.result.commission_charged:
        return [_commission(event.result.command(), -event.result.commission_charged)]
    return [Entry(row.player, row.bet, row.stake, row.net) for row in settlements_of(event)]


def house_gain(event: Event) -> int:
    """Where the players bet against each other, this comes to the house's cut."""
    return -sum(entry.net for entry in entries(event))


def _taken_back_entries(taken_back: TakenBack) -> list[Entry]:
    adjustments = [Entry(row.player, ADJUSTMENT, None, row.net) for row in taken_back.adjustments]
    refunds = [_commission(row.command, row.refund) for row in taken_back.undone if row.refund]
    return adjustments + refunds


def _commission(command: GameCommand, net: int) -> Entry:
    assert command.concerns, "A commission is only ever charged on one player's bet."
    return Entry(command.concerns.player, COMMISSION, None, net)
