"""The part of the table that a void puts back."""

from dataclasses import dataclass, replace

from tablectl.rules.commands import Dice
from tablectl.rules.game import Game
from tablectl.rules.results import CommandResult, DrawResult, Outcome, RollResult

RECENT_ROLLS = 20


@dataclass(frozen=True)
class RecentRoll:
    seq: int
    dice: Dice
    outcome: Outcome


@dataclass(frozen=True)
class Play:
    game: Game
    # This is the seq of the latest roll that stands, which is the one that a void would take back.
    standing: int | None = None
    recent: tuple[RecentRoll, ...] = ()

    def after_roll(self, seq: int, roll: RollResult) -> "Play":
        recent = (*self.recent, RecentRoll(seq, roll.dice, roll.outcome))
        return Play(self.game.after(roll), seq, recent[-RECENT_ROLLS:])

    def after(self, result: CommandResult | DrawResult) -> "Play":
        return replace(self, game=self.game.after(result))
