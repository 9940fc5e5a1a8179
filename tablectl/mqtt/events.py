"""The shape of each event. `Own` fields are the journal's, and no part of the interface."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

Own = Any
Outcome = Literal[
    "natural", "craps", "point_set", "point_made", "seven_out", "no_decision",
    "shooter_wins", "fader_wins", "shooter_wins_half", "fader_wins_half",
]  # fmt: skip
Score = Literal["agreed", "misread", "unsure", "no_roll", "late", "not_out"]


class Area(TypedDict):
    result: Literal["win", "lose", "push", "move"]
    pays: NotRequired[str]
    loses: NotRequired[str]
    to: NotRequired[str]


class Settlement(TypedDict):
    player: int
    bet: str
    stake: int
    result: Literal["win", "lose", "push"]
    net: int
    commission: NotRequired[int]
    stays_up: NotRequired[bool]


class Move(TypedDict):
    player: int
    bet: str
    stake: int
    to: str


class Adjustment(TypedDict):
    player: int
    net: int


class Undone(TypedDict):
    seq: int
    command: dict[str, Any]
    refund: int
    legal: bool


class _Event(TypedDict):
    seq: int
    at: NotRequired[str]
    station: NotRequired[str]
    supervisor: NotRequired[str]
    game: NotRequired[Own]
    marks: NotRequired[Own]


class _Answer(_Event):
    source: str
    accepted: Literal["keyed", "confirmed", "auto"]
    answers: list[int]
    reading: NotRequired[int]
    score: NotRequired[Score]


class _Result(TypedDict):
    dice: list[int]
    total: int
    outcome: Outcome
    call: str
    warnings: list[str]
    settlements: list[Settlement]
    areas: NotRequired[dict[str, Area]]  # a state's `last` has `work` in its place
    point: NotRequired[int | None]
    shooter: NotRequired[int | None]
    moves: NotRequired[list[Move]]
    thrown_by: NotRequired[int]
    commission: NotRequired[int]
    hand: NotRequired[Own]


class _TakenBack(_Event):
    reason: str
    voids: int
    voided_dice: list[int]
    adjustments: list[Adjustment]
    undone: list[Undone]
    voided_areas: NotRequired[dict[str, Area]]
    dice_set: NotRequired[str]
    back_to: Own
    restored: NotRequired[Own]


class _Seen(_Event):
    source: str
    status: Literal["ok", "unsure"]
    dice: NotRequired[list[int]]
    reason: NotRequired[str]
    guess: NotRequired[Own]


class Roll(_Answer, _Result):
    type: Literal["roll"]
    dice_set: NotRequired[str]


class NoRoll(_Answer):
    type: Literal["no_roll"]
    reason: str


class Draw(_Answer):
    type: Literal["draw"]
    player: int
    die: int


class Void(_TakenBack):
    type: Literal["void"]


class Correct(_TakenBack, _Result):
    type: Literal["correct"]


class Proposal(_Seen):
    type: Literal["proposal"]
    answers: NotRequired[list[int]]


class Reading(_Seen):
    type: Literal["reading"]
    roll: NotRequired[int]
    score: NotRequired[Score]


class Bare(_Event):
    type: Literal["dice_out", "new_draw", "decline"]


class Seat(_Event):
    type: Literal["seat"]
    players: list[int]
    shooter: NotRequired[int | None]


class Bet(_Event):
    type: Literal["bet"]
    player: int
    bet: str
    amount: int
    was: int
    commission: int
    shooter: int


class Working(_Event):
    type: Literal["working"]
    player: int
    bet: str
    on: bool | None


class PassDice(_Event):
    type: Literal["pass_dice"]
    shooter: int
    player: NotRequired[int]


class Stake(_Event):
    type: Literal["stake"]
    amount: int
    two_shot: bool


class Cover(_Event):
    type: Literal["cover"]
    player: int
    amount: int


class SideBet(_Event):
    type: Literal["side_bet"]
    for_shooter: int
    for_fader: int
    amount: int


class SecondShot(_Event):
    type: Literal["second_shot"]
    agreed: bool
    winner: NotRequired[Literal["shooter", "fader"]]
    settlements: NotRequired[list[Settlement]]
    commission: NotRequired[int]


class Turn(_Event):
    type: Literal["turn"]
    thrower: int
    was: int
    reason: str


class Rules(_Event):
    type: Literal["rules"]
    house: dict[str, Any]
    reason: str
    warnings: NotRequired[list[str]]
    play: Own
    configured: NotRequired[Own]


class Enrol(_Event):
    type: Literal["enrol"]
    add: list[str]
    remove: list[str]
    enrolled: list[str]
    reason: str


class OpenSession(_Event):
    type: Literal["open_session"]
    crew: list[str]
    dice_set: str
    software: str
    rules_hash: str


class CloseSession(_Event):
    type: Literal["close_session"]
    session: int
    reason: str
    warnings: list[Literal["point_is_on", "bets_are_up", "round_under_way", "throw_waits"]]


class ChangeDice(_Event):
    type: Literal["change_dice"]
    dice_set: str
    was: str
    reason: str


class Software(_Event):
    type: Literal["software"]
    software: str


Event = (
    Roll | NoRoll | Void | Correct | Proposal | Reading | Bare | Seat | Bet | Working | PassDice
    | Draw | Stake | Cover | SideBet | SecondShot | Turn
    | Rules | Enrol | OpenSession | CloseSession | ChangeDice | Software
)  # fmt: skip
