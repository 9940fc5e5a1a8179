"""What the crew can say to a game."""

from dataclasses import dataclass

Dice = tuple[int, ...]


@dataclass(frozen=True)
class Seat:
    players: tuple[int, ...]


@dataclass(frozen=True)
class SetBet:
    player: int
    bet: str
    amount: int


@dataclass(frozen=True)
class Working:
    player: int
    bet: str
    on: bool | None


@dataclass(frozen=True)
class PassDice:
    player: int | None = None


@dataclass(frozen=True)
class Draw:
    player: int
    die: int


@dataclass(frozen=True)
class NewDraw:
    pass


@dataclass(frozen=True)
class Stake:
    amount: int
    two_shot: bool = False


@dataclass(frozen=True)
class Cover:
    player: int
    amount: int


@dataclass(frozen=True)
class SideBet:
    for_shooter: int
    for_fader: int
    amount: int


@dataclass(frozen=True)
class Decline:
    pass


@dataclass(frozen=True)
class SecondShot:
    agreed: bool


@dataclass(frozen=True)
class Turn:
    thrower: int
    reason: str = ""
