"""One roll of craps: its outcome, the areas that it decides, and each tracked bet's settlement."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import chain

from tablectl.rules.commands import Dice
from tablectl.rules.craps import pay
from tablectl.rules.craps.areas import DecidedArea, cloth_of
from tablectl.rules.craps.bets import COME_BETS, LINE_BETS
from tablectl.rules.craps.catalogue import bets_of, offered_bets
from tablectl.rules.craps.hand import NO_COUNTS, NUMBERS, CrapsOutcome
from tablectl.rules.craps.results import SHOOTER_HAS_NO_LINE_BET, CrapsRoll, Earned, HandSoFar
from tablectl.rules.craps.settings import Charged, LineBet
from tablectl.rules.craps.state import CrapsState
from tablectl.rules.house import House, once_for_a_house
from tablectl.rules.results import Area, Move, Settlement
from tablectl.rules.seats import left_of


def roll(house: House, state: CrapsState, dice: Dice) -> CrapsRoll:
    total = sum(dice)
    points = house.craps.points
    outcome = state.hand.outcome(total, points)
    hand = state.hand.after(total, points)
    counts = state.hand.counts.after(total, outcome) if _needs_counts(house) else NO_COUNTS
    decided = cloth_of(house).decided_areas(state.hand, dice)
    areas = {area.name: area.area for area in decided}
    settlements = _settle(house, state, dice, decided)
    shooter = state.shooter
    if shooter and outcome is CrapsOutcome.SEVEN_OUT:
        shooter = left_of(shooter, state.seats)
    return CrapsRoll(
        dice=dice,
        total=total,
        outcome=outcome,
        call=house.calls[call_for(state.hand.point, dice)],
        warnings=(SHOOTER_HAS_NO_LINE_BET,) if lacks_line_bet(house, state) else (),
        areas=areas,
        settlements=settlements,
        point=hand.point,
        shooter=shooter,
        hand=HandSoFar(hand.rolls, hand.points_made, hand.come_numbers, hand.since_seven, counts),
        moves=_moves(state, areas),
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
) -> tuple[Settlement, ...]:
    """A tracked bet goes as its area does, unless a player has called it on or off."""
    called = set[str]().union(*state.working.values())
    as_their_areas = set[str]().union(*state.bets.values()) - called
    # Each area's settlements are gathered under its place in the dealer's order.
    by_order = defaultdict[int, list[Settlement]](list)
    for area in areas:
        if area.name in as_their_areas and not area.decision.moves_to:
            by_order[area.order] = _settle_area(state, area.name, area.settle)
    for name in called:
        for order, row in _settle_called(house, state, dice, name):
            by_order[order].append(row)
    return tuple(chain.from_iterable(by_order[order] for order in sorted(by_order)))


def _settle_area(
    state: CrapsState, bet: str, settle: Callable[[int, int], Settlement]
) -> list[Settlement]:
    return [settle(player, stakes[bet]) for player, stakes in state.bets.items() if bet in stakes]


def _settle_called(
    house: House, state: CrapsState, dice: Dice, name: str
) -> Iterator[tuple[int, Settlement]]:
    bet = bets_of(house)[name]
    for player, stakes in state.bets.items():
        if name in stakes:
            called_on = state.working.get(player, {}).get(name)
            area = cloth_of(house).decided_area(bet, state.hand, dice, called_on)
            if area:
                yield area.order, area.settle(player, stakes[name])


def _moves(state: CrapsState, areas: Mapping[str, Area]) -> tuple[Move, ...]:
    moving = {bet: to for bet in COME_BETS if bet in areas and (to := areas[bet].to)}
    if not moving:
        return ()
    return tuple(
        Move(player, bet, stake, moving[bet])
        for player, stakes in state.bets.items()
        if not moving.keys().isdisjoint(stakes)
        for bet, stake in stakes.items()
        if bet in moving
    )


def lacks_line_bet(house: House, state: CrapsState) -> bool:
    """If no bet at all is keyed in, the table does not track them, and we cannot know."""
    if house.craps.shooter_line_bet is LineBet.OPTIONAL:
        return False
    if state.hand.point or not state.bets or state.shooter is None:
        return False
    shooters_bets = state.bets.get(state.shooter, {})
    return not any(bet in shooters_bets for bet in LINE_BETS)
