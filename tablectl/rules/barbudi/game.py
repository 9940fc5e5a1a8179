"""Barbudi, as the table sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self, get_args

from tablectl.language.message import Message
from tablectl.rules.barbudi import betting, draw, showing, throws
from tablectl.rules.barbudi.commands import (
    BarbudiCommand,
    Cover,
    Decline,
    MendDraw,
    MendWager,
    NewDraw,
    SideBet,
    Stake,
)
from tablectl.rules.barbudi.results import BarbudiOutcome, BarbudiResult, BarbudiRoll, BetweenThrows
from tablectl.rules.barbudi.state import BarbudiState, Phase, WagerKind, opening
from tablectl.rules.commands import Dice, Draw, GameCommand, Seat, SecondShot, Turn
from tablectl.rules.game import Game, Unfinished
from tablectl.rules.house import House
from tablectl.rules.results import CommandResult, DrawResult, Result
from tablectl.rules.showing import Signals
from tablectl.rules.wire_hints import Flat


@dataclass(frozen=True)
class Barbudi(Game):
    title = "Barbudi"
    takings = Message("barbudi.cut")
    commands = get_args(BarbudiCommand)
    lamps = showing.LAMPS
    # Most throws decide nothing, and confirming each of them would hold up the game.
    unconfirmed_outcomes = frozenset({BarbudiOutcome.NO_DECISION})
    # The players throw in turn from a cup, so throws follow each other faster than in craps.
    same_throw_s = 3.0
    house_banks = False

    state: Flat[BarbudiState]

    @classmethod
    def opening(cls, seats: tuple[int, ...]) -> Self:
        return cls(opening(seats))

    @classmethod
    def limits(cls, house: House) -> tuple[int | None, int | None]:
        return house.barbudi.minimum, house.barbudi.maximum

    @classmethod
    def with_limits(cls, house: House, minimum: int | None, maximum: int | None) -> House:
        return replace(house, barbudi=replace(house.barbudi, minimum=minimum, maximum=maximum))

    @property
    def name(self) -> str:
        return self.state.name

    @property
    def seats(self) -> tuple[int, ...]:
        return self.state.seats

    @property
    def shooter(self) -> int | None:
        return self.state.shooter

    @property
    def dice_wanted(self) -> int:
        return 1 if self.state.phase is Phase.DRAW else self.dice_in_a_roll

    @property
    def next_to_draw(self) -> int | None:
        return next(iter(self.state.to_draw), None)

    @property
    def draw(self) -> Mapping[int, int]:
        return {player: self.state.drawn.get(player, 0) for player in self.state.drawing}

    @property
    def takes_bets(self) -> bool:
        return self.state.phase is Phase.BETTING

    @property
    def awaits_choice(self) -> bool:
        return self.state.phase is Phase.CHOICE

    @property
    def sides(self) -> tuple[int | None, ...]:
        return self.state.shooter, self.state.fader

    @property
    def thrower(self) -> int | None:
        return self.state.thrower

    def players_who_bet(self, command: GameCommand) -> tuple[int, ...]:
        match command:
            case Stake() if self.state.fader:
                return (self.state.fader,)
            case Cover(player):
                return (player,)
            case SideBet(for_shooter, for_fader) | MendWager(for_shooter, for_fader):
                return for_shooter, for_fader
            case _:
                return ()

    def bets_of_the_round(self) -> list[GameCommand]:
        state = self.state
        bets: list[GameCommand] = []
        if state.stake is not None:
            bets.append(Stake(state.stake, state.two_shot))
        for wager in state.wagers:
            if wager.kind is WagerKind.COVER:
                bets.append(Cover(wager.for_shooter, wager.amount))
            else:
                bets.append(SideBet(wager.for_shooter, wager.for_fader, wager.amount))
        return bets

    def roll(self, house: House, dice: Dice) -> BarbudiRoll:
        return throws.roll(house, self.state, dice).abridged(self.state)

    def decide(self, house: House, command: GameCommand) -> CommandResult | DrawResult:
        assert isinstance(command, BarbudiCommand)
        return self._decide(house, command).abridged(self.state)

    def _decide(self, house: House, command: BarbudiCommand) -> BetweenThrows:
        state = self.state
        match command:
            case Seat(players):
                return draw.seat(house, state, players)
            case Draw(player, die):
                return draw.draw(house, state, player, die)
            case NewDraw():
                return draw.new_draw(state)
            case MendDraw():
                return draw.mend_draw(house, state, command)
            case Stake() | Cover() | SideBet() | MendWager() | Decline():
                return betting.decide(house, state, command)
            case SecondShot(agreed):
                return throws.second_shot(house, state, agreed=agreed)
            case Turn():
                return throws.turn(state, command)

    def after(self, result: Result) -> Self:
        assert isinstance(result, BarbudiResult)
        return type(self)(result.game_after(self.state))

    def unfinished(self) -> dict[Unfinished, Message]:
        return self.state.unfinished()

    def view(self) -> showing.BarbudiView:
        return showing.view(self.state)

    def describe(self) -> Message:
        return showing.describe(self.state)

    def layout_signals(self, latest: Result | None) -> Signals:
        return showing.layout_signals(self.state, latest)

    def seat_signals(self) -> Signals:
        return showing.seat_signals(self.state)

    def winner_signals(self, dice: Dice) -> Signals:
        return showing.winner_signals(self.state, dice)


GAME = Barbudi
