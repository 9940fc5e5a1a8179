"""Limits that change in the middle of a hand."""

import pytest

from tests.support.tables import Desk, audit_findings, barbudi, nets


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
