"""Commands that stand for several bets. Each bet is recorded as if it had been keyed by itself."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from tablectl.language.message import Message
from tablectl.rules import games
from tablectl.rules.commands import FullOdds, GameCommand, SameAgain, SameBet, Shorthand
from tablectl.rules.refusal import Refusal, not_now
from tablectl.rules.results import CommandResult, RollResult
from tablectl.table.events import Corrected, Played, result_of
from tablectl.table.state import Table
from tablectl.table.supervision.limits import house_for


def spelt_out(table: Table, command: Shorthand) -> list[Played]:
    """Those of its bets that are allowed now. Raises `Refusal` if none is."""
    if isinstance(command, SameBet):
        roll = result_of(table.work_event.event) if table.work_event else None
        same = table.game.same_bets(roll, command.player) if isinstance(roll, RollResult) else []
        events = _allowed(table, same)
        objection = Message("refusals.no_same_bet", player=command.player)
    elif isinstance(command, FullOdds):
        events = _allowed(table, table.game.full_odds(table.house, command.player))
        objection = Message("refusals.no_odds_to_take", player=command.player)
    elif isinstance(command, SameAgain):
        events = _same_again(table, command.without)
        objection = Message("refusals.not_the_same_again")
    else:
        events = _remade(table)
        objection = Message("refusals.nothing_to_remake")
    if not _count_bets(events):
        raise not_now(objection)
    return events


def bets_to_remake(table: Table) -> int:
    return _count_bets(_remade(table))


def bets_to_repeat(table: Table) -> int:
    return _count_bets(_same_again(table, without=()))


def _same_again(table: Table, without: tuple[int, ...]) -> list[Played]:
    work = table.work_event
    result = result_of(work.event) if work else None
    if not (work and result and result.ends_round) or table.game.unfinished():
        return []
    earlier = (
        work.event.taken_back.restored.game if isinstance(work.event, Corrected) else work.before
    )
    if earlier.name != table.game.name:
        return []
    bets = [
        bet
        for bet in earlier.bets_of_the_round()
        if set(without).isdisjoint(earlier.players_who_bet(bet))
    ]
    return _allowed(table, bets, earlier.sides)


def _count_bets(events: list[Played]) -> int:
    return sum(event.result.command().is_a_bet for event in events)


def _remade(table: Table) -> list[Played]:
    undone = table.reminders.undone_bets
    if undone is None:
        return []
    return [
        replace(event, remade=True, late=event.result.command() in undone.late)
        for event in _allowed(table, undone.commands, undone.sides)
    ]


def _allowed(
    table: Table, commands: Iterable[GameCommand], sides: tuple[int | None, ...] | None = None
) -> list[Played]:
    """With other `sides`, a bet would be another player's, or on another player, so it is left."""
    game = table.game
    events = []
    for command in commands:
        if command.is_a_bet and sides not in (None, game.sides):
            continue
        with suppress(Refusal):
            result = games.decide(house_for(table, command), game, command)
            assert isinstance(result, CommandResult)
            game = game.after(result)
            events.append(Played(result=result))
    return events
