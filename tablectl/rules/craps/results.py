"""What each roll and command of craps has done."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tablectl.language.message import Message
from tablectl.rules.commands import Seat
from tablectl.rules.craps.bets import label_of
from tablectl.rules.craps.commands import PassDice, SetBet, Spread, Working
from tablectl.rules.craps.hand import NO_COUNTS, Counts, CrapsOutcome
from tablectl.rules.money import show_money
from tablectl.rules.results import CommandResult, Move, RollResult, describe_seating
from tablectl.rules.wire_hints import Omissible, Private

SHOOTER_HAS_NO_LINE_BET = "shooter_has_no_line_bet"


class HandSoFar(NamedTuple):
    """All of a `Hand` but its point, which a roll's result gives by itself."""

    rolls: int
    points_made: frozenset[int]
    come_numbers: frozenset[int]
    since_seven: frozenset[int]
    counts: Omissible[Counts] = NO_COUNTS


class Earned(NamedTuple):
    """A bet has won and stayed up, so the commission on this much of it is not given back."""

    player: int
    bet: str
    stake: int


class Restaked(NamedTuple):
    """One of the place bets of a spread."""

    bet: str
    amount: int
    was: int


@dataclass(frozen=True, kw_only=True)
class CrapsRoll(RollResult):
    outcome: CrapsOutcome
    point: int | None
    shooter: int | None
    hand: Private[HandSoFar]
    moves: tuple[Move, ...]
    earned: Omissible[Private[tuple[Earned, ...]]] = ()

    @property
    def moved(self) -> tuple[Move, ...]:
        return self.moves


@dataclass(frozen=True, kw_only=True)
class CrapsSeating(CommandResult):
    type: Literal["seat"] = "seat"
    players: tuple[int, ...]
    shooter: int | None

    def command(self) -> Seat:
        return Seat(self.players)

    def describe(self, currency: str) -> Message:
        return describe_seating(self.players)


@dataclass(frozen=True, kw_only=True)
class BetSet(CommandResult):
    type: Literal["bet"] = "bet"
    player: int
    bet: str
    amount: int
    was: int
    # This is charged now, or refunded if it is negative.
    commission: int
    # The first player to bet at an empty table becomes its shooter.
    shooter: int
    # This is given if the house has its own label for the bet.
    label: Omissible[str | None] = None

    def command(self) -> SetBet:
        return SetBet(self.player, self.bet, self.amount)

    def describe(self, currency: str) -> Message:
        return _describe_stake(self.player, self.label or label_of(self.bet), self.amount, currency)

    @property
    def commission_charged(self) -> int:
        return self.commission


@dataclass(frozen=True, kw_only=True)
class SpreadSet(CommandResult):
    type: Literal["spread"] = "spread"
    player: int
    bet: str
    amount: int
    skip_point: bool
    stakes: tuple[Restaked, ...]
    commission: int
    shooter: int

    def command(self) -> Spread:
        return Spread(self.player, self.bet, self.amount, self.skip_point)

    def describe(self, currency: str) -> Message:
        return _describe_stake(self.player, label_of(self.bet), self.amount, currency)

    @property
    def commission_charged(self) -> int:
        return self.commission


def _describe_stake(player: int, label: str, amount: int, currency: str) -> Message:
    if not amount:
        return Message("craps.bet_taken_down", player=player, bet=label)
    return Message("craps.bet_set", player=player, bet=label, amount=show_money(amount, currency))


@dataclass(frozen=True, kw_only=True)
class BetCalled(CommandResult):
    type: Literal["working"] = "working"
    player: int
    bet: str
    on: bool | None
    label: Omissible[str | None] = None

    def command(self) -> Working:
        return Working(self.player, self.bet, self.on)

    def describe(self, currency: str) -> Message:
        label = self.label or label_of(self.bet)
        if self.on is None:
            return Message("craps.bet_left_to_house", player=self.player, bet=label)
        if self.on:
            return Message("craps.bet_called_on", player=self.player, bet=label)
        return Message("craps.bet_called_off", player=self.player, bet=label)


@dataclass(frozen=True, kw_only=True)
class DicePassed(CommandResult):
    type: Literal["pass_dice"] = "pass_dice"
    shooter: int
    # This is the player whom the command named, if it named one.
    player: Omissible[int | None] = None

    def command(self) -> PassDice:
        return PassDice(self.player)

    def describe(self, currency: str) -> Message:
        return Message("craps.dice_passed", shooter=self.shooter)


CrapsResult = CrapsRoll | CrapsSeating | BetSet | SpreadSet | BetCalled | DicePassed
