"""Amend: an older roll is replaced or struck out, and all that followed it is played again."""

from itertools import islice

from tablectl.language.message import Message
from tablectl.rules.refusal import Reason, Refusal, not_now
from tablectl.rules.results import RollResult
from tablectl.table.commands import Amend
from tablectl.table.corrections.replayer import MOST_LATER_MOVES, MOST_LATER_ROLLS, Replayer
from tablectl.table.corrections.rewinding import former_thrower, roll_by
from tablectl.table.corrections.timeline import PlayedMove, moves_back
from tablectl.table.events import Amended
from tablectl.table.state import History, Table


def amend(table: Table, history: History, command: Amend) -> Amended:
    if command.no_roll == (command.dice is not None):
        raise Refusal(Reason.INVALID, Message("refusals.amend_needs_one"))
    old, *later = _moves_from(table, history, command.roll)
    assert isinstance(old.result, RollResult)
    replayer = Replayer(table, history, old.before)
    new = None
    if command.dice is not None:
        thrower = command.thrower or (old.result.thrown_by if old.was_corrected else None)
        new = roll_by(table.house, replayer.game, command.dice, thrower)
    replayer.replace(old, new)
    replayer.play_again(later)
    was_thrown_by = former_thrower(old.result, new)
    return Amended(
        reason=command.reason,
        cause=command.cause,
        amends=old.seq,
        was=old.result.dice,
        dice=command.dice,
        thrown_by=new.thrown_by if new and was_thrown_by else None,
        was_thrown_by=was_thrown_by,
        dice_set=old.dice_set,
        adjustments=replayer.adjustments,
        differences=tuple(replayer.differences),
        changed_areas=tuple(replayer.changed_areas),
        replay=replayer.replay,
    )


def _moves_from(table: Table, history: History, roll: int) -> list[PlayedMove]:
    """The roll, and then all that has stood since."""
    newest_first = []
    later_rolls = 0
    for move in islice(moves_back(history, table.seq), MOST_LATER_MOVES + 1):
        newest_first.append(move)
        if not isinstance(move.result, RollResult):
            continue
        if move.seq == roll:
            return newest_first[::-1]
        later_rolls += 1
        if later_rolls > MOST_LATER_ROLLS:
            break
    raise not_now(Message("refusals.cannot_be_amended", roll=roll, most=MOST_LATER_ROLLS))
