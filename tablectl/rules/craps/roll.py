"""One roll of craps: its outcome, the areas that it decides, and each tracked bet's settlement."""

from collections import defaultdict
from functools import lru_cache
from itertools import chain

from tablectl.rules.commands import Dice
from tablectl.rules.craps import pay
from tablectl.rules.craps.areas import DecidedArea, decided_area, decided_areas
from tablectl.rules.craps.bets import LINE_BETS
from tablectl.rules.craps.catalogue import bets_of, offered_bets
from tablectl.rules.craps.hand import NO_COUNTS, NUMBERS, CrapsOutcome
from tablectl.rules.craps.pay import Decision
from tablectl.rules.craps.results import SHOOTER_HAS_NO_LINE_BET, CrapsRoll, Earned, HandSoFar, Move
from tablectl.rules.craps.settings import Charged, LineBet
from tablectl.rules.craps.state import CrapsState
from tablectl.rules.house import House, once_for_a_house
from tablectl.rules.results import Fate, Settlement
from tablectl.rules.seats import left_of

# Players make the same stakes roll after roll, and to find a row is quicker than to build it.
_row = lru_cache(maxsize=2000)(Settlement)


def roll(house: House, state: CrapsState, dice: Dice) -> CrapsRoll:
    total = sum(dice)
    points = house.craps.points
    outcome = state.hand.outcome(total, points)
    hand = state.hand.after(total, points)
    counts = state.hand.counts.after(total, outcome) if _needs_counts(house) else NO_COUNTS
    areas = decided_areas(house, state.hand, dice)
    settlements, moves = _settle(house, state, dice, areas)
    shooter = state.shooter
    if shooter and outcome is CrapsOutcome.SEVEN_OUT:
        shooter = left_of(shooter, state.seats)
    return CrapsRoll(
        dice=dice,
        total=total,
        outcome=outcome,
        call=house.calls[call_for(state.hand.point, dice)],
        warnings=(SHOOTER_HAS_NO_LINE_BET,) if lacks_line_bet(house, state) else (),
        areas={decided.bet.name: decided.area for decided in areas},
        settlements=settlements,
        point=hand.point,
        shooter=shooter,
        hand=HandSoFar(hand.rolls, hand.points_made, hand.come_numbers, hand.since_seven, counts),
        moves=moves,
        earned=_earned(house, settlements),
    )


@once_for_a_house
def _needs_counts(house: House) -> bool:
    return any(bet.needs_counts for bet in offered_bets(house))


@once_for_a_house
def _charged_and_left_up(house: House) -> set[str]:
    return {
        name
        for name, terms in house.bets.items()
        if terms.stays_up and pay.commission_rate(terms, Charged.ON_BET)
    }


def _earned(house: House, settlements: tuple[Settlement, ...]) -> tuple[Earned, ...]:
    charged = _charged_and_left_up(house)
    if not charged:
        return ()
    winners = (row for row in settlements if row.stays_up and row.bet in charged)
    return tuple(Earned(row.player, row.bet, row.stake) for row in winners)


def call_for(point: int | None, dice: Dice) -> str:
    """The key of the stickman's call, among the house's calls."""
    total = sum(dice)
    if point is None:
        phase = "come_out"
    elif total == point:
        phase = "point_made"
    else:
        phase = "point_on"
    if dice[0] == dice[1] and total in NUMBERS:
        return f"{phase}_hard_{total}"
    return f"{phase}_{total}"


def _settle(
    house: House, state: CrapsState, dice: Dice, areas: list[DecidedArea]
) -> tuple[tuple[Settlement, ...], tuple[Move, ...]]:
    """A tracked bet goes as its area does, unless its player has called it on or off."""
    by_bet = {decided.bet.name: decided for decided in areas}
    # Each area's settlements are gathered under its place in the dealer's order.
    settlements = defaultdict[int, list[Settlement]](list)
    moves = []
    for player, stakes in state.bets.items():
        calls = state.working.get(player)
        for bet, stake in stakes.items():
            if calls and bet in calls:
                decided = decided_area(house, bets_of(house)[bet], state.hand, dice, calls[bet])
            else:
                decided = by_bet.get(bet)
            if decided is None:
                continue
            decision = decided.decision
            if decision.moves_to:
                moves.append(Move(player, bet, stake, decision.moves_to))
            else:
                settlements[decided.order].append(_settlement(house, player, bet, stake, decision))
    in_order = chain.from_iterable(settlements[order] for order in sorted(settlements))
    return tuple(in_order), tuple(moves)


def _settlement(house: House, player: int, bet: str, stake: int, decision: Decision) -> Settlement:
    if decision is pay.LOSE:
        # This is by far the commonest case, and a full table has 160 bets to settle.
        return _row(player, bet, stake, decision.result, -stake)
    won = pay.winnings(house, stake, decision)
    if decision.result is not Fate.WIN:
        return _row(player, bet, stake, decision.result, won)
    terms = house.bets[bet]
    won = pay.within_cap(house, terms, won)
    commission = pay.commission(house, terms, stake, Charged.ON_WIN)
    return _row(player, bet, stake, Fate.WIN, won - commission, commission, terms.stays_up)


def lacks_line_bet(house: House, state: CrapsState) -> bool:
    """If no bet at all is keyed in, the table does not track them, and we cannot know."""
    if house.craps.shooter_line_bet is LineBet.OPTIONAL:
        return False
    if state.hand.point or not state.bets or state.shooter is None:
        return False
    shooters_bets = state.bets.get(state.shooter, {})
    return not any(bet in shooters_bets for bet in LINE_BETS)
