"""Craps, as the table sees it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Self, get_args

from tablectl.language.message import Message
from tablectl.rules.commands import Dice, GameCommand, PlayersBet
from tablectl.rules.craps import betting, showing
from tablectl.rules.craps.bets import BETS, every_built_in
from tablectl.rules.craps.catalogue import bets_of
from tablectl.rules.craps.commands import CrapsCommand, SetBet
from tablectl.rules.craps.edge import bets_without_edge
from tablectl.rules.craps.hand import CrapsOutcome
from tablectl.rules.craps.payout import payout
from tablectl.rules.craps.progress import progress, progress_lamps
from tablectl.rules.craps.results import CrapsResult, CrapsRoll
from tablectl.rules.craps.roll import lacks_line_bet, roll
from tablectl.rules.craps.settings import LineBet
from tablectl.rules.craps.state import CrapsState, after
from tablectl.rules.game import Game, Unfinished
from tablectl.rules.house import House
from tablectl.rules.payout import Payout
from tablectl.rules.refusal import not_now
from tablectl.rules.results import Area, CommandResult, Move, Result, RollResult, Settlement
from tablectl.rules.showing import Progress, Signals, Step
from tablectl.rules.wire_hints import Flat


@dataclass(frozen=True)
class Craps(Game):
    title = "craps"
    commands = get_args(CrapsCommand)
    lamps = showing.PUCK_LAMPS
    bets = tuple(every_built_in())
    thrown_from_far_end = True

    state: Flat[CrapsState] = field(default_factory=CrapsState)

    @classmethod
    def opening(cls, seats: tuple[int, ...]) -> Self:
        return cls(CrapsState(seats=seats, shooter=min(seats, default=None)))

    @classmethod
    def bet_labels(cls, house: House) -> Mapping[str, str]:
        return {name: bet.label for name, bet in (BETS | dict(bets_of(house))).items()}

    @classmethod
    def payout(cls, house: House, bet: str, stake: int) -> Payout:
        return payout(house, bet, stake)

    @classmethod
    def bets_without_edge(cls, house: House) -> Mapping[str, Fraction]:
        return bets_without_edge(house)

    @classmethod
    def limits(cls, house: House) -> tuple[int, int]:
        return house.craps.minimum, house.craps.maximum

    @classmethod
    def with_limits(cls, house: House, minimum: int | None, maximum: int | None) -> House:
        assert minimum and maximum, "A craps table always has both."
        return replace(house, craps=replace(house.craps, minimum=minimum, maximum=maximum))

    @classmethod
    def progress_lamps(cls, house: House) -> Iterable[str]:
        return progress_lamps(house)

    @property
    def name(self) -> str:
        return self.state.name

    @property
    def seats(self) -> tuple[int, ...]:
        return self.state.seats

    @property
    def shooter(self) -> int | None:
        return self.state.shooter

    def stakes(self) -> dict[PlayersBet, int]:
        return {
            PlayersBet(player, bet): stake
            for player, stakes in self.state.bets.items()
            for bet, stake in stakes.items()
        }

    def bets_off(self, house: House) -> Mapping[int, tuple[str, ...]]:
        return showing.bets_off(house, self.state)

    def progress(self, house: House) -> Mapping[str, Progress]:
        return progress(house, self.state.hand)

    def hand_ended_by(self, roll: RollResult) -> int | None:
        return self.state.hand.rolls + 1 if roll.outcome is CrapsOutcome.SEVEN_OUT else None

    def same_bets(self, roll: RollResult, player: int) -> list[GameCommand]:
        up = self.state.bets.get(player, {})
        rows: list[Settlement | Move] = [*roll.settlements, *roll.moved]
        return [
            SetBet(player, row.bet, row.stake)
            for row in rows
            if row.player == player and row.bet not in up
        ]

    def full_odds(self, house: House, player: int) -> list[GameCommand]:
        return [*betting.full_odds(house, self.state, player)]

    def roll(self, house: House, dice: Dice) -> CrapsRoll:
        return roll(house, self.state, dice)

    def decide(self, house: House, command: GameCommand) -> CommandResult:
        assert isinstance(command, CrapsCommand)
        return betting.decide(house, self.state, command)

    def after(self, result: Result) -> Self:
        assert isinstance(result, CrapsResult)
        return type(self)(after(self.state, result))

    def check_dice_may_go_out(self, house: House) -> None:
        required = house.craps.shooter_line_bet is LineBet.REQUIRED
        if required and self.state.shooter and lacks_line_bet(house, self.state):
            raise not_now(Message("craps.shooter_needs_line_bet", shooter=self.state.shooter))

    def unfinished(self) -> dict[Unfinished, Message]:
        unfinished = {}
        point = self.state.hand.point
        if point:
            unfinished[Unfinished.POINT_IS_ON] = Message("craps.point_is", point=point)
        if self.state.bets:
            unfinished[Unfinished.BETS_ARE_UP] = Message("common.bets_are_up")
        return unfinished

    def can_go_on_under(self, house: House) -> bool:
        point = self.state.hand.point
        return point is None or point in house.craps.points

    def view(self) -> showing.CrapsView:
        return showing.view(self.state)

    def describe(self) -> Message:
        return showing.describe(self.state)

    def layout_signals(self, latest: Result | None) -> Signals:
        return showing.layout_signals(self.state, latest)

    def step(self, house: House, name: str, area: Area) -> Step:
        return showing.step(house, name, area)


GAME = Craps
