"""What the crew can say between rolls of craps."""

from dataclasses import dataclass
from typing import Literal

from tablectl.rules.commands import BetName, Cents, GameCommand, Player, PlayersBet, Seat
from tablectl.rules.craps.spreads import place_bets
from tablectl.rules.wire_hints import Omissible


@dataclass(frozen=True)
class SetBet(GameCommand):
    """Sets the whole stake, and seats the player. Zero takes the bet down."""

    is_a_bet = True

    player: Player
    bet: BetName
    amount: Cents
    cmd: Literal["bet"] = "bet"

    @property
    def concerns(self) -> PlayersBet:
        return PlayersBet(self.player, self.bet)


@dataclass(frozen=True)
class Spread(GameCommand):
    """Shares `amount` between the place bets `inside`, `outside`, `across` or `extremes`.

    All are made, or none.
    """

    is_a_bet = True

    player: Player
    bet: BetName
    amount: Cents
    # This leaves the bet on the point as it is.
    skip_point: bool = False
    cmd: Literal["spread"] = "spread"

    @property
    def concerns(self) -> PlayersBet:
        return PlayersBet(self.player, self.bet)

    @property
    def touches(self) -> frozenset[PlayersBet]:
        return frozenset(PlayersBet(self.player, bet) for bet in place_bets(self.bet))


@dataclass(frozen=True)
class Working(GameCommand):
    """Calls a bet on or off. A null leaves it to the house's rule."""

    is_a_bet = True

    player: Player
    bet: BetName
    on: bool | None
    cmd: Literal["working"] = "working"

    @property
    def concerns(self) -> PlayersBet:
        return PlayersBet(self.player, self.bet)


@dataclass(frozen=True)
class PassDice(GameCommand):
    """Gives the dice to this player, or else to the next on the shooter's left."""

    player: Omissible[Player | None] = None
    cmd: Literal["pass_dice"] = "pass_dice"


CrapsCommand = Seat | SetBet | Spread | Working | PassDice
