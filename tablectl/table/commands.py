"""The vocabulary shared by `play`, MQTT and the station."""

from dataclasses import dataclass, field

from tablectl.rules import commands as game
from tablectl.rules.commands import Dice

MOST_ENROLLED = 8  # their ids must fit one line of the serial protocol
GAMES = ("craps", "barbudi")


@dataclass(frozen=True)
class Roll:
    dice: Dice
    proposal: int | None = None


@dataclass(frozen=True)
class NoRoll:
    reason: str = ""
    proposal: int | None = None


@dataclass(frozen=True)
class Confirm:
    proposal: int


@dataclass(frozen=True)
class DiceOut:
    pass


@dataclass(frozen=True)
class Void:
    reason: str = ""
    roll: int | None = None


@dataclass(frozen=True)
class Correct:
    dice: Dice
    reason: str = ""
    roll: int | None = None
    thrower: int | None = None


@dataclass(frozen=True)
class Change:
    game: str | None = None
    rules: str | None = None
    reason: str = ""


@dataclass(frozen=True)
class Enrol:
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    reason: str = ""


@dataclass(frozen=True)
class OpenSession:
    crew: tuple[str, ...]
    dice_set: str = ""


@dataclass(frozen=True)
class CloseSession:
    reason: str = ""


@dataclass(frozen=True)
class ChangeDice:
    dice_set: str
    reason: str = ""


@dataclass(frozen=True)
class Payout:
    bet: str
    amount: int


@dataclass(frozen=True)
class Events:
    after: int


@dataclass(frozen=True)
class Rolls:
    before: int | None = None


@dataclass(frozen=True)
class Picture:
    seq: int


@dataclass(frozen=True)
class Envelope:
    """What any command may say besides its own fields."""

    seen: int | None = None  # the state that it answers
    beat: int | None = None  # the status that its sender last heard, which dates it
    preview: bool = False
    pin: str | None = field(default=None, repr=False)


COMMANDS: dict[str, type] = {
    "roll": Roll,
    "no_roll": NoRoll,
    "confirm": Confirm,
    "dice_out": DiceOut,
    "void": Void,
    "correct": Correct,
    "change": Change,
    "enrol": Enrol,
    "open_session": OpenSession,
    "close_session": CloseSession,
    "change_dice": ChangeDice,
    "payout": Payout,
    "events": Events,
    "rolls": Rolls,
    "picture": Picture,
    "seat": game.Seat,
    "bet": game.SetBet,
    "working": game.Working,
    "pass_dice": game.PassDice,
    "draw": game.Draw,
    "new_draw": game.NewDraw,
    "stake": game.Stake,
    "cover": game.Cover,
    "side_bet": game.SideBet,
    "decline": game.Decline,
    "second_shot": game.SecondShot,
    "turn": game.Turn,
}
SUPERVISED = (Void, Correct, Change)
