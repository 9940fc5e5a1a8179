"""The dealer's sheet: every sum to take, pay or move for one event. A page only draws it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from tablectl.rules.game import Game
from tablectl.rules.results import CommandResult, RollResult, Settlement
from tablectl.rules.wire_hints import Omissible
from tablectl.table.events import Amended, Corrected, Event, Rolled, TakingBack, result_of
from tablectl.table.money import entries
from tablectl.table.showing.work import dues
from tablectl.table.state import Table, WorkEvent


class Task(StrEnum):
    # These two have a sum as their `cents`. For each player, `pay` less `take` equals the ledger.
    TAKE = "take"
    PAY = "pay"
    # These two have the stake to hand back, or to move `to` another area.
    PUSH = "push"
    MOVE = "move"
    # The roll decided the bet's area, but this bet was off.
    LEAVE = "leave"
    # A roll was taken back, and this is the stake that should now be up. The line goes once it is.
    RESTAKE = "restake"


class Line(NamedTuple):
    do: Task
    player: int
    cents: int
    # A line that names no bet is the player's total, which is how Barbudi and corrections are paid.
    bet: Omissible[str | None] = None
    to: Omissible[str | None] = None


@dataclass(frozen=True)
class Sheet:
    seq: int
    lines: tuple[Line, ...]
    # The lines say all that is to be done on these areas, so their steps are not to be listed.
    keyed_areas: tuple[str, ...] = ()
    # The house's cut grows by this. It is negative if a correction gives some of it back.
    cut: Omissible[int | None] = None
    # The game or its rules have changed since, and these sums are left over from this game.
    game: Omissible[str | None] = None


def sheet_due(table: Table) -> Sheet | None:
    work_event = table.work_event
    if work_event is None or work_event.closed:
        return None
    if table.showing:
        return sheet(work_event, table.game)
    # A change of game or rules leaves no last roll, but nobody may have been paid for it yet.
    if table.last is None and not (table.dice_out or table.waiting):
        return replace(sheet(work_event, work_event.after), game=work_event.after.name)
    return None


def sheet(work_event: WorkEvent, now: Game) -> Sheet:
    event = work_event.event
    banked = work_event.after.house_banks
    if isinstance(event, TakingBack | Amended):
        lines = (*_totals(event), *_restakes(work_event, now))
        cut = 0 if banked else -sum(entry.net for entry in entries(event))
        ends_round = isinstance(event, Corrected) and event.result.ends_round
        return Sheet(event.seq, lines, cut=cut if cut or ends_round else None)
    if banked and isinstance(event, Rolled):
        lines = tuple(_bet_by_bet(event.result, work_event.before))
        keyed = sorted({line.bet for line in lines if line.bet})
        return Sheet(event.seq, lines, tuple(keyed))
    result = result_of(event)
    assert isinstance(result, RollResult | CommandResult)
    return Sheet(event.seq, tuple(_totals(event)), cut=result.cut if result.ends_round else None)


def _totals(event: Event) -> Iterator[Line]:
    for due in dues(event):
        if due.take:
            yield Line(Task.TAKE, due.player, due.take)
        if due.pay:
            yield Line(Task.PAY, due.player, due.pay)


def _bet_by_bet(roll: RollResult, before: Game) -> Iterator[Line]:
    yield from map(_settled, roll.settlements)
    for move in roll.moved:
        yield Line(Task.MOVE, move.player, move.stake, move.bet, move.to)
    acted_on = {(row.player, row.bet) for row in roll.settlements}
    acted_on.update((row.player, row.bet) for row in roll.moved)
    for bet, stake in before.stakes().items():
        if bet.bet in roll.areas and bet not in acted_on:
            yield Line(Task.LEAVE, bet.player, stake, bet.bet)


def _settled(row: Settlement) -> Line:
    if not row.net:
        return Line(Task.PUSH, row.player, row.stake, row.bet)
    return Line(Task.PAY if row.net > 0 else Task.TAKE, row.player, abs(row.net), row.bet)


def _restakes(work_event: WorkEvent, now: Game) -> Iterator[Line]:
    """A stake that has been keyed again since is as it was keyed, so its chips may stay put."""
    before = work_event.before.stakes()
    after = work_event.after.stakes()
    wanted = now.stakes()
    for bet in sorted(before.keys() | after.keys()):
        if before.get(bet) not in (after.get(bet), wanted.get(bet)):
            yield Line(Task.RESTAKE, bet.player, wanted.get(bet, 0), bet.bet)
