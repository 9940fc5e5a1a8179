"""What lamps and displays show of Barbudi."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from tablectl.language.message import Message
from tablectl.rules.barbudi.results import BarbudiRoll, SecondShotChosen
from tablectl.rules.barbudi.state import BarbudiState, Phase, Role, Wager
from tablectl.rules.barbudi.throws import LOSING, WINNING, winner_of
from tablectl.rules.commands import Dice
from tablectl.rules.results import Result
from tablectl.rules.seats import seat_lamp
from tablectl.rules.showing import GameView, Signal, Signals

THROWS_LAMPS = {Role.SHOOTER: "shooter_throws", Role.FADER: "fader_throws"}
WINS_LAMPS = {Role.SHOOTER: "shooter_wins", Role.FADER: "fader_wins"}
LAMPS = (*THROWS_LAMPS.values(), *WINS_LAMPS.values())


@dataclass(frozen=True, kw_only=True)
class BarbudiView(GameView):
    game: Literal["barbudi"] = "barbudi"
    shooter: int | None
    fader: int | None
    thrower: int | None
    phase: Phase
    to_draw: tuple[int, ...]
    drawn: Mapping[int, int]
    stake: int | None
    two_shot: bool
    wagers: tuple[Wager, ...]
    uncovered: int
    to_cover: int | None
    first_half: Role | None
    # A display needs these to say who would win, before the press that settles the round.
    thrower_wins_on: tuple[Dice, ...] = tuple(sorted(WINNING))
    thrower_loses_on: tuple[Dice, ...] = tuple(sorted(LOSING))


def view(state: BarbudiState) -> BarbudiView:
    uncovered = (state.stake or 0) - state.covered
    can_be_covered = uncovered and state.phase is Phase.BETTING
    return BarbudiView(
        shooter=state.shooter,
        fader=state.fader,
        thrower=state.thrower,
        phase=state.phase,
        to_draw=state.to_draw,
        drawn=state.drawn,
        stake=state.stake,
        two_shot=state.two_shot,
        wagers=state.wagers,
        uncovered=uncovered,
        to_cover=_next_to_cover(state) if can_be_covered else None,
        first_half=state.first_half,
    )


def _next_to_cover(state: BarbudiState) -> int:
    """The display prompts the shooter first, and then goes round the table to the left."""
    shooter, fader = state.roles()
    if not state.covers:
        return shooter
    order = sorted(set(state.seats) - {fader}, key=lambda seat: (seat < shooter, seat))
    latest = order.index(state.covers[-1].for_shooter)
    return order[(latest + 1) % len(order)]


def describe(state: BarbudiState) -> Message:
    if state.thrower is None:
        return Message("barbudi.the_draw")
    shooter, fader = state.roles()
    return Message("barbudi.was_to_throw", thrower=state.thrower, shooter=shooter, fader=fader)


def layout_signals(state: BarbudiState, latest: Result | None) -> Signals:
    signals = _turn_signals(state)
    if isinstance(latest, BarbudiRoll | SecondShotChosen) and latest.winner:
        for role, lamp in WINS_LAMPS.items():
            signals[lamp] = Signal.WIN if role is latest.winner else Signal.LOSE
    return signals


def _turn_signals(state: BarbudiState) -> Signals:
    match state.phase:
        case Phase.DRAW:
            return {}
        case Phase.BETTING | Phase.THROWING:
            return {THROWS_LAMPS[state.throwing_side]: Signal.POINT}
        case Phase.CHOICE:
            return dict.fromkeys(THROWS_LAMPS.values(), Signal.WAITING)


def seat_signals(state: BarbudiState) -> Signals:
    if state.to_draw:
        return {seat_lamp(state.to_draw[0]): Signal.WAITING}
    if state.thrower and state.phase is not Phase.CHOICE:
        return {seat_lamp(state.thrower): Signal.POINT}
    return {}


def winner_signals(state: BarbudiState, dice: Dice) -> Signals:
    winner = winner_of(state, dice) if state.phase in (Phase.BETTING, Phase.THROWING) else None
    return {WINS_LAMPS[winner]: Signal.WAITING} if winner else {}
