"""What is printed on the cloth and the limits sign: the bets, their zones, limits and pays."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from tablectl.rules.craps import chip_keys, pay, spreads
from tablectl.rules.craps.bet import Bet, Section
from tablectl.rules.craps.bets import label_code
from tablectl.rules.craps.catalogue import offered_bets
from tablectl.rules.craps.limits import limits
from tablectl.rules.craps.payout import Rung, ladders
from tablectl.rules.craps.zones import Zone, zones
from tablectl.rules.games import GAMES
from tablectl.rules.house import House, once_for_a_house
from tablectl.rules.money import show_rate
from tablectl.rules.wire_hints import Omissible


@dataclass(frozen=True)
class OfferedBet:
    """A bet on a number also has its label in parts, so that a display can list "Place 4, 5"."""

    label: str
    stem: str
    number: int | None
    section: Section
    minimum: int
    maximum: int | None
    can_be_off: bool
    ladders: dict[str, tuple[Rung, ...]]  # There is one for each pay, as it is printed.
    # This is the stake that each of the layout's `chip_keys` makes on this bet.
    chip_stakes: tuple[int, ...]
    maximum_payout: Omissible[int | None] = None
    # This is the catalogue's code for the label, less its numbers. A house's own label has none.
    code: Omissible[str | None] = None


@dataclass(frozen=True)
class OfferedGame:
    title: str
    dice: int


@dataclass(frozen=True, kw_only=True)
class Layout:
    """The house's limits and bets, and where on the cloth each bet lies."""

    version: Literal[1] = 1
    rules: str
    games: dict[str, OfferedGame]
    minimum: int
    maximum: int
    chip: int
    odds: dict[int, Fraction]
    cut: str
    bets: dict[str, OfferedBet]
    zones: tuple[Zone, ...]
    # These are the totals that can be the point, and the place bets of each spread.
    points: tuple[int, ...]
    spreads: dict[str, tuple[str, ...]]
    # A dealer keys these stakes with one touch. Each spread has its total for each of them.
    chip_keys: tuple[int, ...]
    spread_stakes: dict[str, tuple[int, ...]]
    # These are the values of the chips in the rack, if the house has given them.
    rack: Omissible[tuple[int, ...]] = ()
    barbudi_minimum: Omissible[int | None] = None
    barbudi_maximum: Omissible[int | None] = None


@once_for_a_house
def layout(house: House) -> Layout:
    craps = house.craps
    offered = offered_bets(house)
    return Layout(
        rules=house.name,
        games={name: OfferedGame(game.title, game.dice_in_a_roll) for name, game in GAMES.items()},
        minimum=craps.minimum,
        maximum=craps.maximum,
        chip=craps.chip,
        odds=dict(sorted(craps.odds.items())),
        cut=show_rate(house.barbudi.cut),
        bets={bet.name: _offered_bet(house, bet) for bet in offered},
        zones=zones(craps, offered),
        points=craps.points,
        spreads={name: spreads.place_bets(name) for name in spreads.offered_spreads(house)},
        chip_keys=chip_keys.chip_keys(house),
        spread_stakes={
            name: chip_keys.stakes_on_spread(house, name) for name in spreads.offered_spreads(house)
        },
        rack=craps.rack,
        barbudi_minimum=house.barbudi.minimum,
        barbudi_maximum=house.barbudi.maximum,
    )


def _offered_bet(house: House, bet: Bet) -> OfferedBet:
    minimum, maximum = limits(house, bet)
    number = bet.number or _number_in_label(bet)
    return OfferedBet(
        label=bet.label,
        stem=bet.label.removesuffix(f" {number}"),
        number=number,
        section=bet.section,
        minimum=minimum,
        maximum=maximum,
        can_be_off=bet.can_be_off,
        ladders=ladders(house, bet),
        chip_stakes=chip_keys.stakes_on(house, bet),
        maximum_payout=pay.cap(house, house.bets[bet.name]),
        code=label_code(bet),
    )


def _number_in_label(bet: Bet) -> int | None:
    """A house's own family of bets is listed briefly too, as in "Repeater 2, 3"."""
    numbered = re.search(r" ([0-9]{1,2})$", bet.label)
    return int(numbered[1]) if numbered and bet.name.endswith(f"_{numbered[1]}") else None
