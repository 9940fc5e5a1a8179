"""Bet that three dice total 11 or more, or 10 or less. Three of a kind loses both bets."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, Self

from tablectl.language.message import Message
from tablectl.rules.commands import Cents, Dice, GameCommand, Player, PlayersBet
from tablectl.rules.game import Game, Unfinished
from tablectl.rules.house import House
from tablectl.rules.money import show_money
from tablectl.rules.refusal import not_now
from tablectl.rules.results import (
    Area,
    CommandResult,
    Fate,
    Outcome,
    Result,
    RollResult,
    Settlement,
)
from tablectl.rules.showing import GameView, Signal, Signals

LOWEST_HIGH = 11
WINS = Area(Fate.WIN, pays=Fraction(1))
LOSES = Area(Fate.LOSE)


class Side(Outcome):
    LOW = "low"
    HIGH = "high"
    TRIPLE = "triple"


@dataclass(frozen=True)
class Pick(GameCommand):
    is_a_bet = True

    player: Player
    amount: Cents
    high: bool
    cmd: Literal["pick"] = "pick"


@dataclass(frozen=True)
class Picked(CommandResult):
    player: int
    amount: int
    high: bool
    type: Literal["pick"] = "pick"

    @property
    def bet(self) -> str:
        return "high" if self.high else "low"

    def command(self) -> Pick:
        return Pick(self.player, self.amount, self.high)

    def describe(self, currency: str) -> Message:
        amount = show_money(self.amount, currency)
        return Message("high_low.picked", player=self.player, amount=amount)


@dataclass(frozen=True, kw_only=True)
class HighLowRoll(RollResult):
    outcome: Side


@dataclass(frozen=True)
class HighLowView(GameView):
    picks: tuple[Picked, ...]
    game: Literal["high_low"] = "high_low"


@dataclass(frozen=True)
class HighLow(Game):
    title = "High and Low"
    dice_in_a_roll = 3
    commands = (Pick,)
    bets = ("low", "high")

    seats: tuple[int, ...] = ()
    picks: tuple[Picked, ...] = ()
    name: Literal["high_low"] = "high_low"

    @classmethod
    def opening(cls, seats: tuple[int, ...]) -> Self:
        return cls(seats)

    def decide(self, house: House, command: GameCommand) -> Picked:
        assert isinstance(command, Pick)
        if any(pick.player == command.player for pick in self.picks):
            raise not_now(Message("high_low.picked_already", player=command.player))
        return Picked(command.player, command.amount, command.high)

    def roll(self, house: House, dice: Dice) -> HighLowRoll:
        outcome = _outcome(dice)
        return HighLowRoll(
            dice=dice,
            total=sum(dice),
            outcome=outcome,
            call=house.calls[f"high_low_{outcome}"],
            areas={bet: WINS if bet == outcome else LOSES for bet in self.bets},
            settlements=tuple(_settled(pick, outcome) for pick in self.picks),
        )

    def after(self, result: Result) -> Self:
        if isinstance(result, Picked):
            return replace(self, picks=(*self.picks, result))
        return replace(self, picks=())

    def stakes(self) -> dict[PlayersBet, int]:
        return {PlayersBet(pick.player, pick.bet): pick.amount for pick in self.picks}

    def unfinished(self) -> dict[Unfinished, Message]:
        return {Unfinished.BETS_ARE_UP: Message("common.bets_are_up")} if self.picks else {}

    def view(self) -> HighLowView:
        return HighLowView(self.picks)

    def describe(self) -> Message:
        return Message("high_low.picks", count=len(self.picks))

    def layout_signals(self, latest: Result | None) -> Signals:
        areas = latest.areas if isinstance(latest, HighLowRoll) else {}
        return {bet: Signal.WIN if area == WINS else Signal.LOSE for bet, area in areas.items()}


def _outcome(dice: Dice) -> Side:
    if len(set(dice)) == 1:
        return Side.TRIPLE
    return Side.HIGH if sum(dice) >= LOWEST_HIGH else Side.LOW


def _settled(pick: Picked, outcome: Side) -> Settlement:
    if pick.bet == outcome:
        return Settlement(pick.player, pick.bet, pick.amount, Fate.WIN, pick.amount)
    return Settlement(pick.player, pick.bet, pick.amount, Fate.LOSE, -pick.amount)


GAME = HighLow
