"""The shape of each payload but events and commands. `tablectl schema` publishes them."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from tablectl.mqtt.events import Event, Outcome, Proposal


class Device(TypedDict):
    ok: bool
    detail: str


class ElectronicDie(TypedDict):
    state: str
    battery: int | None


class Status(TypedDict):
    """Retained, and the last will. It is live only while a new one comes every second."""

    version: Literal[1]
    online: bool
    beat: NotRequired[int]
    pace: NotRequired[int]
    devices: NotRequired[dict[str, Device]]
    dice: NotRequired[dict[str, ElectronicDie]]


class Head(TypedDict):
    """Retained. The end of the journal's chain."""

    seq: int
    hash: str


class Picture(TypedDict):
    """A throw as the camera saw it, in base64."""

    seq: int | None
    jpeg: str | None


class Camera(TypedDict):
    """The live view, in base64."""

    jpeg: str


class Rung(TypedDict):
    stake: int
    winnings: int


class OfferedBet(TypedDict):
    label: str
    stem: str
    number: int | None
    section: str
    minimum: int
    maximum: int | None
    can_be_off: bool
    ladders: dict[str, list[Rung]]


class Zone(TypedDict):
    name: str
    label: str
    kind: Literal["plain", "box", "lay", "mixed"]
    number: int | None
    small_print: str | None
    bets: list[str]


class Layout(TypedDict):
    """Retained. The house's limits and bets."""

    version: Literal[1]
    rules: str
    minimum: int
    maximum: int
    chip: int
    odds: dict[str, str]
    cut: str
    bets: dict[str, OfferedBet]
    zones: list[Zone]


class Step(TypedDict):
    do: Literal["take", "pay", "push", "move"]
    area: str
    label: str
    section: str
    one_roll: bool
    pays: NotRequired[str]
    to: NotRequired[str]
    already: NotRequired[bool]


class Due(TypedDict):
    player: int
    take: int
    pay: int


class Recent(TypedDict):
    seq: int
    dice: list[int]
    outcome: Outcome


class Session(TypedDict):
    seq: int
    at: str | None
    crew: list[str]
    software: str


class DiceWatch(TypedDict):
    faces: list[int]
    evidence: float
    alarm: str | None


class _State(TypedDict):
    version: Literal[1]
    seq: int
    players: list[int]
    shooter: int | None
    throw: Literal["centre", "out", "moving", "proposed", "unsure"]
    proposal: Proposal | None
    waiting: int
    last: Event | None
    showing: bool
    work: list[Step]
    reverse: list[Step]
    dues: list[Due]
    standing: int | None
    recent: list[Recent]
    lamps: list[str]
    signals: dict[str, Literal["point", "win", "lose", "waiting"]]
    enrolled: list[str]
    session: Session | None
    dice_set: str
    dice_watch: DiceWatch
    rules: str
    currency: str
    accept: Literal["confirm", "auto", "shadow"]
    simulated: bool
    supervised: bool


class Hand(TypedDict):
    rolls: int
    points_made: list[int]


class CrapsState(_State):
    game: Literal["craps"]
    point: int | None
    bets: dict[str, dict[str, int]]
    working: dict[str, dict[str, bool]]
    hand: Hand


class Wager(TypedDict):
    kind: Literal["cover", "side_bet"]
    for_shooter: int
    for_fader: int
    amount: int


class BarbudiState(_State):
    game: Literal["barbudi"]
    fader: int | None
    thrower: int | None
    phase: Literal["draw", "betting", "throwing", "choice"]
    to_draw: list[int]
    drawn: dict[str, int]
    stake: int | None
    two_shot: bool
    wagers: list[Wager]
    uncovered: int
    to_cover: int | None
    first_half: Literal["shooter", "fader"] | None


State = CrapsState | BarbudiState


class Win(TypedDict):
    on: list[int]
    pays: str
    printed: str
    winnings: int
    commission: int
    rounding_kept: int
    even_stakes: list[int]


class Payout(TypedDict):
    bet: str
    label: str
    stake: int
    commission: int
    wins: list[Win]


class ListedRoll(TypedDict):
    seq: int
    type: Literal["roll", "no_roll", "void", "correct"]
    picture: int | None
    at: NotRequired[str]
    dice: NotRequired[list[int]]
    outcome: NotRequired[Outcome]
    source: NotRequired[str]
    accepted: NotRequired[str]
    station: NotRequired[str]
    supervisor: NotRequired[str]
    score: NotRequired[str]
    reason: NotRequired[str]
    voids: NotRequired[int]
    voided_dice: NotRequired[list[int]]


class Preview(TypedDict):
    event: Event
    state: State


class Accepted(TypedDict):
    ok: Literal[True]
    state: State
    id: NotRequired[str | int]
    event: NotRequired[Event]
    preview: NotRequired[Preview]
    payout: NotRequired[Payout]
    events: NotRequired[list[Event]]
    rolls: NotRequired[list[ListedRoll]]
    more: NotRequired[int | None]
    picture: NotRequired[Picture]


class Refused(TypedDict):
    ok: Literal[False]
    reason: str
    message: str
    state: State
    id: NotRequired[str | int]


Reply = Accepted | Refused
