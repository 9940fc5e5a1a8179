"""What a house can set for craps."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from tablectl.rules.craps.hand import ALL_POINTS, NUMBERS
from tablectl.rules.wire_hints import Omissible


class Basis(StrEnum):
    """Which sum a commission or a cap is measured on."""

    STAKE = "stake"
    WIN = "win"


class Charged(StrEnum):
    """When a commission is due."""

    ON_BET = "bet"
    ON_WIN = "win"


class Rounding(StrEnum):
    NEAREST = "nearest"
    UP = "up"
    DOWN = "down"


class LineBet(StrEnum):
    """What the table does about a shooter who has no bet on the line."""

    WARN = "warn"
    REQUIRED = "required"
    OPTIONAL = "optional"


@dataclass(frozen=True)
class Terms:
    """What a house sets for one bet.

    Journals hold a hash of the rules, so a field that is added here must be `Omissible`.
    """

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
    # Each of these is None where the house leaves it as the bet, or the table, has it.
    label: Omissible[str | None] = None
    zone: Omissible[str | None] = None
    lamp: Omissible[str | None] = None
    needs_line_bet: Omissible[bool | None] = None
    maximum_payout: Omissible[int | None] = None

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
    crapless: Omissible[bool] = False
    # This total is a push for the don't bets on their first roll.
    bar: Omissible[int] = 12
    maximum_payout: Omissible[int | None] = None
    rack: Omissible[tuple[int, ...]] = ()
    commission_rounding: Omissible[Rounding] = Rounding.NEAREST
    # If this is None, the least commission is one step.
    minimum_commission: Omissible[int | None] = None
    refund_commission: Omissible[bool] = True
    shooter_line_bet: Omissible[LineBet] = LineBet.WARN

    @property
    def points(self) -> tuple[int, ...]:
        return ALL_POINTS if self.crapless else NUMBERS

    @property
    def winnings_step(self) -> int:
        return self.round_winnings_to or self.chip

    @property
    def commission_step(self) -> int:
        return self.round_commission_to or self.chip
