"""What defines a craps bet. The bets themselves are in `bets`."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from tablectl.rules.craps import timing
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


class Memory(StrEnum):
    """The fields of a `Hand` on which a bet can depend."""

    POINT = "point"
    POINTS_MADE = "points_made"
    SINCE_SEVEN = "since_seven"


@dataclass(frozen=True)
class Bet:
    name: str
    label: str
    judge: Judge
    # These are the European table's terms, from which every house starts.
    terms: Terms
    when: timing.Timing = timing.any_time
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
    holds_chips: Callable[[Hand], bool] = lambda _: True
    # The judge may read only these. The house edge and the cache of areas both rely on that.
    depends_on: tuple[Memory, ...] = ()

    @property
    def one_roll(self) -> bool:
        return self.when is timing.any_time and not (self.number or self.depends_on)
