import pytest

from tests.support.tables import Desk, barbudi


def test_a_session_records_its_crew_dice_software_and_rules():
    desk = Desk(software="abc")
    other = Desk(rules="[craps]\nminimum = 25")
    opened = desk.do("open_session", crew=[" stick ", "box"], dice_set="a  7")
    assert (opened["crew"], opened["dice_set"], opened["software"]) == (
        ["stick", "box"],
        "A 7",
        "abc",
    )
    assert opened["rules_hash"] != other.do("open_session", crew=["box"])["rules_hash"]
    assert desk.refused("open_session", crew=["box"]) == (
        "not_now",
        "Session 2 is open; close it first.",
    )
    assert desk.do("close_session")["warnings"] == []
    assert (desk.state["session"], desk.refused("close_session")[0]) == (None, "not_now")


def test_closing_warns_of_what_is_unfinished():
    craps, other = Desk(), barbudi()
    craps.bet("pass", 10)
    craps.roll(33)
    craps.see(1, 2)
    other.roll(13)
    for desk, warnings in (
        (craps, ["point_is_on", "bets_are_up", "throw_waits"]),
        (other, ["round_under_way"]),
    ):
        desk.do("open_session", crew=["box"])
        assert desk.do("close_session")["warnings"] == warnings


@pytest.mark.parametrize("crew", [[], [" "], ["a\nb"], ["x" * 61], "box", [1], ["a"] * 13])
def test_a_crew_is_a_few_names(crew):
    assert Desk().refused("open_session", crew=crew)[0] == "invalid"


def test_a_void_undoes_no_session_or_change_of_dice():
    desk = Desk()
    desk.roll(33)
    desk.do("open_session", crew=["box"])
    desk.do("change_dice", dice_set="b")
    desk.do("enrol", add=["d1"])
    assert desk.do("void")["undone"] == []
    assert (desk.state["session"]["crew"], desk.state["dice_set"]) == (["box"], "B")


def test_the_rolls_are_the_sessions_newest_first_a_page_at_a_time():
    desk = Desk()
    desk.roll(12)
    opened = desk.do("open_session", crew=["box"])["seq"]
    desk.roll(*[11] * 40)
    desk.do("void")
    first = desk.ask("rolls")
    rest = desk.ask("rolls", before=first["more"])
    assert [roll["seq"] for roll in first["rolls"] + rest["rolls"]] == list(
        range(opened + 41, opened, -1)
    )
    assert (first["rolls"][0]["voids"], rest["more"]) == (opened + 40, None)


def test_the_dice_go_to_a_named_player():
    desk = Desk()
    desk.do("seat", players=[1, 4, 9])
    assert desk.do("pass_dice", player=9)["shooter"] == 9
    assert desk.refused("pass_dice", player=2) == ("not_now", "Player 2 is not seated.")
