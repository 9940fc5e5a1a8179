"""Every craps bet, defined once, on the European table's terms.

An entry gives the bet's area, a tracked bet's settlement, its row in the pay table and its house
edge. To add a bet, add an entry. The order is the one in which a dealer pays.
"""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement

from tablectl.rules.craps import timing, verdicts
from tablectl.rules.craps.bet import Bet, Memory, Section
from tablectl.rules.craps.hand import NUMBERS, Hand
from tablectl.rules.craps.settings import Basis, Terms
from tablectl.rules.craps.verdicts import (
    before_seven,
    first_roll,
    line,
    one_roll,
    seven_before,
    undecided,
)


def _by_number(
    four_and_ten: Fraction, five_and_nine: Fraction, six_and_eight: Fraction
) -> dict[int, Fraction]:
    pays = (four_and_ten, five_and_nine, six_and_eight)
    return dict(zip(NUMBERS, (*pays, *reversed(pays)), strict=True))


LINE_BETS = ("pass", "dont_pass")
TRUE_ODDS = _by_number(Fraction(2, 1), Fraction(3, 2), Fraction(6, 5))
TRUE_LAY_ODDS = _by_number(Fraction(1, 2), Fraction(2, 3), Fraction(5, 6))
PLACE_PAYS = _by_number(Fraction(9, 5), Fraction(7, 5), Fraction(7, 6))
PLACE_TO_LOSE_PAYS = _by_number(Fraction(5, 11), Fraction(5, 8), Fraction(4, 5))
HARDWAY_PAYS = {4: Fraction(7), 6: Fraction(9), 8: Fraction(9), 10: Fraction(7)}
FIVE_PERCENT = Fraction(5, 100)
EVEN_MONEY = Terms(Fraction(1))


def _line() -> Iterator[Bet]:
    pass_line = line(first_roll(wins=(7, 11), loses=(2, 3, 12), moves=False), before_seven)
    dont_pass = line(first_roll(wins=(2, 3), loses=(7, 11), moves=False), seven_before)
    point = (Memory.POINT,)
    yield Bet("pass", "Pass", pass_line, EVEN_MONEY, timing.pass_line, depends_on=point)
    yield Bet(
        "pass_odds",
        "Pass odds",
        line(undecided, before_seven),
        Terms(pays_on=TRUE_ODDS),
        timing.point_on,
        can_be_off=True,
        flat="pass",
        depends_on=point,
    )
    yield Bet(
        "dont_pass", "Don't Pass", dont_pass, EVEN_MONEY, timing.dont_pass_line, depends_on=point
    )
    yield Bet(
        "dont_pass_odds",
        "Don't Pass odds",
        line(undecided, seven_before),
        Terms(pays_on=TRUE_LAY_ODDS),
        timing.point_on,
        can_be_off=True,
        flat="dont_pass",
        lays=True,
        depends_on=point,
    )


def _field() -> Iterator[Bet]:
    terms = Terms(Fraction(1), pays_on={2: Fraction(2), 12: Fraction(2)})
    yield Bet("field", "Field", one_roll(2, 3, 4, 9, 10, 11, 12), terms)


def _come() -> Iterator[Bet]:
    def point_is_on(hand: Hand) -> bool:
        return hand.point is not None

    come = first_roll(wins=(7, 11), loses=(2, 3, 12), moves=True)
    dont_come = first_roll(wins=(2, 3), loses=(7, 11), moves=True)
    yield Bet("come", "Come", come, EVEN_MONEY, timing.point_on, holds_chips=point_is_on)
    yield Bet(
        "dont_come", "Don't Come", dont_come, EVEN_MONEY, timing.point_on, holds_chips=point_is_on
    )
    for number in NUMBERS:
        for bet in _come_point(number):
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


def _place() -> Iterator[Bet]:
    for number in NUMBERS:
        for bet in _number_box(number):
            yield _on_number(number, bet)
    for number in 6, 8:
        terms = Terms(Fraction(1), stays_up=True)
        yield _on_number(number, Bet("big", "Big", before_seven(number), terms, can_be_off=True))


