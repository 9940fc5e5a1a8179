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
    Earned,
    SpreadSet,
)
from tablectl.rules.wire_hints import Omissible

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
    earned: Omissible[tuple[Earned, ...]] = ()

    def earned_on(self, player: int, bet: str) -> int:
        """How much of a stake has already won, so that its commission is the house's."""
        return sum(row.stake for row in self.earned if (row.player, row.bet) == (player, bet))


def after(state: CrapsState, result: CrapsResult) -> CrapsState:
    match result:
        case CrapsRoll():
            return _after_roll(state, result)
        case CrapsSeating():
            return replace(state, seats=result.players, shooter=result.shooter)
        case BetSet():
            return _after_stake(state, result, result.bet, result.amount)
        case SpreadSet():
            for stake in result.stakes:
                state = _after_stake(state, result, stake.bet, stake.amount)
            return state
        case BetCalled():
            working = _with_entry(state.working, result.player, result.bet, result.on)
            return replace(state, working=working)
        case DicePassed():
            return replace(state, shooter=result.shooter)


def _after_stake(
    state: CrapsState, result: BetSet | SpreadSet, bet: str, amount: int
) -> CrapsState:
    working = state.working
    if not amount:
        working = _with_entry(working, result.player, bet, None)
    bets = _with_entry(state.bets, result.player, bet, amount or None)
    return replace(
        state,
        seats=tuple(sorted({*state.seats, result.player})),
        shooter=result.shooter,
        bets=bets,
        working=working,
        earned=_still_up(state.earned, bets),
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
        earned=_still_up((*state.earned, *roll.earned), bets),
    )


def _still_up(earned: tuple[Earned, ...], bets: ByPlayerAndBet[int]) -> tuple[Earned, ...]:
    """A later win replaces an earlier one, and what has come down no longer counts."""
    stakes = {
        (player, bet): min(stake, bets.get(player, {}).get(bet, 0)) for player, bet, stake in earned
    }
    return tuple(Earned(player, bet, stake) for (player, bet), stake in stakes.items() if stake)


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
