"""What the crew can say between throws of Barbudi."""

from dataclasses import dataclass
from typing import Literal

from tablectl.rules.commands import Cents, Draw, GameCommand, Player, Seat, SecondShot, Turn


@dataclass(frozen=True)
class NewDraw(GameCommand):
    cmd: Literal["new_draw"] = "new_draw"


@dataclass(frozen=True)
class Stake(GameCommand):
    """The sum that the fader puts up against the shooter."""

    is_a_bet = True

    amount: Cents
    two_shot: bool = False
    cmd: Literal["stake"] = "stake"


@dataclass(frozen=True)
class Cover(GameCommand):
    """One player matches a part of the fader's stake."""

    is_a_bet = True

    player: Player
    amount: Cents
    cmd: Literal["cover"] = "cover"


@dataclass(frozen=True)
class SideBet(GameCommand):
    is_a_bet = True

    for_shooter: Player
    for_fader: Player
    amount: Cents
    cmd: Literal["side_bet"] = "side_bet"


@dataclass(frozen=True)
class Decline(GameCommand):
    """The round is not played, and its bets go back."""

    is_a_bet = True

    cmd: Literal["decline"] = "decline"


BarbudiCommand = Seat | Draw | NewDraw | Stake | Cover | SideBet | Decline | SecondShot | Turn
