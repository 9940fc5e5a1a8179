"""What the crew can say to a game.

A game defines its own commands beside its rules. Those here are the ones that the table or its
keypad must be able to make without knowing the game.
"""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, NamedTuple

Dice = tuple[int, ...]

# The kinds of value that a command can hold. `tablectl.wire.checks` has the limits of each.
Face = Annotated[int, "face"]
TwoDice = Annotated[Dice, "two dice"]
Player = Annotated[int, "player"]
Players = Annotated[tuple[int, ...], "players"]
Cents = Annotated[int, "cents"]
BetName = Annotated[str, "bet name"]
Remark = Annotated[str, "remark"]


class PlayersBet(NamedTuple):
    player: int
    bet: str


class GameCommand:
    """Each is a frozen dataclass, and its `cmd` field holds its name."""

    # A command that changes what is at stake is refused while a throw is known and not settled.
    is_a_bet: ClassVar[bool] = False

    @property
    def concerns(self) -> PlayersBet | None:
        """The one bet that this command is about, if it has no bearing on anything else."""
        return None

    @property
    def touches(self) -> frozenset[PlayersBet]:
        """Each bet that it may change, where what it `concerns` stands for several."""
        return frozenset({self.concerns} if self.concerns else ())


@dataclass(frozen=True)
class Seat(GameCommand):
    players: Players
    cmd: Literal["seat"] = "seat"


@dataclass(frozen=True)
class Draw(GameCommand):
    """One player's die, in a draw for who throws first."""

    player: Player
    die: Face
    cmd: Literal["draw"] = "draw"


@dataclass(frozen=True)
class Turn(GameCommand):
    """Puts right whose turn it is to throw."""

    thrower: Player
    reason: Remark = ""
    cmd: Literal["turn"] = "turn"


@dataclass(frozen=True)
class SecondShot(GameCommand):
    """Whether the players go on to a second half, or stop after the first."""

    agreed: bool
    cmd: Literal["second_shot"] = "second_shot"
