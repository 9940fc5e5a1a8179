"""How a game of Barbudi stands."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from tablectl.language.message import Message
from tablectl.rules.game import Unfinished
from tablectl.rules.refusal import Refusal, not_now
from tablectl.rules.seats import right_of


class Phase(StrEnum):
    DRAW = "draw"
    BETTING = "betting"
    THROWING = "throwing"
    # The first half of a two-shot game is decided, and the players must say whether they go on.
    CHOICE = "choice"


class Role(StrEnum):
    SHOOTER = "shooter"
    FADER = "fader"

    @property
    def opponent(self) -> "Role":
        return Role.FADER if self is Role.SHOOTER else Role.SHOOTER


class Roles(NamedTuple):
    shooter: int
    fader: int

    def player(self, role: Role) -> int:
        return self.shooter if role is Role.SHOOTER else self.fader


class WagerKind(StrEnum):
    COVER = "cover"
    SIDE_BET = "side_bet"


@dataclass(frozen=True)
class Wager:
    """A bet between one player who backs the shooter and one who backs the fader."""

    kind: WagerKind
    for_shooter: int
    for_fader: int
    amount: int

    def backer_of(self, role: Role) -> int:
        return self.for_shooter if role is Role.SHOOTER else self.for_fader


@dataclass(frozen=True)
class BarbudiState:
    name: Literal["barbudi"] = "barbudi"
    seats: tuple[int, ...] = ()
    phase: Phase = Phase.DRAW
    # These players are still in the draw, and these are the dice that they have thrown in it.
    drawing: tuple[int, ...] = ()
    drawn: Mapping[int, int] = field(default_factory=dict)
    shooter: int | None = None
    fader: int | None = None
    thrower: int | None = None
    stake: int | None = None
    two_shot: bool = False
    wagers: tuple[Wager, ...] = ()
    # This is who won the first half of a two-shot game.
    first_half: Role | None = None

    @property
    def covers(self) -> list[Wager]:
        return [wager for wager in self.wagers if wager.kind is WagerKind.COVER]

    @property
    def covered(self) -> int:
        return sum(cover.amount for cover in self.covers)

    @property
    def to_draw(self) -> tuple[int, ...]:
        return tuple(player for player in self.drawing if player not in self.drawn)

    @property
    def round_under_way(self) -> bool:
        return self.phase in (Phase.THROWING, Phase.CHOICE)

    @property
    def bets_are_up(self) -> bool:
        return bool(self.stake or self.wagers)

    @property
    def throwing_side(self) -> Role:
        return Role.SHOOTER if self.thrower == self.shooter else Role.FADER

    def roles(self) -> Roles:
        """Raises `Refusal` until the draw has named the shooter and the fader."""
        if self.shooter and self.fader:
            return Roles(self.shooter, self.fader)
        raise self.draw_comes_first()

    def draw_comes_first(self) -> Refusal:
        if len(self.seats) < 2:
            return not_now(Message("barbudi.too_few_players"))
        return not_now(Message("barbudi.draw_comes_first", players=self.to_draw))

    def unfinished(self) -> dict[Unfinished, Message]:
        unfinished = {}
        if self.round_under_way:
            unfinished[Unfinished.ROUND_UNDER_WAY] = Message("barbudi.round_under_way")
        if self.bets_are_up:
            unfinished[Unfinished.BETS_ARE_UP] = Message("common.bets_are_up")
        return unfinished

    def new_round(self, shooter: int, fader: int | None = None) -> "BarbudiState":
        """Unless one is named, the fader is the player on the shooter's right."""
        return BarbudiState(
            seats=self.seats,
            phase=Phase.BETTING,
            shooter=shooter,
            fader=fader or right_of(shooter, self.seats),
            thrower=shooter,
        )

    def next_round(self, *, roles_move_on: bool) -> "BarbudiState":
        """When the roles move on, the fader becomes the shooter."""
        shooter, fader = self.roles()
        return self.new_round(fader) if roles_move_on else self.new_round(shooter, fader)


def opening(seats: tuple[int, ...]) -> BarbudiState:
    return BarbudiState(seats=seats, drawing=seats)
