"""The table's own bets, each defined once, on the European table's terms.

An entry gives the bet's area, a tracked bet's settlement, its row in the pay table and its house
edge. The order is the one in which a dealer pays. A house adds other bets in its rules file.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache

from tablectl.language.message import BetLabel
from tablectl.rules.craps import timing
from tablectl.rules.craps.bet import Bet, Section
from tablectl.rules.craps.defined import defined
from tablectl.rules.craps.definitions import (
    Counted,
    Definition,
    OneRoll,
    PointsMade,
    Race,
    SetBeforeSeven,
    Shape,
    Split,
    throws_of,
)
from tablectl.rules.craps.hand import ALL_POINTS, NUMBERS, Hand
from tablectl.rules.craps.settings import Basis, Terms
from tablectl.rules.craps.verdicts import (
    Judge,
    before_seven,
    first_roll,
    line,
    seven_before,
    undecided,
)

Points = tuple[int, ...]


def _by_number(
    four_and_ten: Fraction, five_and_nine: Fraction, six_and_eight: Fraction
) -> dict[int, Fraction]:
    pays = (four_and_ten, five_and_nine, six_and_eight)
    return dict(zip(NUMBERS, (*pays, *reversed(pays)), strict=True))


def _on_extremes(two_and_twelve: Fraction, three_and_eleven: Fraction) -> dict[int, Fraction]:
    return {2: two_and_twelve, 3: three_and_eleven, 11: three_and_eleven, 12: two_and_twelve}


COME_BETS = ("come", "dont_come")
LINE_BETS = ("pass", "dont_pass")
TRUE_ODDS = _by_number(Fraction(2, 1), Fraction(3, 2), Fraction(6, 5))
TRUE_ODDS |= _on_extremes(Fraction(6), Fraction(3))
TRUE_LAY_ODDS = _by_number(Fraction(1, 2), Fraction(2, 3), Fraction(5, 6))
PLACE_PAYS = _by_number(Fraction(9, 5), Fraction(7, 5), Fraction(7, 6))
PLACE_PAYS |= _on_extremes(Fraction(11, 2), Fraction(11, 4))
PLACE_TO_LOSE_PAYS = _by_number(Fraction(5, 11), Fraction(5, 8), Fraction(4, 5))
HARDWAY_PAYS = {4: Fraction(7), 6: Fraction(9), 8: Fraction(9), 10: Fraction(7)}
FIVE_PERCENT = Fraction(5, 100)
EVEN_MONEY = Terms(Fraction(1))


def _first_roll_for(points: Points, *, moves: bool) -> Judge:
    return first_roll(wins=(7, 11), loses=(2, 3, 12), points=points, moves=moves)


def _first_roll_against(bar: int, *, moves: bool) -> Judge:
    return first_roll(wins={2, 3, 12} - {bar}, loses=(7, 11), points=NUMBERS, moves=moves)


def _line(points: Points, bar: int) -> Iterator[Bet]:
    pass_line = line(_first_roll_for(points, moves=False), before_seven, points)
    yield Bet("pass", "Pass", pass_line, EVEN_MONEY, timing.pass_line)
    yield Bet(
        "pass_odds",
        "Pass odds",
        line(undecided, before_seven, points),
        Terms(pays_on={point: TRUE_ODDS[point] for point in points}),
        timing.point_on,
        pay_table=points,
        can_be_off=True,
        flat="pass",
    )
    if points != NUMBERS:
        # With no craps to lose on, the other side of the line would have the edge.
        return
    dont_pass = line(_first_roll_against(bar, moves=False), seven_before, points)
    yield Bet("dont_pass", "Don't Pass", dont_pass, EVEN_MONEY, timing.dont_pass_line)
    yield Bet(
        "dont_pass_odds",
        "Don't Pass odds",
        line(undecided, seven_before, points),
        Terms(pays_on=TRUE_LAY_ODDS),
        timing.point_on,
        pay_table=points,
        can_be_off=True,
        flat="dont_pass",
        lays=True,
    )


def _field() -> Iterator[Bet]:
    terms = Terms(Fraction(1), pays_on={2: Fraction(2), 12: Fraction(2)})
    shape = OneRoll(throws_of(2, 3, 4, 9, 10, 11, 12))
    yield defined(Definition("field", "Field", shape), terms)


def _come(points: Points, bar: int) -> Iterator[Bet]:
    def point_is_on(hand: Hand) -> bool:
        return hand.point is not None

    judge = _first_roll_for(points, moves=True)
    come = Bet("come", "Come", judge, EVEN_MONEY, timing.point_on, holds_chips=point_is_on)
    yield come
    has_donts = points == NUMBERS
    if has_donts:
        judge = _first_roll_against(bar, moves=True)
        yield replace(come, name="dont_come", label="Don't Come", judge=judge)
    for number in points:
        bets = [*_come_point(number), *_put(number)]
        if has_donts:
            bets += _dont_come_point(number)
        for bet in bets:
            yield _on_number(number, bet)


def _come_point(number: int) -> Iterator[Bet]:
    def could_have_moved_here(hand: Hand) -> bool:
        return number in hand.come_numbers

    yield Bet(
        "come",
        "Come",
        before_seven(number),
        EVEN_MONEY,
        timing.come_point,
        comes_from="come",
        holds_chips=could_have_moved_here,
    )
    yield Bet(
        "come_odds",
        "Come odds",
        before_seven(number),
        Terms(TRUE_ODDS[number], works_on_come_out=False),
        can_be_off=True,
        flat=f"come_{number}",
        holds_chips=could_have_moved_here,
    )


def _put(number: int) -> Iterator[Bet]:
    def could_be_up(hand: Hand) -> bool:
        """On a come-out, one can only be left from the last point, and on another number."""
        return hand.point is not None or hand.counts.last_point not in (None, number)

    yield Bet(
        "put",
        "Put",
        before_seven(number),
        Terms(Fraction(1), offered=False),
        timing.put,
        holds_chips=could_be_up,
        needs_counts=True,
    )
    yield Bet(
        "put_odds",
        "Put odds",
        before_seven(number),
        Terms(TRUE_ODDS[number], works_on_come_out=False),
        can_be_off=True,
        flat=f"put_{number}",
        holds_chips=could_be_up,
    )


def _dont_come_point(number: int) -> Iterator[Bet]:
    def could_have_moved_here(hand: Hand) -> bool:
        return number in hand.come_numbers

    yield Bet(
        "dont_come",
        "Don't Come",
        seven_before(number),
        EVEN_MONEY,
        timing.dont_come_point,
        comes_from="dont_come",
        holds_chips=could_have_moved_here,
    )
    yield Bet(
        "dont_come_odds",
        "Don't Come odds",
        seven_before(number),
        Terms(TRUE_LAY_ODDS[number]),
        can_be_off=True,
        flat=f"dont_come_{number}",
        lays=True,
        holds_chips=could_have_moved_here,
    )


def _place(points: Points) -> Iterator[Bet]:
    for number in points:
        for bet in _number_box(number):
            yield _on_number(number, bet)
    for number in 6, 8:
        terms = Terms(Fraction(1), stays_up=True)
        yield _on_number(number, Bet("big", "Big", before_seven(number), terms, can_be_off=True))


def _number_box(number: int) -> Iterator[Bet]:
    place = Terms(PLACE_PAYS[number], works_on_come_out=False, stays_up=True)
    buy = Terms(TRUE_ODDS[number], offered=False, works_on_come_out=False, commission=FIVE_PERCENT)
    yield Bet("place", "Place", before_seven(number), place, timing.placed, can_be_off=True)
    yield Bet("buy", "Buy", before_seven(number), buy, timing.placed, can_be_off=True)
    if number not in NUMBERS:
        return
    lay = Terms(TRUE_LAY_ODDS[number], commission=FIVE_PERCENT, commission_of=Basis.WIN)
    place_to_lose = Terms(PLACE_TO_LOSE_PAYS[number], offered=False)
    yield Bet("lay", "Lay", seven_before(number), lay, can_be_off=True)
    yield Bet("place_lose", "Place to lose", seven_before(number), place_to_lose, can_be_off=True)


def _hardways() -> Iterator[Bet]:
    for number, pays in HARDWAY_PAYS.items():
        double = (number // 2, number // 2)
        loses = tuple(throw for throw in throws_of(number, 7) if throw != double)
        definition = Definition("hard", "Hard", Race((double,), loses))
        yield _on_number(number, defined(definition, Terms(pays, stays_up=True)))


def _propositions() -> Iterator[Bet]:
    def one_roll(name: str, label: str, totals: tuple[int, ...], pays: Fraction) -> Bet:
        return defined(Definition(name, label, OneRoll(throws_of(*totals))), Terms(pays))

    yield one_roll("any_seven", "Any seven", (7,), Fraction(4))
    yield one_roll("any_craps", "Any craps", (2, 3, 12), Fraction(15, 2))
    yield one_roll("two", "Two", (2,), Fraction(30))
    yield one_roll("three", "Three", (3,), Fraction(15))
    yield one_roll("eleven", "Eleven", (11,), Fraction(15))
    yield one_roll("twelve", "Twelve", (12,), Fraction(30))


def _split_bets() -> Iterator[Bet]:
    """Their parts decide them and give their pays."""
    horn = ("two", "three", "eleven", "twelve")
    yield _not_offered("horn", "Horn", Split(horn))
    yield _not_offered("world", "World", Split((*horn, "any_seven")))
    yield _not_offered("c_and_e", "C and E", Split(("any_craps", "eleven")))


def _hops() -> Iterator[Bet]:
    """The hops of 2, 3, 11 and 12 are left out, since those are propositions already."""
    for low, high in throws_of(*range(4, 11)):
        definition = Definition(f"hop_{low}_{high}", f"Hop {low}-{high}", OneRoll(((low, high),)))
        terms = Terms(Fraction(30 if low == high else 15))
        yield replace(defined(definition, terms), family="hop_a_b")


def _side_bets(points: Points) -> Iterator[Bet]:
    hot_dice = Definition("hot_dice", "Hot Dice Champion", PointsMade(Counted.DIFFERENT_POINTS, 6))
    terms = Terms(pays_on={4: Fraction(24), 5: Fraction(249), 6: Fraction(999)})
    yield replace(defined(hot_dice, terms, points), needs_line_bet=True)
    small = frozenset(range(2, 7))
    tall = frozenset(range(8, 13))
    yield _not_offered("small", "Small", SetBeforeSeven(small), Fraction(30))
    yield _not_offered("tall", "Tall", SetBeforeSeven(tall), Fraction(30))
    yield _not_offered("all", "All", SetBeforeSeven(small | tall), Fraction(150))


def _not_offered(name: str, label: str, shape: Shape, pays: Fraction | None = None) -> Bet:
    return defined(Definition(name, label, shape), Terms(pays, offered=False))


def _on_number(number: int, bet: Bet) -> Bet:
    """Turns "place" into "place_6", of the family "place_n"."""
    return replace(
        bet,
        name=f"{bet.name}_{number}",
        label=f"{bet.label} {number}",
        family=f"{bet.name}_n",
        number=number,
    )


@cache
def built_in(points: Points, bar: int = 12) -> Mapping[str, Bet]:
    """The table's own bets, where these are the points and this total is barred."""
    centre = [*_hardways(), *_propositions(), *_split_bets(), *_hops(), *_side_bets(points)]
    sections = {
        Section.LINE: [*_line(points, bar)],
        Section.FIELD: [*_field()],
        Section.COME: [*_come(points, bar)],
        Section.PLACE: [*_place(points)],
        Section.CENTRE: centre,
    }
    return {
        bet.name: replace(bet, section=section)
        for section, bets in sections.items()
        for bet in bets
    }


# Every house starts with terms for these. Journals hold a hash of a house's rules, so any other
# bet joins them only when the house asks for it.
BETS = {name: bet for name, bet in built_in(NUMBERS).items() if not name.startswith("put_")}


def every_built_in() -> Mapping[str, Bet]:
    """The table's own bets, at any kind of table."""
    return {**built_in(NUMBERS), **built_in(ALL_POINTS)}


def label_of(name: str) -> str:
    """A bet's label where the house is not known."""
    if name in BETS:
        return BetLabel.of(name, BETS[name].label)
    return BetLabel.of(name, name.replace("_", " ").capitalize())


def label_code(bet: Bet) -> str | None:
    """The catalogue's code for a label, less its numbers. A house's own label has none."""
    own = every_built_in().get(bet.name)
    if own is None or own.label != bet.label:
        return None
    return "bets." + re.sub(r"(_\d+)+$", "", bet.name)
