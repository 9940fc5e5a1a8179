"""What a game says that a winning stake is paid."""

from dataclasses import dataclass
from typing import NamedTuple

from tablectl.rules.wire_hints import Omissible, Pays


class Stack(NamedTuple):
    chip: int
    number: int


@dataclass(frozen=True)
class Win:
    """One way in which a stake can win."""

    # These totals or points earn this pay. There are none for the pay of all other wins.
    on: tuple[int, ...]
    pays: Pays
    printed: str
    winnings: int
    commission: int
    rounding_kept: int
    even_stakes: tuple[int, ...]
    cap_kept: Omissible[int] = 0
    # These make up the winnings, where the house has said what its rack holds.
    chips: Omissible[tuple[Stack, ...]] = ()


@dataclass(frozen=True)
class Payout:
    bet: str
    label: str
    stake: int
    # This is due when the bet is made.
    commission: int
    wins: tuple[Win, ...]
