"""What the crew can say to a game.

A game defines its own commands beside its rules. Those here are the ones that the table or its
keypad must be able to make without knowing the game.
"""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, NamedTuple

from tablectl.rules.wire_hints import Omissible

Dice = tuple[int, ...]

# The kinds of value that a command can hold. `tablectl.wire.checks` has the limits of each.
Face = Annotated[int, "face"]
ThrownDice = Annotated[Dice, "thrown dice"]
DrawnDice = Annotated[Dice, "drawn dice"]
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

    # Such a command changes what is at stake.
    is_a_bet: ClassVar[bool] = False
    # Such a command hands back every bet, so those made before it are never offered again.
    returns_all_bets: ClassVar[bool] = False

    @property
    def moves_money(self) -> bool:
        """Whether someone who knew the next throw could gain by it."""
        return self.is_a_bet

    @property
    def concerns(self) -> PlayersBet | None:
        """The one bet that this command is about, if it has no bearing on anything else."""
        return None

    @property
    def touches(self) -> frozenset[PlayersBet]:
        """Each bet that it may change, where what it `concerns` stands for several."""
        return frozenset({self.concerns} if self.concerns else ())

    def replaces(self, earlier: "GameCommand") -> bool:
        """Whether this is the later word on whatever the other command would do."""
        return self == earlier or bool(self.touches & earlier.touches)


class Shorthand(GameCommand):
    """It stands for several ordinary bets, and it is those that are recorded."""

    is_a_bet = True


@dataclass(frozen=True)
class Remake(Shorthand):
    """Makes again the bets that a void or a correction undid."""

    cmd: Literal["remake"] = "remake"


@dataclass(frozen=True)
class SameBet(Shorthand):
    """Puts up again those of a player's bets that the last roll brought down."""

    player: Player
    cmd: Literal["same_bet"] = "same_bet"

    @property
    def concerns(self) -> PlayersBet:
        return PlayersBet(self.player, self.cmd)


@dataclass(frozen=True)
class SameAgain(Shorthand):
    """Makes the last round's bets again, if the shooter and the fader are the same.

    The bets of the players in `without` are left out.
    """

    without: Players = ()
    cmd: Literal["same_again"] = "same_again"


@dataclass(frozen=True)
class FullOdds(Shorthand):
    """Puts the most odds that the house takes behind each of a player's flat bets."""

    player: Player
    cmd: Literal["full_odds"] = "full_odds"

    @property
    def concerns(self) -> PlayersBet:
        return PlayersBet(self.player, self.cmd)


@dataclass(frozen=True)
class Seat(GameCommand):
    """Says which positions are occupied."""

    players: Players
    cmd: Literal["seat"] = "seat"

    def replaces(self, earlier: GameCommand) -> bool:
        return isinstance(earlier, Seat)


@dataclass(frozen=True)
class Draw(GameCommand):
    """Records one player's die in the draw. It answers the oldest throw that waits."""

    player: Player
    die: Face
    cmd: Literal["draw"] = "draw"


@dataclass(frozen=True)
class Turn(GameCommand):
    """Puts right whose throw it is. Before the first throw this also closes the betting."""

    thrower: Player
    reason: Remark = ""
    # This keeps the betting open, since no throw was missed.
    keep_open: Omissible[bool] = False
    cmd: Literal["turn"] = "turn"


@dataclass(frozen=True)
class SecondShot(GameCommand):
    """Says whether the players go on to a second half, or stop after the first."""

    agreed: bool
    cmd: Literal["second_shot"] = "second_shot"

    @property
    def moves_money(self) -> bool:
        """To stop settles the round. To go on must stay open, or the throw could never count."""
        return not self.agreed
