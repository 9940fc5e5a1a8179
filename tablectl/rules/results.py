"""What a game says that a throw or a command has done.

A result holds all its consequences, such as the new point and the cents paid. It goes into the
journal whole, so mending a rule later cannot rewrite an old night.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, Literal, NamedTuple

from tablectl.language.message import Message
from tablectl.rules.commands import Dice, Draw, GameCommand
from tablectl.rules.wire_hints import Omissible, Pays


class Outcome(StrEnum):
    """What a roll means in its game. Each game has a subclass with its own members."""


class Fate(StrEnum):
    """What a roll does to a bet."""

    WIN = "win"
    LOSE = "lose"
    PUSH = "push"
    MOVE = "move"


class Area(NamedTuple):
    """What a roll does to any chips on one area of the layout."""

    result: Fate
    # A win has its pay, to one.
    pays: Omissible[Pays | None] = None
    # A split bet that wins on one part may lose less than its whole stake.
    loses: Omissible[Pays | None] = None
    # A move has the area that the chips go to.
    to: Omissible[str | None] = None
    # The house has given the area this lamp, as well as the one of its own name.
    lamp: Omissible[str | None] = None


class Settlement(NamedTuple):
    """One player's bet, decided. `net` is the gain or loss, without the stake."""

    player: int
    bet: str
    stake: int
    result: Fate
    net: int
    # This is charged on the win, and is already taken from `net`.
    commission: Omissible[int] = 0
    stays_up: Omissible[bool] = False


class Move(NamedTuple):
    """A player's bet, going to another area, as a Come bet goes to its number."""

    player: int
    bet: str
    stake: int
    to: str


@dataclass(frozen=True, kw_only=True)
class RollResult:
    """Each game has a subclass, which adds where its play now stands."""

    dice: Dice
    total: int
    # The second half of a two-shot round names its own winner, even in a split.
    outcome: Outcome
    call: str
    # It may hold `shooter_has_no_line_bet`.
    warnings: tuple[str, ...] = ()
    areas: Mapping[str, Area]
    settlements: tuple[Settlement, ...]
    # Only a game in which the dice pass at every throw says who threw.
    thrown_by: Omissible[int | None] = None

    @property
    def ends_round(self) -> bool:
        return False

    @property
    def awaits_choice(self) -> bool:
        """If so, no money moves until the players have said whether they take a second shot."""
        return False

    @property
    def is_split(self) -> bool:
        """If so, each side has won a half, whatever the outcome says of this throw."""
        return False

    @property
    def moved(self) -> tuple[Move, ...]:
        return ()

    @property
    def cut(self) -> int:
        """What the house kept of the money that passed between the players."""
        return 0


@dataclass(frozen=True, kw_only=True)
class DrawResult:
    """A game that opens with a draw has a subclass, which adds where the draw now stands."""

    type: Literal["draw"] = "draw"
    player: int
    die: int

    def command(self) -> Draw:
        return Draw(self.player, self.die)

    @property
    def ends_round(self) -> bool:
        return False


class CommandResult(ABC):
    """Each is a frozen dataclass, and its `type` field holds the name of its event."""

    # A result that moves play on makes every command stale that was keyed before it.
    moves_play_on: ClassVar[bool] = False
    # Such a result belongs to the play that follows, so the last roll's sums are no longer due.
    closes_sheet: ClassVar[bool] = False

    type: str

    @abstractmethod
    def command(self) -> GameCommand:
        """The command that would do the same again, after a void has undone it."""

    @abstractmethod
    def describe(self, currency: str) -> Message:
        """A few words for a list of events."""

    @property
    def settled(self) -> tuple[Settlement, ...] | None:
        """The bets that were decided, if the command ended a round without a throw."""
        return None

    @property
    def draw(self) -> Mapping[int, int]:
        """Each player's die, if the command put a draw right."""
        return {}

    @property
    def ends_round(self) -> bool:
        return self.settled is not None

    @property
    def cut(self) -> int:
        """What the house kept of the money that passed between the players."""
        return 0

    @property
    def commission_charged(self) -> int:
        """What the player paid for making a bet. It is negative for a refund."""
        return 0


Result = RollResult | DrawResult | CommandResult


def describe_seating(players: tuple[int, ...]) -> Message:
    if not players:
        return Message("moves.seated_nobody")
    return Message("moves.seated", players=players)