def _number_box(number: int) -> Iterator[Bet]:
    place = Terms(PLACE_PAYS[number], works_on_come_out=False, stays_up=True)
    buy = Terms(TRUE_ODDS[number], offered=False, works_on_come_out=False, commission=FIVE_PERCENT)
    lay = Terms(TRUE_LAY_ODDS[number], commission=FIVE_PERCENT, commission_of=Basis.WIN)
    place_to_lose = Terms(PLACE_TO_LOSE_PAYS[number], offered=False)
    yield Bet("place", "Place", before_seven(number), place, timing.placed, can_be_off=True)
    yield Bet("buy", "Buy", before_seven(number), buy, timing.placed, can_be_off=True)
    yield Bet("lay", "Lay", seven_before(number), lay, can_be_off=True)
    yield Bet("place_lose", "Place to lose", seven_before(number), place_to_lose, can_be_off=True)


def _hardways() -> Iterator[Bet]:
    for number, pays in HARDWAY_PAYS.items():
        terms = Terms(pays, stays_up=True)
        bet = Bet("hard", "Hard", verdicts.hardway(number), terms, can_be_off=True)
        yield _on_number(number, bet)


def _propositions() -> Iterator[Bet]:
    yield Bet("any_seven", "Any seven", one_roll(7), Terms(Fraction(4)))
    yield Bet("any_craps", "Any craps", one_roll(2, 3, 12), Terms(Fraction(15, 2)))
    yield Bet("two", "Two", one_roll(2), Terms(Fraction(30)))
    yield Bet("three", "Three", one_roll(3), Terms(Fraction(15)))
    yield Bet("eleven", "Eleven", one_roll(11), Terms(Fraction(15)))
    yield Bet("twelve", "Twelve", one_roll(12), Terms(Fraction(30)))


def _split_bets() -> Iterator[Bet]:
    """Their parts decide them and give their pays."""
    terms = Terms(offered=False)
    horn = ("two", "three", "eleven", "twelve")
    yield Bet("horn", "Horn", undecided, terms, parts=horn)
    yield Bet("world", "World", undecided, terms, parts=(*horn, "any_seven"))
    yield Bet("c_and_e", "C and E", undecided, terms, parts=("any_craps", "eleven"))


def _hops() -> Iterator[Bet]:
    """The hops of 2, 3, 11 and 12 are left out, since those are propositions already."""
    for low, high in combinations_with_replacement(range(1, 7), 2):
        if 4 <= low + high <= 10:
            terms = Terms(Fraction(30 if low == high else 15))
            judge = verdicts.hop(low, high)
            yield Bet(f"hop_{low}_{high}", f"Hop {low}-{high}", judge, terms, family="hop_a_b")


def _side_bets() -> Iterator[Bet]:
    yield Bet(
        "hot_dice",
        "Hot Dice Champion",
        verdicts.points_made,
        Terms(pays_on={4: Fraction(24), 5: Fraction(249), 6: Fraction(999)}),
        timing.new_hand,
        needs_line_bet=True,
        holds_chips=lambda hand: len(hand.points_made) < len(NUMBERS),
        depends_on=(Memory.POINT, Memory.POINTS_MADE),
    )
    small = frozenset(range(2, 7))
    tall = frozenset(range(8, 13))
    yield _all_before_seven("small", "Small", small, Fraction(30))
    yield _all_before_seven("tall", "Tall", tall, Fraction(30))
    yield _all_before_seven("all", "All", small | tall, Fraction(150))


def _all_before_seven(name: str, label: str, totals: frozenset[int], pays: Fraction) -> Bet:
    return Bet(
        name,
        label,
        verdicts.all_before_seven(totals),
        Terms(pays, offered=False),
        timing.after_seven,
        holds_chips=lambda hand: not totals <= hand.since_seven,
        depends_on=(Memory.SINCE_SEVEN,),
    )


def _on_number(number: int, bet: Bet) -> Bet:
    """Turns "place" into "place_6", of the family "place_n"."""
    return replace(
        bet,
        name=f"{bet.name}_{number}",
        label=f"{bet.label} {number}",
        family=f"{bet.name}_n",
        number=number,
    )


SECTIONS = {
    Section.LINE: [*_line()],
    Section.FIELD: [*_field()],
    Section.COME: [*_come()],
    Section.PLACE: [*_place()],
    Section.CENTRE: [*_hardways(), *_propositions(), *_split_bets(), *_hops(), *_side_bets()],
}
BETS = {bet.name: bet for bets in SECTIONS.values() for bet in bets}
SECTION_OF = {bet.name: section for section, bets in SECTIONS.items() for bet in bets}


def label_of(name: str) -> str:
    """An old journal may name a bet that is no longer in the catalogue."""
    if name in BETS:
        return BETS[name].label
    return name.replace("_", " ").capitalize()
