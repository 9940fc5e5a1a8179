"""Amending an older roll gives just what keying it rightly would have given."""

import random

import pytest

from tests.support.tables import (
    Desk,
    barbudi,
    leaves_a_round_as_played,
    nets,
    no_longer_standing,
    purses,
)


def test_the_later_rolls_are_played_again_as_one_event():
    desk = Desk()
    desk.bet("pass", 10)
    miskeyed = desk.roll(22)["seq"]
    odds = desk.bet("pass_odds", 20)["seq"]
    desk.bet("lay_10", 40, player=2)
    seven = desk.roll(33, 34)["seq"]

    preview = desk.ask("amend", roll=miskeyed, dice=[5, 6], preview=True)
    assert preview["state"]["seq"] == seven
    amended = desk.do("amend", roll=miskeyed, dice=[5, 6], reason="miskeyed")
    assert preview["preview"]["event"] | {"reason": "miskeyed"} == amended
    # The line bet won on the eleven, so there were never any odds to lose.
    assert nets(amended, "adjustments") == {1: 40}
    changed = {row["seq"]: row for row in amended["differences"]}
    assert changed[odds]["dropped"]["bet"] == "pass_odds"
    assert (changed[miskeyed]["was"], changed[miskeyed]["now"]) == ("point_set", "natural")
    assert desk.state["dues"] == [{"player": 1, "take": 0, "pay": 4000}]
    assert [roll["dice"] for roll in desk.state["recent"]] == [[5, 6], [3, 3], [3, 4]]
    assert desk.state["dice_watch"]["faces"] == [0, 0, 3, 1, 1, 1]

    assert desk.do("void", roll=seven)["voids"] == seven
    assert (desk.state["point"], desk.state["bets"]) == (6, {"2": {"lay_10": 4000}})


def test_with_no_bets_keyed_it_gives_the_areas_of_each_roll_that_changes():
    desk = Desk()
    desk.roll(22)
    miskeyed = desk.roll(23)["seq"]
    later = desk.roll(56)["seq"]
    first, second = desk.do("amend", roll=miskeyed, dice=[3, 4])["changed_areas"]
    assert (first["seq"], first["dice"], second["seq"]) == (miskeyed, [3, 4], later)
    assert "pass" not in first["was"]
    assert first["was"]["place_5"] == {"result": "win", "pays": "7:5"}
    assert first["now"]["pass"] == {"result": "lose"}
    assert second["now"]["pass"] == {"result": "win", "pays": "1:1"}


def test_a_roll_that_was_keyed_twice_is_struck_out():
    desk = Desk()
    desk.bet("pass", 10)
    twice = desk.roll(22, 22)["seq"]
    desk.roll(34)
    assert nets(desk.do("amend", roll=twice, no_roll=True), "adjustments") == {1: -20}
    assert desk.refused("amend", roll=twice, dice=[1, 1])[0] == "not_now"


def test_what_cannot_be_amended_is_refused():
    desk = Desk()
    first = desk.roll(12)["seq"]
    assert desk.refused("amend", roll=first)[0] == "invalid"
    assert desk.refused("amend", roll=first, dice=[1, 1], no_roll=True)[0] == "invalid"
    desk.roll(*[12] * 50)
    assert desk.ask("amend", roll=first, dice=[1, 1], preview=True)["ok"]
    last = desk.roll(12)["seq"]
    assert "at most 50 rolls since" in desk.refused("amend", roll=first, dice=[1, 1])[1]
    desk.do("change", rules="us")
    assert desk.refused("amend", roll=last, dice=[1, 1])[0] == "not_now"


def test_a_later_roll_is_never_dropped():
    desk = barbudi()
    desk.do("stake", amount=1000, two_shot=True)
    blank = desk.roll(25)["seq"]
    later = desk.roll(25)["seq"]
    assert f"roll {later} could not" in desk.refused("amend", roll=blank, dice=[5, 6])[1]


@pytest.mark.parametrize("seed", range(6))
def test_any_run_of_amendments_and_voids_ends_as_clean_play_would(seed):
    rng = random.Random(seed)
    is_craps = seed % 2 == 0
    new_desk = (lambda: Desk(rules='preset = "us"')) if is_craps else barbudi
    desk = new_desk()
    stands = {}  # These are the commands, by the seq that each first had.
    amendments = 0
    for _ in range(250):
        rolls = [seq for seq, command in stands.items() if command["cmd"] == "roll"]
        luck = rng.random()
        if rolls and luck < 0.12:
            amendments += amend_one(desk, stands, rng.choice(rolls[-6:]), rng)
        elif rolls and luck < 0.18:
            assert desk.do("void")["voids"] == rolls[-1]
            stands = {seq: command for seq, command in stands.items() if seq < rolls[-1]}
        else:
            command = any_play(rng, desk, is_craps)
            reply = desk.ask(**command)
            if reply["ok"]:
                stands[reply["event"]["seq"]] = command
    clean = new_desk()
    for command in stands.values():
        clean.do(**command)
    assert amendments > 10
    assert clean.table.game == desk.table.game == desk.journal.table_at(desk.table.seq).game
    assert purses(clean) == purses(desk) != {}


def amend_one(desk, stands, roll, rng):
    dice = None if rng.random() < 0.3 else [rng.randint(1, 6), rng.randint(1, 6)]
    amend = {"cmd": "amend", "roll": roll, "dice": dice, "no_roll": not dice}
    reply = desk.ask(**amend, preview=True)
    if not reply["ok"] or leaves_a_round_as_played(reply["preview"]["event"]):
        return 0
    stands[roll] = {"cmd": "roll", "dice": dice}
    for seq in no_longer_standing(desk.do(**amend)):
        del stands[seq]
    return 1


def any_play(rng, desk, is_craps):
    if rng.random() < 0.45:
        return {"cmd": "roll", "dice": [rng.randint(1, 6), rng.randint(1, 6)]}
    if is_craps:
        bet = rng.choice(["pass", "come", "pass_odds", "lay_4", "buy_10", "place_6", "field"])
        return {"cmd": "bet", "player": rng.randint(1, 3), "bet": bet, "amount": 2000}
    return rng.choice(
        [
            {"cmd": "stake", "amount": 9000, "two_shot": rng.random() < 0.3},
            {"cmd": "cover", "player": desk.state["shooter"], "amount": 1050},
            {"cmd": "side_bet", "for_shooter": 1, "for_fader": 2, "amount": 300},
            {"cmd": "second_shot", "agreed": rng.random() < 0.5},
        ]
    )


def test_a_note_and_an_adjustment_need_their_words_and_outlast_a_void():
    desk = Desk()
    roll = desk.roll(34)["seq"]
    assert desk.refused("note", text=" ")[0] == "invalid"
    assert desk.refused("note", text="seen", roll=1)[1] == "Event 1 is not a roll."
    assert desk.refused("adjust", player=2, net=500)[0] == "invalid"
    assert desk.refused("adjust", player=2, net=0, reason="short paid")[0] == "invalid"
    desk.do("note", text="player 2 objects", roll=roll)
    desk.do("adjust", player=2, net=500, reason="short paid", roll=roll)
    assert desk.do("void")["undone"] == []
    assert purses(desk) == {2: 500}
