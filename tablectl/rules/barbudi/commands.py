"""What the crew can say between throws of Barbudi."""

from dataclasses import dataclass
from typing import Literal

from tablectl.rules.commands import (
    Cents,
    Draw,
    DrawnDice,
    GameCommand,
    Player,
    Players,
    Seat,
    SecondShot,
    Turn,
)


@dataclass(frozen=True)
class NewDraw(GameCommand):
    """Starts the draw again."""

    cmd: Literal["new_draw"] = "new_draw"


@dataclass(frozen=True)
class Stake(GameCommand):
    """Sets the sum that the fader puts up against the shooter, which may be 0."""

    is_a_bet = True

    amount: Cents
    two_shot: bool = False
    cmd: Literal["stake"] = "stake"

    def replaces(self, earlier: GameCommand) -> bool:
        return isinstance(earlier, Stake)


@dataclass(frozen=True)
class Cover(GameCommand):
    """One player matches a part of the fader's stake."""

    is_a_bet = True

    player: Player
    amount: Cents
    cmd: Literal["cover"] = "cover"


@dataclass(frozen=True)
class SideBet(GameCommand):
    """Makes a bet between two players. A round takes up to 500 covers and side bets."""

    is_a_bet = True

    for_shooter: Player
    for_fader: Player
    amount: Cents
    cmd: Literal["side_bet"] = "side_bet"


@dataclass(frozen=True)
class Decline(GameCommand):
    """Gives up the round before its first throw, and its bets go back."""

    is_a_bet = True
    returns_all_bets = True

    cmd: Literal["decline"] = "decline"


@dataclass(frozen=True)
class MendWager(GameCommand):
    """Sets the amount of one cover or side bet. Zero removes it.

    It names the wager by its terms, because an amendment may change its place in the list.
    """

    is_a_bet = True

    for_shooter: Player
    for_fader: Player
    was: Cents
    amount: Cents
    side_bet: bool = False
    cmd: Literal["mend_wager"] = "mend_wager"


@dataclass(frozen=True)
class MendDraw(GameCommand):
    """Says how the draw really stands, with nothing at stake.

    Each player in it has a die, in order of position, or 0 if he has still to throw.
    """

    players: Players
    dice: DrawnDice
    cmd: Literal["mend_draw"] = "mend_draw"


BarbudiCommand = (
    Seat
    | Draw
    | NewDraw
    | Stake
    | Cover
    | SideBet
    | Decline
    | SecondShot
    | Turn
    | MendWager
    | MendDraw
)
