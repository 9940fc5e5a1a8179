"""The stakes that a dealer keys with one touch, and what each comes to on each bet."""

from tablectl.rules.craps import spreads
from tablectl.rules.craps.bet import Bet
from tablectl.rules.craps.limits import least_stake, limits, stake_step
from tablectl.rules.house import House
from tablectl.rules.money import MOST_CENTS, round_up

KEYS = 4
# These are in the house's smallest chips, of which five are the unit of a place bet.
USUAL_STAKES = (5, 10, 15, 25, 50, 100, 200, 500, 1000, 2500, 5000)


def chip_keys(house: House) -> tuple[int, ...]:
    """The table's minimum comes first, and then the round sums above it."""
    rules = house.craps
    least = round_up(rules.minimum, rules.chip)
    usual = (chips * rules.chip for chips in USUAL_STAKES)
    return (least, *(stake for stake in usual if least < stake <= rules.maximum))[:KEYS]


def stakes_on(house: House, bet: Bet) -> tuple[int, ...]:
    """Each key's stake, made up as a dealer would: 10 on the six is 12."""
    step = stake_step(house, bet)
    most = (limits(house, bet).most or MOST_CENTS) // step * step
    stakes = chip_keys(house)
    if bet.family == "place_n":
        stakes = tuple(_units(house, key) * spreads.weight(bet.number) for key in stakes)
    least = least_stake(house, bet)
    return tuple(min(most, max(least, round_up(stake, step))) for stake in stakes)


def stakes_on_spread(house: House, spread: str) -> tuple[int, ...]:
    """Each key's stake goes on every number, so that 10 inside is 44."""
    whole = sum(spreads.weight(number) for number in spreads.SPREADS[spread])
    return tuple(_units(house, key) * whole for key in chip_keys(house))


def _units(house: House, key: int) -> int:
    return round_up(key, spreads.USUAL_WEIGHT * house.craps.chip) // spreads.USUAL_WEIGHT
