"""What the dealers are told to do, and the ladders of pays."""

import pytest

from tablectl.config.house.file import PRESETS, preset
from tablectl.rules.craps.payout import payout
from tablectl.rules.layout import layout
from tests.support.tables import Desk, as_json


def test_each_players_dues_keep_taking_and_paying_apart():
    desk = Desk()
    desk.roll(22)
    for name, euros in ("place_6", 12), ("hard_6", 10), ("field", 15):
        desk.bet(name, euros)
    desk.roll(33)
    assert desk.state["dues"] == [{"player": 1, "take": 1500, "pay": 10_400}]
    desk.do("dice_out")
    assert desk.state["dues"] == []


def test_a_void_refunds_commission_in_the_dues():
    desk = Desk()
    desk.roll(22)
    desk.bet("lay_4", 40)
    desk.do("void")
    assert desk.state["dues"] == [{"player": 1, "take": 0, "pay": 100}]


def test_a_correction_with_no_bets_keyed_in_reworks_only_what_differs():
    desk = Desk()
    desk.roll(22, 33)
    desk.do("correct", dice=[2, 4])
    work, reverse = (
        {step["area"]: step for step in desk.state[key]} for key in ("work", "reverse")
    )
    assert work["place_6"]["already"]
    assert "place_6" not in reverse
    assert (reverse["hard_6"]["do"], work["hard_6"]["do"], "already" in work["hard_6"]) == (
        "pay",
        "take",
        False,
    )


def test_a_ladder_has_the_stakes_that_players_make():
    rungs = as_json(layout(preset("european")))["bets"]["place_6"]["ladders"]["7:6"]
    euros = {rung["stake"] // 100: rung["winnings"] // 100 for rung in rungs}
    assert euros == {10: 11, 12: 14, 18: 21, 24: 28, 30: 35, 60: 70}


@pytest.mark.parametrize("name", PRESETS)
def test_every_rung_is_within_the_limits_and_is_what_payout_says(name):
    house = preset(name)
    for bet, terms in as_json(layout(house))["bets"].items():
        for pays, rungs in terms["ladders"].items():
            assert len(rungs) == 6
            for rung in rungs:
                (win,) = (w for w in payout(house, bet, rung["stake"]).wins if w.printed == pays)
                assert rung["winnings"] == win.winnings
                assert terms["minimum"] <= rung["stake"] <= (terms["maximum"] or rung["stake"])
