"""What a house can set for Barbudi."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from tablectl.rules.wire_hints import Omissible


class Redraw(StrEnum):
    """Who draws again after a tie for the highest die."""

    TIED = "tied"
    ALL = "all"


@dataclass(frozen=True)
class BarbudiRules:
    cut: Fraction = Fraction(5, 100)
    round_cut_to: int = 1
    redraw: Redraw = Redraw.TIED
    decline_moves_roles: bool = True
    double_settles_whole: bool = True
    # If so, both players lose their roles when a first double settles a two-shot round.
    double_ends_roles: Omissible[bool] = False
    # These limit each stake, cover and side bet.
    minimum: Omissible[int | None] = None
    maximum: Omissible[int | None] = None
