"""What each throw and command of Barbudi has done."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from tablectl.language.message import Message
from tablectl.rules.barbudi.carried import CarriesGame
from tablectl.rules.barbudi.commands import (
    Cover,
    Decline,
    MendDraw,
    MendWager,
    NewDraw,
    SideBet,
    Stake,
)
from tablectl.rules.barbudi.state import Role
from tablectl.rules.commands import Seat, SecondShot, Turn
from tablectl.rules.money import show_money
from tablectl.rules.results import (
    CommandResult,
    DrawResult,
    Outcome,
    RollResult,
    Settlement,
    describe_seating,
)
from tablectl.rules.wire_hints import Omissible


class BarbudiOutcome(Outcome):
    NO_DECISION = "no_decision"
    SHOOTER_WINS = "shooter_wins"
    FADER_WINS = "fader_wins"
    SHOOTER_WINS_HALF = "shooter_wins_half"
    FADER_WINS_HALF = "fader_wins_half"


WINS = {Role.SHOOTER: BarbudiOutcome.SHOOTER_WINS, Role.FADER: BarbudiOutcome.FADER_WINS}
WINS_HALF = {
    Role.SHOOTER: BarbudiOutcome.SHOOTER_WINS_HALF,
    Role.FADER: BarbudiOutcome.FADER_WINS_HALF,
}


@dataclass(frozen=True, kw_only=True)
class BarbudiRoll(CarriesGame, RollResult):
    outcome: BarbudiOutcome
    # This is the house's cut. Only a throw that ends the round has one.
    commission: Omissible[int | None] = None
    # Each side has won a half.
    split: Omissible[bool] = False

    @property
    def is_split(self) -> bool:
        return self.split

    @property
    def ends_round(self) -> bool:
        return self.commission is not None

    @property
    def awaits_choice(self) -> bool:
        return self.outcome in WINS_HALF.values()

    @property
    def cut(self) -> int:
        return self.commission or 0

    @property
    def winner(self) -> Role | None:
        return next((role for role in Role if self.outcome in (WINS[role], WINS_HALF[role])), None)


@dataclass(frozen=True, kw_only=True)
class BarbudiDraw(CarriesGame, DrawResult):
    """A die of the draw."""


@dataclass(frozen=True, kw_only=True)
class BarbudiSeating(CarriesGame, CommandResult):
    type: Literal["seat"] = "seat"
    players: tuple[int, ...]

    def command(self) -> Seat:
        return Seat(self.players)

    def describe(self, currency: str) -> Message:
        return describe_seating(self.players)


@dataclass(frozen=True, kw_only=True)
class DrawRestarted(CarriesGame, CommandResult):
    moves_play_on = True
    closes_sheet = True

    type: Literal["new_draw"] = "new_draw"

    def command(self) -> NewDraw:
        return NewDraw()

    def describe(self, currency: str) -> Message:
        return Message("barbudi.new_draw")


@dataclass(frozen=True, kw_only=True)
class Staked(CarriesGame, CommandResult):
    closes_sheet = True

    type: Literal["stake"] = "stake"
    amount: int
    two_shot: bool

    def command(self) -> Stake:
        return Stake(self.amount, self.two_shot)

    def describe(self, currency: str) -> Message:
        return Message("barbudi.staked", amount=show_money(self.amount, currency))


@dataclass(frozen=True, kw_only=True)
class Covered(CarriesGame, CommandResult):
    closes_sheet = True

    type: Literal["cover"] = "cover"
    player: int
    amount: int

    def command(self) -> Cover:
        return Cover(self.player, self.amount)

    def describe(self, currency: str) -> Message:
        amount = show_money(self.amount, currency)
        return Message("barbudi.covered", player=self.player, amount=amount)


@dataclass(frozen=True, kw_only=True)
class SideBetMade(CarriesGame, CommandResult):
    closes_sheet = True

    type: Literal["side_bet"] = "side_bet"
    for_shooter: int
    for_fader: int
    amount: int

    def command(self) -> SideBet:
        return SideBet(self.for_shooter, self.for_fader, self.amount)

    def describe(self, currency: str) -> Message:
        return Message(
            "barbudi.side_bet_made",
            amount=show_money(self.amount, currency),
            for_shooter=self.for_shooter,
            for_fader=self.for_fader,
        )


@dataclass(frozen=True, kw_only=True)
class Declined(CarriesGame, CommandResult):
    moves_play_on = True
    closes_sheet = True

    type: Literal["decline"] = "decline"

    def command(self) -> Decline:
        return Decline()

    def describe(self, currency: str) -> Message:
        return Message("barbudi.declined")


@dataclass(frozen=True, kw_only=True)
class SecondShotChosen(CarriesGame, CommandResult):
    """If the players stop at half, the round ends here, with a winner and its money."""

    moves_play_on = True
    closes_sheet = True

    type: Literal["second_shot"] = "second_shot"
    agreed: bool
    winner: Omissible[Role | None] = None
    settlements: Omissible[tuple[Settlement, ...] | None] = None
    commission: Omissible[int | None] = None

    def command(self) -> SecondShot:
        return SecondShot(self.agreed)

    def describe(self, currency: str) -> Message:
        match self.winner:
            case None:
                return Message("barbudi.both_go_on")
            case Role.SHOOTER:
                return Message("barbudi.stopped_for_shooter")
            case Role.FADER:
                return Message("barbudi.stopped_for_fader")

    @property
    def settled(self) -> tuple[Settlement, ...] | None:
        return self.settlements

    @property
    def cut(self) -> int:
        return self.commission or 0


@dataclass(frozen=True, kw_only=True)
class TurnPutRight(CarriesGame, CommandResult):
    moves_play_on = True
    closes_sheet = True

    type: Literal["turn"] = "turn"
    thrower: int
    was: int
    reason: str
    keep_open: Omissible[bool] = False

    def command(self) -> Turn:
        return Turn(self.thrower, self.reason, self.keep_open)

    def describe(self, currency: str) -> Message:
        turn = Message("barbudi.turn_put_right", thrower=self.thrower, was=self.was)
        if self.reason:
            return Message("moves.with_reason", what=turn, reason=self.reason)
        return turn


@dataclass(frozen=True, kw_only=True)
class WagerMended(CarriesGame, CommandResult):
    closes_sheet = True

    type: Literal["mend_wager"] = "mend_wager"
    for_shooter: int
    for_fader: int
    was: int
    amount: int
    side_bet: bool

    def command(self) -> MendWager:
        return MendWager(self.for_shooter, self.for_fader, self.was, self.amount, self.side_bet)

    def describe(self, currency: str) -> Message:
        return Message(
            "barbudi.wager_mended",
            for_shooter=self.for_shooter,
            for_fader=self.for_fader,
            was=show_money(self.was, currency),
            amount=show_money(self.amount, currency),
        )


@dataclass(frozen=True, kw_only=True)
class DrawMended(CarriesGame, CommandResult):
    moves_play_on = True
    closes_sheet = True

    type: Literal["mend_draw"] = "mend_draw"
    players: tuple[int, ...]
    dice: tuple[int, ...]

    def command(self) -> MendDraw:
        return MendDraw(self.players, self.dice)

    def describe(self, currency: str) -> Message:
        return Message("barbudi.draw_mended", players=self.players, dice=self.dice)

    @property
    def draw(self) -> Mapping[int, int]:
        return dict(zip(self.players, self.dice, strict=True))


BetweenThrows = (
    WagerMended
    | DrawMended
    | BarbudiDraw
    | BarbudiSeating
    | DrawRestarted
    | Staked
    | Covered
    | SideBetMade
    | Declined
    | SecondShotChosen
    | TurnPutRight
)
BarbudiResult = BarbudiRoll | BetweenThrows
