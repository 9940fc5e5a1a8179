"""A house's rules, whole, as the journal records them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import wraps
from typing import TypeVar

from tablectl.rules.barbudi.settings import BarbudiRules
from tablectl.rules.craps.definitions import Definition
from tablectl.rules.craps.settings import CrapsRules, Terms
from tablectl.rules.money import round_up, show_money
from tablectl.rules.wire_hints import Omissible

T = TypeVar("T")


class PayStyle(StrEnum):
    """How the layout prints the pays in its centre: 9 to 1 is the same as 10 for 1."""

    TO_ONE = "to one"
    FOR_ONE = "for one"


@dataclass(frozen=True)
class House:
    name: str
    craps: CrapsRules
    bets: Mapping[str, Terms]
    calls: Mapping[str, str]
    barbudi: BarbudiRules = field(default_factory=BarbudiRules)
    currency: str = "€"
    print_pays: PayStyle = PayStyle.TO_ONE
    definitions: Omissible[tuple[Definition, ...]] = ()

    def money(self, cents: int) -> str:
        return show_money(cents, self.currency)

    def multiples_near(
        self, cents: int, step: int, least: int = 0, most: int | None = None
    ) -> tuple[str, ...]:
        """The sums within the limits to suggest, in place of one that is not in whole steps."""
        lowest = round_up(max(least, step), step)
        below = cents // step * step
        near = {max(lowest, other) for other in (below, below + step)}
        if most:
            near = {min(other, most // step * step) for other in near}
        return tuple(self.money(other) for other in sorted(near))

    def offers(self, bet: str) -> bool:
        return bet in self.bets and self.bets[bet].offered


def once_for_a_house(work_out: Callable[[House], T]) -> Callable[[House], T]:
    """Remembers the answer until the house changes. A house is too large to hash at every roll."""
    latest: tuple[House, T] | None = None

    @wraps(work_out, updated=())
    def remembered(house: House) -> T:
        nonlocal latest
        known = latest
        if known is None or known[0] is not house:
            known = (house, work_out(house))
            latest = known
        return known[1]

    return remembered
