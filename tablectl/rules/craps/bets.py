"""Every craps bet, defined once, on the European table's terms.

An entry gives the bet's area, a tracked bet's settlement, its row in the pay table and its house
edge. To add a bet, add an entry. The order is the one in which a dealer pays.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import combinations_with_replacement
from typing import Any

from tablectl.rules.craps import timing, verdicts
from tablectl.rules.craps.hand import NUMBERS, Hand
from tablectl.rules.craps.verdicts import first_roll, line, one_roll, race, undecided
from tablectl.rules.house import Terms
from tablectl.rules.money import read_pays

LINE_BETS = ("pass", "dont_pass")
TRUE_ODDS = {number: Fraction(6, 6 - abs(7 - number)) for number in NUMBERS}
TRUE_LAY = {number: 1 / odds for number, odds in TRUE_ODDS.items()}
FIVE_PERCENT = Fraction(5, 100)


@dataclass(frozen=True)
class Bet:
    name: str
    label: str
    judge: verdicts.Judge
    terms: Terms
    when: timing.Timing = timing.any_time
    family: str = ""  # the name under which a rules file sets all its kind
    can_be_off: bool = False  # a player may call it on or off
    flat: str = ""  # of odds, the bet that they stand behind
    lays: bool = False  # of odds, whether they are against the number
    number: int | None = None
    comes_from: str = ""
    needs_line_bet: bool = False
    parts: tuple[str, ...] = ()  # of a split bet
    holds_chips: Callable[[Hand], bool] = lambda _: True
    watches: tuple[str, ...] = ()  # the fields of the hand that its judge reads

    @property
    def one_roll(self) -> bool:
        return self.when is timing.any_time and not (self.number or self.watches)


def _paying(pays: str, *, offered: bool = True) -> Terms:
    return Terms(read_pays(pays), offered=offered)


def _by_pair(number: int, *pays: str) -> Fraction:
    """One of three pays: for 4 and 10, for 5 and 9, for 6 and 8."""
    return read_pays(pays[3 - abs(7 - number)])


EVEN = _paying("1:1")
_for = partial(race, loses=7)
_against = partial(race, 7)


def _line() -> Iterator[Bet]:
    bet = partial(Bet, watches=("point",))
    odds = partial(bet, when=timing.point_on, can_be_off=True)
    judge = line(first_roll((7, 11), (2, 3, 12), moves=False), _for)
    yield bet("pass", "Pass", judge, EVEN, timing.pass_line)
    terms = Terms(pays_on=TRUE_ODDS)
    yield odds("pass_odds", "Pass odds", line(undecided, _for), terms, flat="pass")
    judge = line(first_roll((2, 3), (7, 11), moves=False), _against)
    yield bet("dont_pass", "Don't Pass", judge, EVEN, timing.dont_pass_line)
    judge, terms = line(undecided, _against), Terms(pays_on=TRUE_LAY)
    yield odds("dont_pass_odds", "Don't Pass odds", judge, terms, flat="dont_pass", lays=True)


def _field() -> Iterator[Bet]:
    terms = Terms(Fraction(1), {2: Fraction(2), 12: Fraction(2)})
    yield Bet("field", "Field", one_roll(2, 3, 4, 9, 10, 11, 12), terms)


def _come() -> Iterator[Bet]:
    box = partial(Bet, terms=EVEN, when=timing.point_on, holds_chips=lambda hand: bool(hand.point))
    yield box("come", "Come", first_roll((7, 11), (2, 3, 12), moves=True))
    yield box("dont_come", "Don't Come", first_roll((2, 3), (7, 11), moves=True))
    for n in NUMBERS:
        moved = partial(_numbered, n, holds_chips=partial(_come_could_be_on, n))
        odds = partial(moved, can_be_off=True)
        yield moved("come", "Come", _for(n), EVEN, when=timing.come_point, comes_from="come")
        terms = Terms(TRUE_ODDS[n], works_on_come_out=False)
        yield odds("come_odds", "Come odds", _for(n), terms, flat=f"come_{n}")
        when, judge, terms = timing.dont_come_point, _against(n), Terms(TRUE_LAY[n])
        yield moved("dont_come", "Don't Come", judge, EVEN, when=when, comes_from="dont_come")
        flat = f"dont_come_{n}"
        yield odds("dont_come_odds", "Don't Come odds", judge, terms, flat=flat, lays=True)


def _come_could_be_on(number: int, hand: Hand) -> bool:
    return number in hand.come_numbers


def _numbered(
    n: int, stem: str, label: str, judge: verdicts.Judge, terms: Terms, **more: Any
) -> Bet:
    return Bet(f"{stem}_{n}", f"{label} {n}", judge, terms, family=f"{stem}_n", number=n, **more)


def _place() -> Iterator[Bet]:
    for n in NUMBERS:
        bet = partial(_numbered, n, can_be_off=True)
        terms = Terms(_by_pair(n, "9:5", "7:5", "7:6"), works_on_come_out=False, stays_up=True)
        yield bet("place", "Place", _for(n), terms, when=timing.placed)
        terms = Terms(TRUE_ODDS[n], offered=False, works_on_come_out=False, commission=FIVE_PERCENT)
        yield bet("buy", "Buy", _for(n), terms, when=timing.placed)
        terms = Terms(TRUE_LAY[n], commission=FIVE_PERCENT, commission_of="win")
        yield bet("lay", "Lay", _against(n), terms)
        terms = Terms(_by_pair(n, "5:11", "5:8", "4:5"), offered=False)
        yield bet("place_lose", "Place to lose", _against(n), terms)
    for n in 6, 8:
        yield _numbered(n, "big", "Big", _for(n), replace(EVEN, stays_up=True), can_be_off=True)


def _centre() -> Iterator[Bet]:
    for n, pays in {4: 7, 6: 9, 8: 9, 10: 7}.items():
        terms = Terms(Fraction(pays), stays_up=True)
        yield _numbered(n, "hard", "Hard", verdicts.hardway(n), terms, can_be_off=True)
    yield Bet("any_seven", "Any seven", one_roll(7), _paying("4:1"))
    yield Bet("any_craps", "Any craps", one_roll(2, 3, 12), _paying("15:2"))
    yield Bet("two", "Two", one_roll(2), _paying("30:1"))
    yield Bet("three", "Three", one_roll(3), _paying("15:1"))
    yield Bet("eleven", "Eleven", one_roll(11), _paying("15:1"))
    yield Bet("twelve", "Twelve", one_roll(12), _paying("30:1"))

    split, horn = (
        partial(Bet, judge=undecided, terms=Terms(offered=False)),
        "two three eleven twelve",
    )
    yield split("horn", "Horn", parts=tuple(horn.split()))
    yield split("world", "World", parts=(*horn.split(), "any_seven"))
    yield split("c_and_e", "C and E", parts=("any_craps", "eleven"))

    for a, b in combinations_with_replacement(range(1, 7), 2):
        if 4 <= a + b <= 10:
            terms = _paying("30:1" if a == b else "15:1")
            yield Bet(f"hop_{a}_{b}", f"Hop {a}-{b}", verdicts.hop(a, b), terms, family="hop_a_b")


def _side_bets() -> Iterator[Bet]:
    yield Bet(
        "hot_dice",
        "Hot Dice Champion",
        verdicts.points_made,
        Terms(pays_on={4: Fraction(24), 5: Fraction(249), 6: Fraction(999)}),
        timing.new_hand,
        needs_line_bet=True,
        holds_chips=lambda hand: len(hand.points_made) < len(NUMBERS),
        watches=("point", "points_made"),
    )
    small, tall = frozenset(range(2, 7)), frozenset(range(8, 13))
    yield _collecting("small", small, "30:1")
    yield _collecting("tall", tall, "30:1")
    yield _collecting("all", small | tall, "150:1")


def _collecting(name: str, totals: frozenset[int], pays: str) -> Bet:
    return Bet(
        name,
        name.capitalize(),
        verdicts.all_before_seven(totals),
        _paying(pays, offered=False),
        timing.after_seven,
        holds_chips=lambda hand: not totals <= hand.since_seven,
        watches=("since_seven",),
    )


SECTIONS = {
    "line": list(_line()),
    "field": list(_field()),
    "come": list(_come()),
    "place": list(_place()),
    "centre": [*_centre(), *_side_bets()],
}
BETS = {bet.name: bet for section in SECTIONS.values() for bet in section}
SECTION_OF = {bet.name: section for section, bets in SECTIONS.items() for bet in bets}
