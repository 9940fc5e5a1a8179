"""What a stake is paid, for a dealer whose table keys in no bets."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import lcm

from tablectl.rules.codec import Json
from tablectl.rules.craps import betting, pay
from tablectl.rules.craps.bets import BETS, SECTION_OF, Bet
from tablectl.rules.craps.hand import Hand
from tablectl.rules.craps.pay import Decision
from tablectl.rules.house import House
from tablectl.rules.money import MOST, for_one, to_one
from tablectl.rules.refusal import Refusal

RUNGS = 6
ROUND_STAKES = sorted(n * 10**k for n in (10, 15, 20, 25, 50) for k in range(12))  # tenths of chips


def ways_to_win(house: House, bet: Bet) -> dict[Decision, list[int]]:
    """Each different pay of a bet, with the totals, points or counts of points that earn it.

    The list is empty where a bet has one pay, or for the pay of all its other winning rolls.
    """
    ways: dict[Fraction, tuple[Decision, set[int]]] = {}
    for decision, number in _wins(house, bet):
        ways.setdefault(decision.rate, (decision, set()))[1].add(number)
    return {decision: sorted(on - {0}) if len(ways) > 1 else [] for decision, on in ways.values()}


def _wins(house: House, bet: Bet) -> Iterator[tuple[Decision, int]]:
    terms = house.bets[bet.name]
    if bet.parts:
        for dice in product(range(1, 7), repeat=2):
            decision = pay.decide(house, bet, Hand(), dice)
            if decision and decision.result == "win":
                yield decision, sum(dice)
    if terms.pays:
        yield Decision("win", terms.pays), 0
    for number, pays in sorted(terms.pays_on.items()):
        if pays != terms.pays:
            yield Decision("win", pays), number


def printed(house: House, name: str, pays: Fraction) -> str:
    """A pay as the layout prints it. Only the centre's bets are ever printed "for one"."""
    for_one_here = house.print_pays == "for one" and SECTION_OF[name] == "centre"
    return for_one(pays) if for_one_here else to_one(pays)


def occasion(name: str, on: list[int]) -> str:
    """Words to put before one of a bet's several pays."""
    if not on:
        return ""
    numbers = "/".join(map(str, on))
    return f"{numbers} points: " if "points_made" in BETS[name].watches else f"on {numbers}: "


def payout(house: House, name: str, stake: int) -> Json:
    """Limits are not enforced: whatever is on the cloth has to be paid."""
    bet = betting.offered_bet(house, name)
    if not stake:
        raise Refusal("invalid", "A payout needs a stake above nothing.")
    if bet.parts:
        betting.check_whole_chips(house, bet, stake)
    terms, rows = house.bets[name], []
    for decision, on in ways_to_win(house, bet).items():
        won, charge = (
            pay.winnings(house, stake, decision),
            pay.commission(house, terms, stake, "win"),
        )
        kept = stake * decision.rate - won
        rows.append(
            {
                "on": on,
                "pays": to_one(decision.rate),
                "printed": printed(house, name, decision.rate),
                "winnings": won - charge,
                "commission": charge,
                "rounding_kept": kept // 1,
                "even_stakes": _even_stakes(house, bet, decision, stake) if kept else [],
            }
        )
    return {
        "bet": name,
        "label": bet.label,
        "stake": stake,
        "commission": pay.commission(house, terms, stake, "bet"),
        "wins": rows,
    }


def ladders(house: House, bet: Bet) -> dict[str, list[Json]]:
    """For each of a bet's pays, as printed: the stakes that players make, and what each wins."""
    terms = house.bets[bet.name]
    return {
        printed(house, bet.name, decision.rate): [
            {
                "stake": stake,
                "winnings": pay.winnings(house, stake, decision)
                - pay.commission(house, terms, stake, "win"),
            }
            for stake in _common_stakes(house, bet, decision)
        ]
        for decision in ways_to_win(house, bet)
    }


def _common_stakes(house: House, bet: Bet, decision: Decision) -> list[int]:
    """The least, and round sums as a dealer makes them up to pay evenly: 10 on the six is 12."""
    step, unit = _even_step(house, bet, decision), betting.unit(house, bet)
    least, most = betting.limits(house, bet)
    ten = -(-10 * house.craps.chip // step) * step
    even = {ten * n // 100 for n in ROUND_STAKES if ten * n % (100 * step) == 0}
    stakes = sorted(even | {-(-least // unit) * unit})
    return [stake for stake in stakes if least <= stake <= (most or MOST)][:RUNGS]


def _even_step(house: House, bet: Bet, decision: Decision) -> int:
    """Its multiples lose nothing to rounding."""
    rate = max(decision.parts) / len(decision.parts) if decision.parts else decision.rate
    rounding = house.craps.round_winnings_to or house.craps.chip
    return lcm(betting.unit(house, bet), (rounding / rate).numerator)


def _even_stakes(house: House, bet: Bet, decision: Decision, stake: int) -> list[int]:
    """The nearest stakes below and above, within the limits, that lose nothing to rounding."""
    step = _even_step(house, bet, decision)
    least, most = betting.limits(house, bet)
    below, above = min(stake, most or stake) // step * step, -(-max(stake, least) // step) * step
    return [even for even in (below, above) if least <= even <= (most or even)]
