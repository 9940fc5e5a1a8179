"""What lamps and displays show of craps."""

from dataclasses import dataclass
from typing import Literal

from tablectl.language.message import Message
from tablectl.rules.craps.catalogue import bets_of
from tablectl.rules.craps.hand import EXTREMES, NUMBERS
from tablectl.rules.craps.pay import works
from tablectl.rules.craps.payout import printed
from tablectl.rules.craps.state import ByPlayerAndBet, CrapsState
from tablectl.rules.house import House
from tablectl.rules.results import Area, Fate, Result, RollResult
from tablectl.rules.showing import ACTIONS, GameView, Signal, Signals, Step

PUCK_LAMPS = ("puck_off", "puck_on", *(f"puck_{number}" for number in (*NUMBERS, *EXTREMES)))
AREA_SIGNALS = {Fate.WIN: Signal.WIN, Fate.LOSE: Signal.LOSE}


@dataclass(frozen=True)
class HandView:
    rolls: int
    points_made: frozenset[int]


@dataclass(frozen=True, kw_only=True)
class CrapsView(GameView):
    game: Literal["craps"] = "craps"
    point: int | None
    shooter: int | None
    bets: ByPlayerAndBet[int]
    working: ByPlayerAndBet[bool]
    hand: HandView


def view(state: CrapsState) -> CrapsView:
    return CrapsView(
        point=state.hand.point,
        shooter=state.shooter,
        bets=state.bets,
        working=state.working,
        hand=HandView(state.hand.rolls, state.hand.points_made),
    )


def bets_off(house: House, state: CrapsState) -> dict[int, tuple[str, ...]]:
    bets = bets_of(house)
    off = {}
    for player, stakes in state.bets.items():
        calls = state.working.get(player, {})
        names = [
            name for name in stakes if not works(house, bets[name], state.hand, calls.get(name))
        ]
        if names:
            off[player] = tuple(names)
    return off


def describe(state: CrapsState) -> Message:
    if state.hand.point:
        phase = Message("craps.point_was", point=state.hand.point)
    else:
        phase = Message("craps.come_out")
    if state.shooter:
        return Message("craps.with_shooter", phase=phase, shooter=state.shooter)
    return phase


def layout_signals(state: CrapsState, latest: Result | None) -> Signals:
    point = state.hand.point
    puck = ["puck_on", f"puck_{point}"] if point else ["puck_off"]
    signals = dict.fromkeys(puck, Signal.POINT)
    if isinstance(latest, RollResult):
        for name, area in latest.areas.items():
            if area.result in AREA_SIGNALS:
                signals[name] = AREA_SIGNALS[area.result]
            # Where bets share a lamp, a win outshines a loss, so that nobody goes unpaid.
            if area.lamp and signals.get(area.lamp) is not Signal.WIN:
                signals[area.lamp] = AREA_SIGNALS[area.result]
    return signals


def step(house: House, name: str, area: Area) -> Step:
    bets = bets_of(house)
    bet = bets[name]
    return Step(
        do=ACTIONS[area.result],
        area=name,
        label=bet.label,
        section=bet.section,
        one_roll=bet.one_roll,
        pays=printed(house, bet, area.pays) if area.pays else None,
        to=bets[area.to].label if area.to else None,
        to_area=area.to,
    )
