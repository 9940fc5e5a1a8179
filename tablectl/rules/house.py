"""A house's rules, whole, as the journal records them."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from tablectl.rules.money import show_money


@dataclass(frozen=True)
class Terms:
    """What a house sets for one craps bet."""

    pays: Fraction | None = None
    pays_on: dict[int, Fraction] = field(default_factory=dict)  # by total, point or points made
    offered: bool = True
    minimum: int | None = None  # None leaves it to the table's limit
    maximum: int | None = None
    works_on_come_out: bool = True
    stays_up: bool = False
    commission: Fraction = Fraction(0)
    commission_of: str = "stake"  # or "win"
    commission_when: str = "bet"  # or "win"


@dataclass(frozen=True)
class CrapsRules:
    odds: dict[int, Fraction]  # by number, as multiples of the flat bet
    lay_odds: dict[int, Fraction]
    minimum: int = 1000
    maximum: int = 500_000
    chip: int = 100
    round_winnings_to: int | None = None  # None is a chip
    round_commission_to: int | None = None
    lay_odds_cap: str = "win"  # or "stake"
    pass_after_point: bool = True
    place_on_come_out: bool = True


@dataclass(frozen=True)
class BarbudiRules:
    cut: Fraction = Fraction(5, 100)
    round_cut_to: int = 1
    redraw: str = "tied"  # or "all"
    decline_moves_roles: bool = True
    double_settles_whole: bool = True


@dataclass(frozen=True)
class House:
    name: str
    craps: CrapsRules
    bets: dict[str, Terms]
    calls: dict[str, str]
    barbudi: BarbudiRules = BarbudiRules()
    currency: str = "€"
    print_pays: str = "to one"  # or "for one"

    @cached_property
    def worked_out(self) -> dict[object, Any]:
        """A place to remember what follows from these rules, which never change."""
        return {}

    def money(self, cents: int) -> str:
        return show_money(cents, self.currency)

    def offers(self, bet: str) -> bool:
        return bet in self.bets and self.bets[bet].offered
