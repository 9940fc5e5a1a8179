"""The rolls and commands that stand, read backwards from the journal.

Voids, corrections and amendments never remove an event. Each says where play went back to, and
this follows those jumps.
"""

from collections.abc import Iterator
from typing import NamedTuple

from tablectl.rules.results import Result
from tablectl.table.events import (
    Amended,
    Corrected,
    Drawn,
    JournalRestored,
    Played,
    ReplayedRoll,
    Rolled,
    RulesChanged,
    TakingBack,
)
from tablectl.table.play import Play
from tablectl.table.state import History


class Position(NamedTuple):
    """A moment in play: just after an event, or part of the way through an amendment's replay."""

    seq: int
    keeping: int | None = None


class Move(NamedTuple):
    """A roll, a draw or a game's command. It keeps its own `seq` when it is played again."""

    seq: int
    result: Result
    before: Position
    dice_set: str | None = None
    # If so, its thrower may have been put right, and must not be worked out afresh.
    was_corrected: bool = False


def moves_back(history: History, seq: int) -> Iterator[Move]:
    """Those that stood after event `seq`, newest first, back to the last change of rules."""
    position = Position(seq)
    while position.seq > 0:
        event = history.event(position.seq)
        before = Position(event.seq - 1)
        if isinstance(event, RulesChanged):
            return
        if isinstance(event, TakingBack):
            before = Position(event.taken_back.back_to, event.taken_back.keeping)
        if isinstance(event, Amended):
            before = Position(event.back_to, event.keeping)
            yield from reversed(_replayed_moves(event)[: position.keeping])
        elif isinstance(event, Corrected):
            yield Move(event.seq, event.result, before, event.taken_back.dice_set, True)
        elif isinstance(event, Rolled):
            yield Move(event.seq, event.result, before, event.dice_set)
        elif isinstance(event, Played | Drawn):
            yield Move(event.seq, event.result, before)
        elif isinstance(event, JournalRestored):
            before = Position(event.backup_ends)
        position = before


def play_at(history: History, position: Position) -> Play:
    if position.keeping is None:
        return history.table_at(position.seq).play
    amendment = history.event(position.seq)
    assert isinstance(amendment, Amended)
    return amendment.play_after(position.keeping)


def _replayed_moves(amendment: Amended) -> list[Move]:
    moves = []
    for count, replayed in enumerate(amendment.replayed):
        before = Position(amendment.seq, keeping=count)
        if isinstance(replayed, ReplayedRoll):
            moves.append(Move(replayed.seq, replayed.result, before, replayed.dice_set, True))
        else:
            moves.append(Move(replayed.seq, replayed.result, before))
    return moves
