"""A bet as plain data, which a rules file can write and the journal can hold.

The table's own side bets are written in these shapes too. `defined` makes a bet of each.
"""

from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations_with_replacement
from typing import Literal

from tablectl.rules.commands import Dice

# A throw is written with its lower face first.
THROWS: tuple[Dice, ...] = tuple(combinations_with_replacement(range(1, 7), 2))


def throws_of(*totals: int) -> tuple[Dice, ...]:
    return tuple(throw for throw in THROWS if sum(throw) in totals)


@dataclass(frozen=True)
class OneRoll:
    """The next roll decides it, and any throw that is not listed loses."""

    wins: tuple[Dice, ...]
    pushes: tuple[Dice, ...] = ()
    kind: Literal["one_roll"] = "one_roll"


@dataclass(frozen=True)
class Race:
    """It stays up until one of these throws comes."""

    wins: tuple[Dice, ...]
    loses: tuple[Dice, ...]
    kind: Literal["race"] = "race"


@dataclass(frozen=True)
class CountBeforeSeven:
    """It wins once these totals, taken together, have come so many times before any 7."""

    totals: frozenset[int]
    times: int
    kind: Literal["count"] = "count"


@dataclass(frozen=True)
class SetBeforeSeven:
    """It wins once every one of these totals has come before any 7."""

    totals: frozenset[int]
    kind: Literal["set"] = "set"


class Counted(StrEnum):
    DIFFERENT_POINTS = "different points"
    ALL_POINTS = "all points"
    LINE_WINS = "line wins"


@dataclass(frozen=True)
class PointsMade:
    """It is paid by a table at the seven-out, or at once when the count reaches `up_to`."""

    counts: Counted
    up_to: int
    kind: Literal["points"] = "points"


@dataclass(frozen=True)
class Split:
    """The stake is divided equally between these one-roll bets, which may be named twice."""

    parts: tuple[str, ...]
    kind: Literal["split"] = "split"


Shape = OneRoll | Race | CountBeforeSeven | SetBeforeSeven | PointsMade | Split


@dataclass(frozen=True)
class Definition:
    """What decides one of a house's own bets. Its pays and limits are in the house's `bets`."""

    name: str
    label: str
    shape: Shape
