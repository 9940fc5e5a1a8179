"""What a stake is paid, for a dealer whose table keys in no bets."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import floor, lcm

from tablectl.language.message import Message
from tablectl.rules.craps import pay
from tablectl.rules.craps.bet import Bet, Section
from tablectl.rules.craps.hand import Hand
from tablectl.rules.craps.limits import (
    check_whole_chips,
    least_stake,
    limits,
    offered_bet,
    stake_step,
)
from tablectl.rules.craps.pay import Decision
from tablectl.rules.craps.rack import stacks
from tablectl.rules.craps.settings import Charged
from tablectl.rules.house import House, PayStyle
from tablectl.rules.money import MOST_CENTS, for_one, round_up, to_one
from tablectl.rules.payout import Payout, Win
from tablectl.rules.refusal import Reason, Refusal
from tablectl.rules.results import Fate

RUNGS = 6
# These are the round stakes that players make, in tenths of a chip: 1, 1.5, 2, 2.5, 5, 10, 15...
ROUND_STAKES = sorted(tenths * 10**power for tenths in (10, 15, 20, 25, 50) for power in range(12))


@dataclass(frozen=True)
class Rung:
    stake: int
    winnings: int


def ways_to_win(house: House, bet: Bet) -> dict[Decision, tuple[int, ...]]:
    """Each different pay of a bet, with the totals, points or counts of points that earn it.

    No numbers are given where a bet has only one pay, or for the pay of all its other wins.
    """
    decisions: dict[Fraction, Decision] = {}
    numbers: dict[Fraction, set[int]] = {}
    for decision, number in _wins(house, bet):
        decisions.setdefault(decision.rate, decision)
        earned_by = numbers.setdefault(decision.rate, set())
        if number:
            earned_by.add(number)
    if len(decisions) == 1:
        return dict.fromkeys(decisions.values(), ())
    return {decision: tuple(sorted(numbers[rate])) for rate, decision in decisions.items()}


def _wins(house: House, bet: Bet) -> Iterator[tuple[Decision, int | None]]:
    terms = house.bets[bet.name]
    if bet.parts:
        for dice in product(range(1, 7), repeat=2):
            decision = pay.decide(house, bet, Hand(), dice)
            if decision and decision.result is Fate.WIN:
                yield decision, sum(dice)
    if terms.pays:
        yield Decision(Fate.WIN, terms.pays), None
    for number, pays in sorted(terms.pays_on.items()):
        if pays != terms.pays:
            yield Decision(Fate.WIN, pays), number


def printed(house: House, bet: Bet, pays: Fraction) -> str:
    """A pay as the layout prints it. Only the centre's bets are ever printed "for one"."""
    if house.print_pays is PayStyle.FOR_ONE and bet.section is Section.CENTRE:
        return for_one(pays)
    return to_one(pays)


def payout(house: House, name: str, stake: int) -> Payout:
    """Limits are not enforced, because whatever is on the cloth has to be paid."""
    bet = offered_bet(house, name)
    if not stake:
        raise Refusal(Reason.INVALID, Message("craps.payout_needs_stake"))
    if bet.parts:
        check_whole_chips(house, bet, stake)
    ways = ways_to_win(house, bet)
    return Payout(
        bet=name,
        label=bet.label,
        stake=stake,
        commission=pay.commission(house, house.bets[name], stake, Charged.ON_BET),
        wins=tuple(_win(house, bet, stake, decision, on) for decision, on in ways.items()),
    )


def _win(house: House, bet: Bet, stake: int, decision: Decision, on: tuple[int, ...]) -> Win:
    terms = house.bets[bet.name]
    won = pay.winnings(house, stake, decision)
    paid = pay.net(house, terms, stake, decision)
    cap_kept = won - pay.within_cap(house, terms, won)
    # Above the cap, a stake that paid evenly would win no more.
    rounding_kept = 0 if cap_kept else stake * decision.rate - won
    return Win(
        on=on,
        pays=decision.rate,
        printed=printed(house, bet, decision.rate),
        winnings=paid,
        commission=pay.commission(house, terms, stake, Charged.ON_WIN),
        rounding_kept=floor(rounding_kept),
        even_stakes=_nearest_even_stakes(house, bet, decision, stake) if rounding_kept else (),
        cap_kept=cap_kept,
        chips=stacks(house.craps.rack, paid),
    )


def ladders(house: House, bet: Bet) -> dict[str, tuple[Rung, ...]]:
    """For each of a bet's pays, as printed: the stakes that players make, and what each wins."""
    return {
        printed(house, bet, decision.rate): tuple(_rungs(house, bet, decision))
        for decision in ways_to_win(house, bet)
    }


def _rungs(house: House, bet: Bet, decision: Decision) -> Iterator[Rung]:
    for stake in _common_stakes(house, bet, decision):
        yield Rung(stake, pay.net(house, house.bets[bet.name], stake, decision))


def _common_stakes(house: House, bet: Bet, decision: Decision) -> list[int]:
    """The minimum, and round sums as a dealer makes them up to pay evenly: 10 on the six is 12."""
    step = _even_step(house, bet, decision)
    least, most = limits(house, bet)
    ten_chips = round_up(10 * house.craps.chip, step)
    stakes = {least_stake(house, bet)}
    for tenths in ROUND_STAKES:
        if ten_chips * tenths % (100 * step) == 0:
            stakes.add(ten_chips * tenths // 100)
    allowed = [stake for stake in sorted(stakes) if least <= stake <= (most or MOST_CENTS)]
    return allowed[:RUNGS]


def _even_step(house: House, bet: Bet, decision: Decision) -> int:
    """The least stake whose multiples lose nothing to rounding."""
    rate = max(decision.parts) / len(decision.parts) if decision.parts else decision.rate
    return lcm(stake_step(house, bet), (house.craps.winnings_step / rate).numerator)


def _nearest_even_stakes(house: House, bet: Bet, decision: Decision, stake: int) -> tuple[int, ...]:
    """The nearest stakes below and above, within the limits, that lose nothing to rounding."""
    step = _even_step(house, bet, decision)
    least, most = limits(house, bet)
    below = min(stake, most or stake) // step * step
    above = round_up(max(stake, least), step)
    return tuple(even for even in (below, above) if least <= even <= (most or even))
