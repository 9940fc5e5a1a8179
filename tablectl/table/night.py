"""The night's totals and its longest hand, of the rolls that stand."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tablectl.rules.commands import Dice
from tablectl.rules.game import Game
from tablectl.rules.results import RollResult
from tablectl.table.events import (
    Amended,
    Corrected,
    PlayEvent,
    ReplayedRoll,
    Rolled,
    TakingBack,
)


class RecordHand(NamedTuple):
    # This is the roll that ended it.
    seq: int
    rolls: int


@dataclass(frozen=True)
class Night:
    """A night begins with each session, and with the first roll after a long break."""

    # Rolls up to this seq belong to an earlier night.
    after: int = 0
    last_roll_at: str | None = None
    totals: Mapping[int, int] = field(default_factory=dict)
    # Each was the longest when it ended. All are kept, since a void may take the last away.
    records: tuple[RecordHand, ...] = ()

    @property
    def longest_hand(self) -> int:
        return self.records[-1].rolls if self.records else 0


def night_after(night: Night, game_before: Game, event: PlayEvent) -> Night:
    if isinstance(event, Rolled):
        if event.begins_night:
            night = Night(after=event.seq - 1)
        night = replace(_counted(night, event.result.dice, 1), last_roll_at=event.at)
        return _with_any_record(night, game_before, event.seq, event.result)
    if isinstance(event, TakingBack):
        night = _without(night, event.taken_back.voids, event.taken_back.voided_dice)
        if isinstance(event, Corrected):
            night = _counted(night, event.result.dice, 1)
            night = _with_any_record(night, event.taken_back.restored.game, event.seq, event.result)
    if isinstance(event, Amended):
        night = _after_amendment(night, event)
    return night


def _after_amendment(night: Night, event: Amended) -> Night:
    night = _without(night, event.amends, event.was)
    if event.dice and event.amends > night.after:
        night = _counted(night, event.dice, 1)
    game = event.replay.restored.game
    for move in event.replay.replayed:
        game = move.game_before or game
        if isinstance(move, ReplayedRoll) and move.seq > night.after:
            night = _with_any_record(night, game, move.seq, move.result)
        game = game.after(move.result)
    return night


def _without(night: Night, seq: int, dice: Dice) -> Night:
    """Takes away one roll, and every record from that roll on."""
    records = tuple(record for record in night.records if record.seq < seq)
    night = replace(night, records=records)
    return _counted(night, dice, -1) if seq > night.after else night


def _counted(night: Night, dice: Dice, change: int) -> Night:
    thrown = sum(dice)
    totals = {**night.totals, thrown: night.totals.get(thrown, 0) + change}
    return replace(
        night, totals={total: totals[total] for total in sorted(totals) if totals[total] > 0}
    )


def _with_any_record(night: Night, game_before: Game, seq: int, roll: RollResult) -> Night:
    rolls = game_before.hand_ended_by(roll) or 0
    if rolls <= night.longest_hand:
        return night
    return replace(night, records=(*night.records, RecordHand(seq, rolls)))
