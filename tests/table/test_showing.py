"""What the view tells a dealer beside a roll's own sums."""

import pytest

from tests.support.tables import Desk, barbudi


def restakes(desk):
    lines = desk.state["sheet"]["lines"]
    return {line["bet"]: line["cents"] for line in lines if line["do"] == "restake"}


def areas(steps):
    return {step["area"]: step["do"] for step in steps}


def test_a_stake_to_put_right_follows_what_is_keyed_afterwards():
    desk = Desk()
    desk.roll(22, 33)
    desk.bet("place_6", 12)
    desk.bet("place_8", 12)
    desk.do("void")
    assert restakes(desk) == {"place_6": 0, "place_8": 0}
    desk.bet("place_8", 18)
    assert restakes(desk) == {"place_6": 0, "place_8": 1800}
    desk.do("remake")
    assert restakes(desk) == {"place_8": 1800}


def test_an_amendment_gives_each_changed_rolls_areas_with_no_bets_keyed():
    desk = Desk()
    desk.roll(22)
    miskeyed = desk.roll(23)["seq"]
    desk.roll(66)
    made = desk.roll(13)["seq"]
    desk.do("amend", roll=miskeyed, dice=[3, 4], reason="Miskeyed")
    rolls = {roll["seq"]: roll for roll in desk.state["amended_rolls"]}
    assert areas(rolls[miskeyed]["work"]).items() >= {("pass", "take"), ("dont_pass", "pay")}
    assert areas(rolls[miskeyed]["reverse"])["place_5"] == "pay"
    assert "field" not in areas(rolls[miskeyed]["work"] + rolls[miskeyed]["reverse"])
    assert areas(rolls[made]["reverse"])["pass"] == "pay"
    assert "changed_areas" not in desk.state["last"]
    desk.do("dice_out")
    assert "amended_rolls" not in desk.state
    assert desk.ask("recall")["recalled"]["amended_rolls"] == list(rolls.values())


@pytest.mark.parametrize("point_is_on", [False, True])
def test_the_bets_shown_as_off_are_those_that_a_seven_leaves_alone(point_is_on):
    desk = Desk(rules='preset = "us"')
    if point_is_on:
        desk.roll(22)
    for player, call in enumerate([None, True, False], 1):
        for bet in "place_6", "hard_8", "lay_5":
            desk.bet(bet, 30, player=player)
            desk.do("working", player=player, bet=bet, on=call)
    off = {(int(player), bet) for player, bets in desk.state["off"].items() for bet in bets}
    settled = {(row["player"], row["bet"]) for row in desk.roll(34)["settlements"]}
    assert len(off) == (3 if point_is_on else 5)
    assert len(off | settled) == len(off) + len(settled) == 9


def test_sums_outlast_a_change_of_game_until_play_begins():
    desk = barbudi()
    desk.do("stake", amount=10_000)
    desk.do("cover", player=4, amount=10_000)
    desk.roll(66)
    due = desk.state["sheet"]
    desk.do("change", game="craps")
    assert desk.state["sheet"] == due | {"game": "barbudi"}
    desk.do("dice_out")
    assert desk.state["sheet"] is None
    assert desk.ask("recall")["recalled"]["sheet"] == due


def test_work_is_called_back_by_the_rules_of_its_own_time():
    desk = Desk(rules='preset = "crapless"')
    desk.roll(11, 11)
    work = desk.state["work"]
    assert "place_2" in areas(work)
    desk.do("change", rules="us")
    assert desk.ask("recall")["recalled"]["work"] == work
