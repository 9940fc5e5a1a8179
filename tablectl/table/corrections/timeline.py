"""The rolls and commands that stand, read backwards from the journal.

No event is ever removed. One that changes what came before says where play went back to, and this
follows those jumps.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tablectl.rules.game import Game
from tablectl.rules.results import Result
from tablectl.table.events import (
    Corrected,
    Drawn,
    JournalRestored,
    Played,
    Replay,
    ReplayedRoll,
    Rolled,
    RulesChanged,
    TakingBack,
    replay_of,
)
from tablectl.table.play import Play
from tablectl.table.state import History


class Position(NamedTuple):
    """A moment in play: just after an event, or part of the way through its replay."""

    seq: int
    keeping: int | None = None


class PlayedMove(NamedTuple):
    """A roll, a draw or a game's command. It keeps its own `seq` when it is played again."""

    seq: int
    result: Result
    before: Position
    dice_set: str | None = None
    # If so, its thrower may have been put right, and must not be worked out afresh.
    was_corrected: bool = False
    # It begins a round that an amendment left standing as it was played, from this game.
    game_before: Game | None = None


def moves_back(history: History, seq: int) -> Iterator[PlayedMove]:
    """Those that stood after event `seq`, newest first, back to the last change of rules."""
    position = Position(seq)
    while position.seq > 0:
        event = history.event(position.seq)
        before = Position(event.seq - 1)
        if isinstance(event, RulesChanged):
            return
        if isinstance(event, TakingBack):
            before = Position(event.taken_back.back_to, event.taken_back.keeping)
        if replay := replay_of(event):
            before = Position(replay.back_to, replay.keeping)
            yield from reversed(_replayed_moves(event.seq, replay)[: position.keeping])
        elif isinstance(event, Corrected):
            yield PlayedMove(event.seq, event.result, before, event.taken_back.dice_set, True)
        elif isinstance(event, Rolled):
            yield PlayedMove(event.seq, event.result, before, event.dice_set)
        elif isinstance(event, Played | Drawn):
            yield PlayedMove(event.seq, event.result, before)
        elif isinstance(event, JournalRestored):
            before = Position(event.backup_ends)
        position = before


def play_at(history: History, position: Position) -> Play:
    if position.keeping is None:
        return history.table_at(position.seq).play
    replay = replay_of(history.event(position.seq))
    assert replay
    return replay.play_after(position.keeping)


def _replayed_moves(seq: int, replay: Replay) -> list[PlayedMove]:
    moves = []
    for count, row in enumerate(replay.replayed):
        move = PlayedMove(row.seq, row.result, Position(seq, count), game_before=row.game_before)
        if isinstance(row, ReplayedRoll):
            move = move._replace(dice_set=row.dice_set, was_corrected=True)
        moves.append(move)
    return moves
