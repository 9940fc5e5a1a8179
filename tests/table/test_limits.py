"""Limits that change in the middle of a hand."""

import random

import pytest

from tablectl.rules.layout import layout
from tablectl.rules.money import MOST_CENTS
from tests.support.tables import Desk, as_json, audit_findings, barbudi, nets, purses


def test_bets_stand_the_last_roll_can_be_voided_and_the_limits_stay():
    desk = Desk()
    desk.bet("pass", 10)
    desk.roll(22, 33)
    desk.do("limits", minimum=2500, maximum=100_000)
    assert desk.refused("bet", player=1, bet="field", amount=1000)[0] == "below_minimum"
    desk.do("void")
    assert desk.refused("bet", player=1, bet="field", amount=200_000)[0] == "above_maximum"
    assert nets(desk.roll(13)) == {"pass": 10}
    assert audit_findings(desk) == []


def test_an_amendment_keeps_a_bet_that_was_taken_under_the_old_limits():
    desk = Desk()
    first = desk.roll(22)["seq"]
    desk.bet("field", 10)
    desk.roll(12)
    desk.do("limits", minimum=2500)
    assert desk.do("amend", roll=first, dice=[2, 3])["adjustments"] == []
    assert audit_findings(desk) == []


def test_seated_players_may_keep_the_old_minimum_until_they_leave():
    desk = Desk()
    desk.do("seat", players=[1, 2])
    desk.do("limits", minimum=2500, keep_seated=True)
    desk.do("limits", maximum=90_000)
    assert desk.state["kept_minimums"] == {"1": 1000, "2": 1000}
    assert desk.refused("bet", player=3, bet="pass", amount=1000)[0] == "below_minimum"
    first = desk.roll(56)["seq"]
    desk.bet("field", 10, player=2)
    desk.roll(12)
    desk.do("seat", players=[1])
    assert desk.refused("bet", player=2, bet="pass", amount=1000)[0] == "below_minimum"
    desk.do("seat", players=[])
    assert desk.do("amend", roll=first, dice=[3, 4])["adjustments"] == []
    assert audit_findings(desk) == []


def test_barbudi_has_limits_of_its_own():
    desk = barbudi()
    desk.do("limits", minimum=5000)
    assert desk.refused("stake", amount=1000)[0] == "below_minimum"
    assert desk.table.house.craps.minimum == 1000


@pytest.mark.parametrize(
    "limits", [{}, {"minimum": 0}, {"minimum": 600_000}, {"maximum": 500}, {"minimum": "25"}]
)
def test_limits_that_make_no_sense_are_refused(limits):
    assert Desk().refused("limits", **limits)[0] == "invalid"


@pytest.mark.parametrize("limits", [(1, 1), (150, 150), (1, MOST_CENTS), (MOST_CENTS, MOST_CENTS)])
def test_the_layout_can_be_drawn_for_any_limits_that_are_accepted(limits):
    desk = Desk(rules='preset = "vegas"')
    desk.do("limits", minimum=limits[0], maximum=limits[1])
    assert as_json(layout(desk.table.house))["minimum"] == limits[0]


@pytest.mark.parametrize("seed", range(6))
def test_amid_changing_limits_an_amendment_to_the_same_dice_moves_no_money(seed):
    chance = random.Random(seed)
    is_craps = seed % 2
    desk = Desk() if is_craps else barbudi()
    for _ in range(150):
        player, other = chance.sample(range(1, 5), 2)
        amount = chance.choice([1000, 2000, 5000])
        commands = [
            ("roll", {"dice": [chance.randint(1, 6), chance.randint(1, 6)]}),
            ("limits", {"minimum": amount, "keep_seated": chance.random() < 0.5}),
            ("bet", {"player": player, "bet": chance.choice(["pass", "field"]), "amount": amount}),
            ("side_bet", {"for_shooter": player, "for_fader": other, "amount": amount}),
            ("seat", {"players": [1, 2, 3, 4][: chance.randint(3, 4)]}),
            *[(name, {}) for name in ("void", "undo", "same_again")],
        ]
        name, fields = chance.choices(commands, [6, 2, 6, 6, 1, 1, 1, 2])[0]
        desk.ask(name, **fields)
        if desk.table.play.recent and chance.random() < 0.2:
            roll = chance.choice(desk.table.play.recent)
            game = desk.table.game
            assert desk.do("amend", roll=roll.seq, dice=list(roll.dice))["adjustments"] == []
            assert desk.table.game == game
    assert desk.table.tabs == ({} if is_craps else purses(desk))
    assert audit_findings(desk) == []
