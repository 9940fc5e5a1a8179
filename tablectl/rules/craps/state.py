"""How a game of craps stands, and how each result changes it. No rule is applied here."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

from tablectl.rules.craps.hand import Hand
from tablectl.rules.craps.results import (
    BetCalled,
    BetSet,
    CrapsResult,
    CrapsRoll,
    CrapsSeating,
    DicePassed,
)

T = TypeVar("T")
ByPlayerAndBet = Mapping[int, Mapping[str, T]]


@dataclass(frozen=True)
class CrapsState:
    name: Literal["craps"] = "craps"
    seats: tuple[int, ...] = ()
    shooter: int | None = None
    hand: Hand = field(default_factory=Hand)
    bets: ByPlayerAndBet[int] = field(default_factory=dict)
    # These are the bets that their players have called on or off.
    working: ByPlayerAndBet[bool] = field(default_factory=dict)


def after(state: CrapsState, result: CrapsResult) -> CrapsState:
    match result:
        case CrapsRoll():
            return _after_roll(state, result)
        case CrapsSeating():
            return replace(state, seats=result.players, shooter=result.shooter)
        case BetSet():
            return _after_bet(state, result)
        case BetCalled():
            working = _with_entry(state.working, result.player, result.bet, result.on)
            return replace(state, working=working)
        case DicePassed():
            return replace(state, shooter=result.shooter)


def _after_bet(state: CrapsState, result: BetSet) -> CrapsState:
    working = state.working
    if not result.amount:
        working = _with_entry(working, result.player, result.bet, None)
    return replace(
        state,
        seats=tuple(sorted({*state.seats, result.player})),
        shooter=result.shooter,
        bets=_with_entry(state.bets, result.player, result.bet, result.amount or None),
        working=working,
    )


def _after_roll(state: CrapsState, roll: CrapsRoll) -> CrapsState:
    bets = {player: {**stakes} for player, stakes in state.bets.items()}
    for settlement in roll.settlements:
        if not settlement.stays_up:
            del bets[settlement.player][settlement.bet]
    for move in roll.moves:
        stakes = bets[move.player]
        stakes[move.to] = stakes.pop(move.bet)
    # A call lasts only as long as its bet.
    working = {
        player: {bet: on for bet, on in calls.items() if bet in bets[player]}
        for player, calls in state.working.items()
    }
    return CrapsState(
        seats=state.seats,
        shooter=roll.shooter,
        hand=Hand(roll.point, *roll.hand),
        bets=_tidied(bets),
        working=_tidied(working),
    )


def _with_entry(
    entries: ByPlayerAndBet[T], player: int, bet: str, value: T | None
) -> ByPlayerAndBet[T]:
    """A copy with one entry set, or removed if the value is None."""
    players_entries = {**entries.get(player, {})}
    if value is None:
        players_entries.pop(bet, None)
    else:
        players_entries[bet] = value
    return _tidied({**entries, player: players_entries})


def _tidied(entries: ByPlayerAndBet[T]) -> ByPlayerAndBet[T]:
    """Players are kept in order of position, and only while they have an entry."""
    return {player: own for player, own in sorted(entries.items()) if own}
