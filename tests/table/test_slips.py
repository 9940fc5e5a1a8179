"""Any slip can be undone before the next throw, and a late bet stays in its round."""

import pytest

from tablectl.records.ledger import Ledger, players_gains
from tests.support.schemas import conforms
from tests.support.tables import Desk, audit_findings, barbudi, nets, purses


def test_a_pass_bet_keyed_with_a_point_on_is_undone_with_its_odds():
    desk = Desk()
    desk.bet("field", 10, player=3)
    desk.roll(22)
    sheet = desk.state["sheet"]
    slip = desk.bet("pass", 100)["seq"]
    desk.bet("pass_odds", 100)
    other = desk.bet("place_6", 12, player=2)["seq"]
    assert desk.refused("bet", player=1, bet="pass", amount=0)[0] == "not_now"

    undone = desk.do("undo", move=slip, reason="wrong player")
    conforms("event", undone)
    assert (undone["undoes"], undone["command"]["bet"]) == (slip, "pass")
    assert [row["dropped"]["bet"] for row in undone["differences"]] == ["pass", "pass_odds"]
    assert desk.state["bets"] == {"2": {"place_6": 1200}}
    assert [move["seq"] for move in desk.state["to_undo"]] == [other]
    assert desk.state["sheet"] == sheet
    assert nets(desk.roll(34)) == {"place_6": -12}
    desk.do("void")
    assert [row["seq"] for row in desk.do("void")["undone"]] == [other]
    assert audit_findings(desk) == []


def test_its_commission_goes_back_even_where_the_house_keeps_it_on_a_take_down():
    desk = Desk(rules="version = 1\n[craps]\nrefund_commission = false")
    desk.bet("lay_4", 400)
    undone = desk.journal.event(desk.do("undo")["seq"])
    assert purses(desk) == {}
    assert [charge["cents"] for charge in desk.state["charges"]] == [1000, -1000]
    assert players_gains(Ledger(desk.journal).posting(undone).transfers) == {1: 1000}
    assert audit_findings(desk) == []


def test_nothing_is_undone_once_a_throw_is_known():
    desk = Desk()
    slip = desk.bet("pass", 100)["seq"]
    proposal = desk.see(1, 1)["seq"]
    assert desk.refused("undo")[0] == "no_more_bets"
    desk.do("confirm", proposal=proposal)
    assert desk.state["to_undo"] == []
    assert desk.refused("undo", move=slip)[0] == desk.refused("undo")[0] == "not_now"


def test_undoing_a_decline_gives_no_bet_to_other_players():
    desk = barbudi()
    desk.do("stake", amount=1000)
    before = desk.table.game
    decline = desk.do("decline")["seq"]
    desk.do("side_bet", for_shooter=1, for_fader=2, amount=500)
    desk.do("undo", move=decline)
    assert desk.table.game == before


def test_a_stop_at_half_has_been_paid_and_is_not_undone():
    desk = barbudi()
    desk.do("stake", amount=1000, two_shot=True)
    desk.roll(56)
    desk.do("second_shot", agreed=True)
    desk.do("undo")
    desk.do("second_shot", agreed=False)
    assert "correct its last roll" in desk.refused("undo")[1]


@pytest.mark.parametrize("correction", ["none", "correct", "amend", "void"])
def test_a_cover_that_was_down_in_time_is_booked_after_a_blank(correction):
    desk = barbudi()
    desk.do("stake", amount=10_000)
    blank = desk.roll(13)["seq"]
    cover = {"cmd": "cover", "player": 4, "amount": 10_000}
    assert desk.refused(**cover)[0] == "not_now"
    assert desk.refused("decline", late=True)[0] == "not_now"
    late = desk.do(**cover, late=True)
    conforms("event", late)
    assert (late["late"], desk.state["thrower"], desk.state["standing"]) == (True, 3, blank)
    if correction == "none":
        desk.roll(11)
    elif correction == "void":
        assert desk.do("void")["undone"] == []
        desk.roll(33)
    else:
        desk.do(correction, roll=blank, dice=[3, 3])
    assert purses(desk) == {3: -10_000, 4: 9500}
    assert audit_findings(desk) == []


def test_no_bet_is_booked_once_a_half_is_decided():
    desk = barbudi()
    desk.do("stake", amount=10_000, two_shot=True)
    desk.roll(56)
    desk.do("second_shot", agreed=True)
    desk.roll(13)
    assert desk.refused("cover", player=4, amount=100, late=True)[0] == "not_now"
