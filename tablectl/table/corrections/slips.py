"""Undo: a command that was keyed by mistake is taken back, as if it had never been keyed.

The rules may forbid taking the same bet down, as they do a Pass bet with a point on. But until the
next throw, nobody knows anything that they did not know when it was keyed.
"""

from itertools import islice

from tablectl.language.message import Message
from tablectl.rules.refusal import not_now
from tablectl.rules.results import CommandResult
from tablectl.table.commands import Undo
from tablectl.table.corrections.replayer import MOST_LATER_MOVES, Replayer
from tablectl.table.corrections.timeline import PlayedMove, moves_back
from tablectl.table.events import SlipUndone
from tablectl.table.state import History, Table


def undo(table: Table, history: History, command: Undo) -> SlipUndone:
    slip, *later = _moves_from(table, history, command.move)
    assert isinstance(slip.result, CommandResult)
    replayer = Replayer(table, history, slip.before)
    replayer.replace(slip, None)
    replayer.play_again(later)
    return SlipUndone(
        reason=command.reason,
        undoes=slip.seq,
        command=slip.result.command(),
        adjustments=replayer.adjustments,
        differences=tuple(replayer.differences),
        replay=replayer.replay,
    )


def _moves_from(table: Table, history: History, named: int | None) -> list[PlayedMove]:
    """The slip, and then all that has been keyed since."""
    newest_first = []
    for move in islice(moves_back(history, table.seq), MOST_LATER_MOVES):
        if not isinstance(move.result, CommandResult):
            break
        if move.result.ends_round:
            raise not_now(Message("refusals.round_is_paid"))
        newest_first.append(move)
        if named in (None, move.seq):
            return newest_first[::-1]
    raise not_now(Message("refusals.nothing_to_undo"))
