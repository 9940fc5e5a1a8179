"""The areas of the layout that a roll decides or moves, in the order that a dealer works them."""

from collections.abc import Callable
from functools import lru_cache, partial
from operator import attrgetter
from typing import NamedTuple

from tablectl.rules.commands import Dice
from tablectl.rules.craps import pay
from tablectl.rules.craps.bet import Bet
from tablectl.rules.craps.catalogue import offered_bets
from tablectl.rules.craps.hand import Hand
from tablectl.rules.craps.pay import Decision
from tablectl.rules.craps.verdicts import Verdict
from tablectl.rules.house import House, once_for_a_house
from tablectl.rules.results import Area, Fate, Settlement

# A dealer takes what lost, then pays in the catalogue's order, and then moves the come bets.
STAGE = {Fate.LOSE: 0, Fate.WIN: 1, Fate.PUSH: 1, Fate.MOVE: 2}
# Players make the same stakes roll after roll, and to find a row is quicker than to work it out.
ROWS_REMEMBERED = 100
DEALERS_ORDER = attrgetter("order")


class DecidedArea(NamedTuple):
    order: int
    name: str
    decision: Decision
    area: Area
    holds_chips: Callable[[Hand], bool] | None
    # This takes a player and a stake.
    settle: Callable[[int, int], Settlement]


class HouseAreas:
    """One house's areas. It remembers what it has worked out, since the same cases recur."""

    def __init__(self, house: House) -> None:
        bets = offered_bets(house)
        self._house = house
        self._ranks = {bet.name: rank for rank, bet in enumerate(bets)}
        # A long bet depends on more of the hand's history than its point.
        self._long_bets = [bet for bet in bets if bet.chances]
        self._short_bets = [bet for bet in bets if not bet.chances]
        self._by_throw: dict[tuple[int | None, Dice], list[DecidedArea]] = {}
        self._by_verdict: dict[tuple[str, Verdict], DecidedArea] = {}
        self._by_decision: dict[tuple[str, Decision], DecidedArea] = {}

    def decided_areas(self, hand: Hand, dice: Dice) -> list[DecidedArea]:
        areas = self._short_areas(hand, dice)
        long_areas = [
            self._long_area(bet, verdict)
            for bet in self._long_bets
            if (verdict := bet.judge(hand, dice))
        ]
        if long_areas:
            areas = sorted(areas + long_areas, key=DEALERS_ORDER)
        return [area for area in areas if not area.holds_chips or area.holds_chips(hand)]

    def decided_area(
        self, bet: Bet, hand: Hand, dice: Dice, called_on: bool | None = None
    ) -> DecidedArea | None:
        decision = pay.decide(self._house, bet, hand, dice, called_on)
        return self._area_for(bet, decision) if decision else None

    def _short_areas(self, hand: Hand, dice: Dice) -> list[DecidedArea]:
        case = (hand.point, (min(dice), max(dice)))
        if case not in self._by_throw:
            areas = (self.decided_area(bet, hand, dice) for bet in self._short_bets)
            self._by_throw[case] = sorted(filter(None, areas), key=DEALERS_ORDER)
        return self._by_throw[case]

    def _long_area(self, bet: Bet, verdict: Verdict) -> DecidedArea:
        """A long bet is never off, so its verdict alone decides it."""
        case = (bet.name, verdict)
        if case not in self._by_verdict:
            decision = pay.on_verdict(bet, self._house.bets[bet.name], verdict)
            self._by_verdict[case] = self._area_for(bet, decision)
        return self._by_verdict[case]

    def _area_for(self, bet: Bet, decision: Decision) -> DecidedArea:
        case = (bet.name, decision)
        if case not in self._by_decision:
            settle = partial(pay.settlement, self._house, bet.name, decision)
            self._by_decision[case] = DecidedArea(
                order=STAGE[decision.result] * len(self._ranks) + self._ranks[bet.name],
                name=bet.name,
                decision=decision,
                area=_area(decision, self._house.bets[bet.name].lamp),
                holds_chips=bet.holds_chips,
                settle=lru_cache(ROWS_REMEMBERED)(settle),
            )
        return self._by_decision[case]


cloth_of = once_for_a_house(HouseAreas)


def _area(decision: Decision, lamp: str | None) -> Area:
    match decision.result:
        case Fate.WIN:
            return Area(Fate.WIN, pays=decision.rate, lamp=lamp)
        case Fate.LOSE:
            return Area(Fate.LOSE, loses=-decision.rate if decision.parts else None, lamp=lamp)
        case Fate.PUSH:
            return Area(Fate.PUSH)
        case Fate.MOVE:
            return Area(Fate.MOVE, to=decision.moves_to)
