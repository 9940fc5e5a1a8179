"""The events that one command makes. Most make one, and a few make several in one commit."""

from dataclasses import replace

from tablectl.rules.commands import GameCommand, Shorthand, Turn
from tablectl.table.apply import apply
from tablectl.table.commands import Command, Confirm, Envelope, NoRoll, Roll, Undo, Void
from tablectl.table.corrections.late_bets import book_ahead_of_throws
from tablectl.table.decide import Context, decide
from tablectl.table.events import Event, Played, SlipUndone
from tablectl.table.shorthand import spelt_out
from tablectl.table.state import Table


def events_for(table: Table, command: Command, envelope: Envelope, context: Context) -> list[Event]:
    no_more_bets = context.no_more_bets
    if isinstance(command, Undo) or (isinstance(command, GameCommand) and command.moves_money):
        if no_more_bets and not envelope.late:
            raise no_more_bets
        events = _bets(table, command, envelope, context)
        return [replace(event, late=True) if no_more_bets else event for event in events]
    if isinstance(command, Roll | Confirm) and command.thrower not in (None, table.game.thrower):
        assert command.thrower
        turn = decide(table, Turn(command.thrower), context)
        return [turn, decide(apply(table, turn), command, context)]
    if isinstance(command, NoRoll):
        command = _void_of_open_blank(table, command, envelope) or command
    return [decide(table, command, context)]


def _bets(
    table: Table, command: GameCommand | Undo, envelope: Envelope, context: Context
) -> list[Played | SlipUndone]:
    if isinstance(command, Shorthand):
        return [*spelt_out(table, command)]
    event: Event | None = None
    if envelope.late and isinstance(command, GameCommand):
        event = book_ahead_of_throws(table, context.history, command)
    event = event or decide(table, command, context)
    assert isinstance(event, Played | SlipUndone)
    return [event]


def _void_of_open_blank(table: Table, command: NoRoll, envelope: Envelope) -> Void | None:
    """To call no roll on a blank that is still open takes it back, and the turn with it."""
    blank = table.open_blank
    if blank is None:
        return None
    if command.proposal is None:
        is_for_blank = not table.dice_out and (envelope.follows or 0) < blank.seq
    else:
        is_for_blank = command.proposal == blank.seq
    return Void(command.reason, blank.seq, command.cause) if is_for_blank else None
