from itertools import product

import pytest

from tablectl.rules.craps.hand import NUMBERS
from tablectl.rules.craps.roll import call_for
from tablectl.table.standard_house import standard_calls
from tests.support.tables import Desk, nets


def test_every_throw_in_every_phase_has_a_call_and_none_is_spare():
    throws = product((None, *NUMBERS), product(range(1, 7), repeat=2))
    assert {call_for(*throw) for throw in throws} == {
        k for k in standard_calls() if "barbudi" not in k
    }


def test_calls():
    desk = Desk()
    assert [desk.roll(dice)["call"] for dice in (56, 22, 33, 23, 13, 45, 16)] == [
        "Yo eleven, front-line winner",
        "Four, the hard way, mark the four",
        "Six, the hard way",
        "Five, no field",
        "Four, the easy way, front-line winner",
        "Nine, mark the nine",
        "Seven out, line away, pay the don'ts",
    ]


def test_settlements_and_areas_come_in_the_dealers_order():
    desk = Desk()
    desk.roll(33)
    desk.bet("come", 10, player=2)
    desk.roll(22, 33)
    desk.do("seat", players=[1, 2])
    desk.bet("place_4", 10)
    desk.do("working", player=1, bet="place_4", on=True)
    for name in "hop_2_2", "field", "any_seven":
        desk.bet(name, 10)
    event = desk.roll(22)
    assert list(nets(event)) == ["any_seven", "field", "come_4", "place_4", "hop_2_2"]

    desk.bet("pass", 10)
    desk.bet("come", 10)
    event = desk.roll(13)
    results = [area["result"] for area in event["areas"].values()]
    assert results == sorted(results, key=["lose", "win", "move"].index)
    paid = [name for name, area in event["areas"].items() if area["result"] == "win"]
    assert paid == ["pass", "pass_odds", "field", "place_4", "hop_1_3"]
    assert event["moves"] == [{"player": 1, "bet": "come", "stake": 1000, "to": "come_4"}]


def test_odds_called_off_go_back_and_the_call_ends_with_the_bet():
    desk = Desk()
    desk.bet("pass", 10)
    desk.roll(22)
    desk.bet("pass_odds", 20)
    desk.do("working", player=1, bet="pass_odds", on=False)
    assert nets(desk.roll(34)) == {"pass": -10, "pass_odds": 0}
    assert desk.state["working"] == {}


def test_a_shooter_who_leaves_passes_the_dice_and_leaves_the_hand():
    desk = Desk()
    desk.do("seat", players=[9, 4, 12])
    desk.roll(33)
    desk.do("seat", players=[2, 12])
    assert (desk.state["shooter"], desk.state["point"], desk.state["hand"]["rolls"]) == (12, 6, 1)
    desk.bet("field", 10, player=2)
    assert desk.refused("seat", players=[12])[0] == "not_now"


def test_a_finished_side_bet_is_no_area_until_it_can_be_made_again():
    desk = Desk(rules='preset = "us"')
    assert desk.roll(11, 12, 22, 23, 33)["areas"]["small"] == {"result": "win", "pays": "30:1"}
    assert "small" not in desk.roll(34)["areas"]
    assert desk.roll(34)["areas"]["small"] == {"result": "lose"}


@pytest.mark.parametrize(
    ("bet", "cents", "words"),
    [
        ("place_6", 600, "Place 6 takes at least €10; this is €6."),
        ("field", 500100, "at most €5000"),
        ("field", 1050, "try €10 or €11"),
        ("pass_odds", 2100, "at most €20 behind €10"),
        ("pass", 0, "can only be raised while a point is on"),
        ("plcae_6", 1000, "The nearest are place_6"),
        ("come_odds_6", 1000, "needs the player's Come 6 bet"),
    ],
)
def test_a_refusal_says_what_would_be_accepted(bet, cents, words):
    desk = Desk()
    desk.bet("pass", 10)
    desk.roll(22)
    assert words in desk.refused("bet", player=1, bet=bet, amount=cents)[1]


def test_a_payout_is_what_a_tracked_bet_gets_and_its_even_stakes_lose_nothing():
    desk = Desk(rules='preset = "us"')
    desk.roll(22)
    for name, dice in {
        "place_6": 33,
        "place_5": 23,
        "buy_9": 45,
        "lay_8": 34,
        "c_and_e": 11,
    }.items():
        for dollars in range(10, 40, 2):
            win = desk.ask("payout", bet=name, amount=dollars * 100)["payout"]["wins"][0]
            desk.bet(name, dollars)
            assert nets(desk.roll(dice))[name] * 100 == win["winnings"]
            desk.do("void")
            desk.bet(name, 0)
            assert bool(win["even_stakes"]) == bool(win["rounding_kept"])
            for stake in win["even_stakes"]:
                assert (
                    desk.ask("payout", bet=name, amount=stake)["payout"]["wins"][0]["rounding_kept"]
                    == 0
                )
