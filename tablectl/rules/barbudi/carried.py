"""How a result carries the game that follows it, without writing a long round out every time."""

from dataclasses import dataclass, replace
from typing import Self

from tablectl.rules.barbudi.state import BarbudiState
from tablectl.rules.wire_hints import Omissible, Private

MOST_WAGERS_REPEATED = 20


@dataclass(frozen=True, kw_only=True)
class CarriesGame:
    """It holds one of these two, and `game_after` reads either."""

    game: Omissible[Private[BarbudiState | None]] = None
    # This is the game with only its new wagers, which follow those that were up before.
    game_added: Omissible[Private[BarbudiState | None]] = None

    def __post_init__(self) -> None:
        # This is also how a reader tells these results from another game's of the same name.
        if (self.game is None) == (self.game_added is None):
            raise ValueError("a result of Barbudi holds either `game` or `game_added`")

    def game_after(self, before: BarbudiState) -> BarbudiState:
        if self.game_added:
            return replace(self.game_added, wagers=before.wagers + self.game_added.wagers)
        assert self.game
        return self.game

    def abridged(self, before: BarbudiState) -> Self:
        """Unless one is mended, wagers are only added to, until they all come down together."""
        after = self.game_after(before)
        if len(after.wagers) <= MOST_WAGERS_REPEATED:
            return self
        if after.wagers[: len(before.wagers)] != before.wagers:
            return self
        added = replace(after, wagers=after.wagers[len(before.wagers) :])
        return replace(self, game=None, game_added=added)
