"""What is printed on the cloth and the limits sign: the bets, their zones, limits and pays."""

from dataclasses import dataclass

from tablectl.rules.codec import encode
from tablectl.rules.craps import betting
from tablectl.rules.craps.bets import SECTIONS, Bet
from tablectl.rules.craps.payout import ladders
from tablectl.rules.craps.zones import Zone, zones
from tablectl.rules.house import House
from tablectl.rules.money import show_rate
from tablectl.table.showing.view import VERSION


@dataclass(frozen=True)
class Rung:
    """A stake that players often make, and what it wins."""

    stake: int
    winnings: int


@dataclass(frozen=True)
class OfferedBet:
    """A bet on a number also has its label in parts, so that a display can list "Place 4, 5"."""

    label: str
    stem: str
    number: int | None
    section: str
    minimum: int
    maximum: int | None
    can_be_off: bool
    ladders: dict[str, tuple[Rung, ...]]  # There is one for each pay, as it is printed.


@dataclass(frozen=True)
class Layout:
    """The house's limits and bets, and where on the cloth each bet lies."""

    version: int
    rules: str
    minimum: int
    maximum: int
    chip: int
    odds: dict[str, str]
    cut: str
    bets: dict[str, OfferedBet]
    zones: tuple[Zone, ...]


def layout(house: House) -> dict[str, object]:
    """The payload. It is kept with the house, because it is slow to work out and often wanted."""
    if "layout" not in house.worked_out:
        house.worked_out["layout"] = encode(layout_of(house))
    payload: dict[str, object] = house.worked_out["layout"]
    return payload


def layout_of(house: House) -> Layout:
    craps = house.craps
    offered = {
        section: [bet for bet in bets if house.offers(bet.name)]
        for section, bets in SECTIONS.items()
    }
    return Layout(
        version=VERSION,
        rules=house.name,
        minimum=craps.minimum,
        maximum=craps.maximum,
        chip=craps.chip,
        odds={str(number): str(times) for number, times in sorted(craps.odds.items())},
        cut=show_rate(house.barbudi.cut),
        bets={
            bet.name: _offered_bet(house, bet, section)
            for section, bets in offered.items()
            for bet in bets
        },
        zones=zones(offered),
    )


def _offered_bet(house: House, bet: Bet, section: str) -> OfferedBet:
    minimum, maximum = betting.limits(house, bet)
    return OfferedBet(
        label=bet.label,
        stem=bet.label.removesuffix(f" {bet.number}"),
        number=bet.number,
        section=section,
        minimum=minimum,
        maximum=maximum,
        can_be_off=bet.can_be_off,
        ladders={
            pays: tuple(Rung(**rung) for rung in rungs)
            for pays, rungs in ladders(house, bet).items()
        },
    )
