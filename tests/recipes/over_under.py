"""Over and Under: bet that one roll totals more than seven, or less. A seven loses both bets.

This is about the smallest game that moves money. It is no part of the product: the manual's
recipe for a new game starts from it, and the tests play it at a real table.
"""

from dataclasses import dataclass, replace
from typing import Literal, Self

from tablectl.language.message import Message
from tablectl.rules.commands import Cents, Dice, GameCommand, Player
from tablectl.rules.game import Game, Unfinished
from tablectl.rules.house import House
from tablectl.rules.money import show_money
from tablectl.rules.refusal import not_now
from tablectl.rules.results import CommandResult, Fate, Outcome, Result, RollResult, Settlement
from tablectl.rules.showing import GameView, Signal, Signals


class Side(Outcome):
    UNDER = "under"
    SEVEN = "seven"
    OVER = "over"


@dataclass(frozen=True)
class Pick(GameCommand):
    is_a_bet = True

    player: Player
    amount: Cents
    over: bool
    cmd: Literal["pick"] = "pick"


@dataclass(frozen=True)
class Picked(CommandResult):
    player: int
    amount: int
    over: bool
    type: Literal["pick"] = "pick"

    def command(self) -> Pick:
        return Pick(self.player, self.amount, self.over)

    def describe(self, currency: str) -> Message:
        amount = show_money(self.amount, currency)
        return Message("over_under.picked", player=self.player, amount=amount)


@dataclass(frozen=True, kw_only=True)
class OverUnderRoll(RollResult):
    outcome: Side


@dataclass(frozen=True)
class OverUnderView(GameView):
    picks: tuple[Picked, ...]
    game: Literal["over_under"] = "over_under"


@dataclass(frozen=True)
class OverUnder(Game):
    title = "Over and Under"
    commands = (Pick,)
    lamps = ("under", "seven", "over")

    seats: tuple[int, ...] = ()
    picks: tuple[Picked, ...] = ()
    name: Literal["over_under"] = "over_under"

    @classmethod
    def opening(cls, seats: tuple[int, ...]) -> Self:
        return cls(seats)

    def decide(self, house: House, command: GameCommand) -> Picked:
        assert isinstance(command, Pick)
        if any(pick.player == command.player for pick in self.picks):
            raise not_now(Message("over_under.picked_already", player=command.player))
        return Picked(command.player, command.amount, command.over)

    def roll(self, house: House, dice: Dice) -> OverUnderRoll:
        outcome = _outcome(sum(dice))
        return OverUnderRoll(
            dice=dice,
            total=sum(dice),
            outcome=outcome,
            call=house.calls[f"over_under_{outcome}"],
            areas={},
            settlements=tuple(_settled(pick, outcome) for pick in self.picks),
        )

    def after(self, result: Result) -> Self:
        if isinstance(result, Picked):
            return replace(self, picks=(*self.picks, result))
        return replace(self, picks=())

    def unfinished(self) -> dict[Unfinished, Message]:
        return {Unfinished.BETS_ARE_UP: Message("common.bets_are_up")} if self.picks else {}

    def view(self) -> OverUnderView:
        return OverUnderView(self.picks)

    def describe(self) -> Message:
        return Message("over_under.picks", count=len(self.picks))

    def layout_signals(self, latest: Result | None) -> Signals:
        return {latest.outcome: Signal.WIN} if isinstance(latest, OverUnderRoll) else {}


def _outcome(total: int) -> Side:
    if total == 7:
        return Side.SEVEN
    return Side.OVER if total > 7 else Side.UNDER


def _settled(pick: Picked, outcome: Side) -> Settlement:
    side = Side.OVER if pick.over else Side.UNDER
    if side is outcome:
        return Settlement(pick.player, side, pick.amount, Fate.WIN, pick.amount)
    return Settlement(pick.player, side, pick.amount, Fate.LOSE, -pick.amount)
