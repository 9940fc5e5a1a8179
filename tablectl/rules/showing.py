"""The terms in which a game tells lamps and displays about itself."""

from enum import StrEnum
from typing import NamedTuple

from tablectl.rules.results import Fate
from tablectl.rules.wire_hints import Omissible


class Signal(StrEnum):
    """What a lamp says. Each driver chooses a colour or a pattern for it."""

    POINT = "point"
    WIN = "win"
    LOSE = "lose"
    WAITING = "waiting"


# A lamp that is not named is dark.
Signals = dict[str, Signal]


class Progress(NamedTuple):
    """How far a bet that lasts a run of rolls has come. It is complete when `so_far` is `of`."""

    so_far: int
    of: int
    # For a bet that collects totals or points, these are the ones that have come, and the rest.
    has: Omissible[tuple[int, ...] | None] = None
    needs: Omissible[tuple[int, ...] | None] = None
    # Any of these totals would complete it on the next roll.
    completed_by: tuple[int, ...] = ()

    def lit_lamps(self, bet: str) -> list[str]:
        return self._lamps(bet, self.has, self.so_far)

    def every_lamp(self, bet: str) -> list[str]:
        totals = None if self.has is None else tuple(sorted((*self.has, *(self.needs or ()))))
        return self._lamps(bet, totals, self.of)

    @staticmethod
    def _lamps(bet: str, totals: tuple[int, ...] | None, count: int) -> list[str]:
        if totals is None:
            return [f"{bet}_step_{step}" for step in range(1, count + 1)]
        return [f"{bet}_has_{total}" for total in totals]


class GameView:
    """A game's part of the view: a frozen dataclass, whose `game` field holds the game's name."""


class Action(StrEnum):
    TAKE = "take"
    PAY = "pay"
    PUSH = "push"
    MOVE = "move"


ACTIONS = {
    Fate.LOSE: Action.TAKE,
    Fate.WIN: Action.PAY,
    Fate.PUSH: Action.PUSH,
    Fate.MOVE: Action.MOVE,
}


class Step(NamedTuple):
    """What the dealer must do on one area of the layout."""

    do: Action
    area: str
    label: str
    section: str
    one_roll: bool
    pays: Omissible[str | None] = None
    # These are the label and the name of the area that its chips move to.
    to: Omissible[str | None] = None
    to_area: Omissible[str | None] = None
    # The roll that was corrected asked for just the same, so the dealer has done it.
    already: Omissible[bool] = False
