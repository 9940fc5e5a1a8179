from fractions import Fraction

import pytest

from tablectl.config.house.file import preset, read_house
from tablectl.rules.barbudi.figures import figures
from tablectl.rules.craps.bets import BETS
from tablectl.rules.craps.edge import bets_without_edge, house_edge

EXACT = {
    "pass come": "7/495",
    "dont_pass dont_come": "3/220",
    " ".join(name for name in BETS if "odds" in name): "0",
    "place_4 place_10": "1/15",
    "place_5 place_9 lay_6 lay_8": "1/25",
    "place_6 place_8": "1/66",
    "lay_4 lay_10": "1/41",
    "lay_5 lay_9": "1/31",
    "buy_4 buy_5 buy_6 buy_8 buy_9 buy_10": "1/21",
    "place_lose_4 place_lose_10": "1/33",
    "place_lose_5 place_lose_9": "1/40",
    "place_lose_6 place_lose_8": "1/55",
    "big_6 big_8 hard_6 hard_8": "1/11",
    "hard_4 hard_10 three eleven any_craps c_and_e": "1/9",
    " ".join(name for name in BETS if name[:4] == "hop_" and name[4] != name[6]): "1/9",
    "two twelve hop_2_2 hop_3_3 hop_4_4 hop_5_5": "5/36",
    "any_seven": "1/6",
    "field": "1/18",
    "horn": "1/8",
    "world": "2/15",
}
ROUNDED = {"hot_dice": "20.7628", "small": "18.303", "tall": "18.303", "all": "20.609"}
EDGES = {name: Fraction(edge) for names, edge in EXACT.items() for name in names.split()}


def test_every_bet_that_can_be_made_has_its_edge_checked():
    assert EDGES.keys() | ROUNDED.keys() == {n for n, bet in BETS.items() if not bet.comes_from}


def test_exact_edges():
    assert {name: house_edge(preset("us"), BETS[name]) for name in EDGES} == EDGES
    assert house_edge(preset("european"), BETS["any_craps"]) == Fraction(1, 18)


@pytest.mark.parametrize(("name", "percent"), ROUNDED.items())
def test_edges_of_the_long_bets(name, percent):
    places = len(percent.partition(".")[2])
    assert round(house_edge(preset("us"), BETS[name]) * 100, places) == Fraction(percent)


def test_commission_on_a_win():
    house = read_house('preset = "us"\nbets.buy_N.commission_when = "win"')
    assert house_edge(house, BETS["buy_4"]) == Fraction(1, 60)


def test_barbudi():
    assert figures(preset("european"))[:3] == (Fraction(1, 2), Fraction(18, 5), Fraction(3, 10))


@pytest.mark.parametrize(
    ("text", "bets"),
    [
        ('preset = "european"', set()),
        ('preset = "us"', set()),
        ('bets.hard_6.pays = "10:1"', {"hard_6"}),
        ('bets.pass.pays = "6:5"', {"pass"}),
        ('bets.come_N.pays = "6:5"', {"come"}),
        ('bets.field.pays_on = { 2 = "3:1", 12 = "3:1" }', {"field"}),
        ('bets.lay_4.commission = "0%"', {"lay_4"}),
        ('preset = "us"\nbets.two.pays = "50:1"', {"two", "horn"}),
    ],
)
def test_bets_that_leave_no_edge_are_named(text, bets):
    assert bets_without_edge(read_house(text)).keys() == bets
