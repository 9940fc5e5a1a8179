"""What defines a craps bet. The table's own are in `bets`, and a house's in `catalogue`."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from tablectl.rules.craps import timing
from tablectl.rules.craps.chances import Chances
from tablectl.rules.craps.definitions import OneRoll, Shape, Split
from tablectl.rules.craps.hand import Hand
from tablectl.rules.craps.settings import Terms
from tablectl.rules.craps.verdicts import Judge


class Section(StrEnum):
    """The parts of the layout, in the order in which a dealer pays them."""

    LINE = "line"
    FIELD = "field"
    COME = "come"
    PLACE = "place"
    CENTRE = "centre"


@dataclass(frozen=True)
class Bet:
    name: str
    label: str
    judge: Judge
    # These are the European table's terms, from which every house starts.
    terms: Terms
    when: timing.Timing = timing.any_time
    section: Section = Section.CENTRE
    # If this is empty, the bet's zone on the layout follows from its other properties.
    zone: str = ""
    # The bets on the line and the numbers have none, since they are not made from a definition.
    shape: Shape | None = None
    # Its terms may give a pay for each of these totals, points or counts of points.
    pay_table: tuple[int, ...] = ()
    # A rules file can set all the bets of a family at once, under this name.
    family: str = ""
    number: int | None = None
    # A player may call such a bet on or off.
    can_be_off: bool = False
    # Odds stand behind a flat bet, and lay the number if that bet is against it.
    flat: str = ""
    lays: bool = False
    # A bet on a come point is never made directly. It moves there from this one.
    comes_from: str = ""
    needs_line_bet: bool = False
    # A split bet divides its stake equally between these.
    parts: tuple[str, ...] = ()
    # An area on which no chips can be lying is left out of the dealer's work.
    holds_chips: Callable[[Hand], bool] | None = None
    # Only a bet that has `chances` may be judged by more of the hand than its point. The house
    # edge and the cache of areas both rely on that.
    chances: Callable[[], Chances] | None = None
    needs_counts: bool = False

    @property
    def one_roll(self) -> bool:
        return isinstance(self.shape, OneRoll | Split)
