"""What a house can set for craps."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction


class Basis(StrEnum):
    """Which sum a commission or a cap is measured on."""

    STAKE = "stake"
    WIN = "win"


class Charged(StrEnum):
    """When a commission is due."""

    ON_BET = "bet"
    ON_WIN = "win"


@dataclass(frozen=True)
class Terms:
    """What a house sets for one bet."""

    pays: Fraction | None = None
    # These pays go by the total, the point or the count of points made, and come before `pays`.
    pays_on: Mapping[int, Fraction] = field(default_factory=dict)
    offered: bool = True
    # A limit of None leaves it to the table's own.
    minimum: int | None = None
    maximum: int | None = None
    works_on_come_out: bool = True
    stays_up: bool = False
    commission: Fraction = Fraction(0)
    commission_of: Basis = Basis.STAKE
    commission_when: Charged = Charged.ON_BET

    def pays_for(self, number: int) -> Fraction | None:
        return self.pays_on.get(number, self.pays)


@dataclass(frozen=True)
class CrapsRules:
    # The most odds allowed on each number, as multiples of the flat bet.
    odds: Mapping[int, Fraction]
    lay_odds: Mapping[int, Fraction]
    minimum: int = 1000
    maximum: int = 500_000
    chip: int = 100
    # Sums are rounded to the chip unless these say otherwise.
    round_winnings_to: int | None = None
    round_commission_to: int | None = None
    lay_odds_cap: Basis = Basis.WIN
    pass_after_point: bool = True
    place_on_come_out: bool = True

    @property
    def winnings_step(self) -> int:
        return self.round_winnings_to or self.chip

    @property
    def commission_step(self) -> int:
        return self.round_commission_to or self.chip
