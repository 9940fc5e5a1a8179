"""Every edge that `tablectl rules` prints, against an enumeration that shares no code with it."""

import json
from fractions import Fraction
from functools import cache
from math import floor
from pathlib import Path

import pytest

from tablectl.config.house.file import read_house
from tablectl.rules.craps import pay
from tablectl.rules.craps.catalogue import bets_of
from tablectl.rules.craps.definitions import THROWS
from tablectl.rules.craps.edge import house_edge
from tablectl.rules.craps.game import Craps
from tablectl.rules.craps.hand import Counts, Hand
from tablectl.rules.craps.state import CrapsState
from tests.rules.enumeration import NOT_SEVEN, WAYS, Table
from tests.support.tables import cli

SALON = Path(__file__).with_name("salon.toml")
TABLES = {
    "european": Table(any_craps=Fraction(15, 2)),
    "us": Table(),
    "vegas": Table(),
    "crapless": Table(points=NOT_SEVEN),
    str(SALON): Table(bar=2),
}


def commission_rate(name):
    stem, _, number = name.rpartition("_")
    if stem == "lay":
        return Fraction(WAYS[int(number)], 6) / 20
    return Fraction(stem == "buy", 20)


@pytest.mark.parametrize("rules", TABLES, ids=lambda rules: Path(rules).stem)
def test_each_edge_before_and_after_rounding(rules):
    bets = json.loads(cli("rules", "--json", rules).stdout)["bets"]
    made = {name: bet for name, bet in bets.items() if bet["edge"] is not None}
    assert {name.rpartition("_")[0] for name in bets.keys() - made} <= {"come", "dont_come"}
    for name, bet in made.items():
        rate = commission_rate(name)
        gain = max(TABLES[rules].gains(name, Fraction))
        assert Fraction(bet["edge"]) == (rate - gain) / (1 + rate), name

        chips = bet["minimum"] // 100
        gain = min(TABLES[rules].gains(name, lambda pays, n=chips: Fraction(floor(n * pays), n)))
        charged = max(1, floor(chips * rate + Fraction(1, 2))) if rate else 0
        assert Fraction(bet["edge_at_minimum"]) == (charged - chips * gain) / (chips + charged), (
            name
        )


def test_the_fire_bet_at_a_crapless_table():
    house = read_house('preset = "crapless"\nbets.hot_dice.offered = true')
    (gain,) = Table(points=NOT_SEVEN).gains("hot_dice", Fraction)
    assert house_edge(house, bets_of(house)["hot_dice"]) == -gain


@pytest.mark.parametrize("name", ["repeater_3", "four_rolls", "evens", "three_points"])
def test_a_long_bet_is_paid_as_its_edge_supposes(name):
    """The edge comes from a formula, so this walks the rolls that really decide the bet."""
    house = read_house(SALON.read_text())
    bet = bets_of(house)[name]

    def as_far_as_it_matters(hand):
        if name == "three_points":
            return Hand(hand.point, counts=Counts(points=hand.counts.points))
        if name == "evens":
            return Hand(since_seven=hand.since_seven & bet.shape.totals)
        rolled = [0] * 11
        rolled[min(bet.shape.totals) - 2] = hand.counts.times_rolled(bet.shape.totals)
        return Hand(counts=Counts(tuple(rolled)))

    @cache
    def worth(hand):
        gain, ways = Fraction(0), 0
        for dice in THROWS:
            decision = pay.decide(house, bet, hand, dice)
            game = Craps(CrapsState(hand=hand))
            onward = as_far_as_it_matters(game.after(game.roll(house, dice)).state.hand)
            if decision or onward != hand:
                gain += len(set(dice)) * (decision.rate if decision else worth(onward))
                ways += len(set(dice))
        return gain / ways

    assert worth(Hand()) == -house_edge(house, bet)


def test_warnings_of_rounding_and_of_a_bet_that_favours_the_player(tmp_path):
    printed = cli("rules").stdout
    assert "lay_4: at €10, rounding raises the edge from 2.44% to 9.09%." in printed
    assert "place_5: at" not in printed
    file = tmp_path / "house.toml"
    file.write_text("""craps = { commission_rounding = "down", minimum_commission = 0 }
        bets.gift = { shape = "one roll", wins = [7], pays = "6:1" }""")
    printed = cli("rules", file).stdout
    assert "gift: favours the player, by 16.67%." in printed
    assert "lay_4: at €10, rounding takes the edge away" in printed
