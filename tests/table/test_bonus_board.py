"""The bets that last a run of rolls, and the night's figures, with no bet keyed."""

import random
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from tablectl.config.lamps.own_lamps import lamp_names
from tests.support.tables import Desk

VEGAS = 'preset = "vegas"'
OWN = """
[bets.evens]
shape = "set"
totals = [4, 6, 8, 10]
pays = "5:1"
"""


def test_after_two_three_four_and_five_a_six_pays_small():
    desk = Desk(rules='preset = "us"')
    desk.roll(11, 12, 13, 14)
    small = {"so_far": 4, "of": 5, "has": [2, 3, 4, 5], "needs": [6], "completed_by": [6]}
    assert desk.state["progress"]["small"] == small
    assert list(desk.state["progress"]) == ["hot_dice", "small", "tall", "all"]
    assert desk.roll(15)["areas"]["small"]["result"] == "win"
    assert desk.state["progress"]["small"]["needs"] == []
    desk.do("void")
    assert desk.state["progress"]["small"] == small
    desk.do("amend", roll=3, dice=[6, 6])
    assert desk.state["progress"]["small"]["needs"] == [3, 6]


def test_a_houses_own_bet_has_progress_and_lamps(tmp_path):
    (tmp_path / "house.toml").write_text(OWN)
    desk = Desk(rules=OWN)
    desk.roll(22, 44)
    assert desk.state["progress"]["evens"]["needs"] == [6, 10]
    lit = {lamp for lamp in desk.state["signals"] if lamp.startswith("evens")}
    assert lit == {"evens_has_4", "evens_has_8"}
    assert {*lit, "repeater_6_step_6"} <= set(lamp_names(str(tmp_path / "house.toml")))


def test_the_board_foretells_just_those_wins_that_the_rules_then_pay():
    desk = Desk(rules=VEGAS)
    chance = random.Random(1)
    wins = Counter()
    for _ in range(1500):
        progress = desk.state["progress"]
        dice = [chance.randint(1, 6), chance.randint(1, 6)]
        # Most sevens are left out, so that the long bets are sometimes won.
        if sum(dice) == 7 and chance.random() < 0.85:
            continue
        event = desk.do("roll", dice=dice)
        if event["outcome"] != "seven_out":
            won = {bet for bet in progress if event["areas"].get(bet, {}).get("result") == "win"}
            assert won == {bet for bet in progress if sum(dice) in progress[bet]["completed_by"]}
            wins.update(won)
    assert {"hot_dice", "small", "all", "repeater_6"} <= set(wins)


@pytest.mark.parametrize("seed", range(5))
def test_the_night_is_always_that_of_the_rolls_that_stand(seed):
    desk = Desk()
    chance = random.Random(seed)
    standing = {}
    for _ in range(80):
        dice = [chance.randint(1, 6), chance.randint(1, 6)]
        what = chance.choice(["roll"] * 8 + ["void", "correct", "amend"]) if standing else "roll"
        if what in ("void", "correct"):
            standing.popitem()
        if what == "void":
            desk.do("void")
        elif what == "amend":
            seq = chance.choice(list(standing)[-10:])
            desk.do("amend", roll=seq, dice=dice)
            standing[seq] = dice
        else:
            standing[desk.do(what, dice=dice)["seq"]] = dice
    straight = Desk()
    for dice in standing.values():
        straight.do("roll", dice=dice)
    assert desk.state["night"] == straight.state["night"]
    assert desk.state["night"]["totals"] == Counter(str(sum(dice)) for dice in standing.values())


def test_a_new_night_begins_with_a_session_or_after_a_long_break():
    now = [datetime(2026, 12, 24, 20, tzinfo=UTC)]
    desk = Desk(clock=lambda: now[0].isoformat())
    desk.roll(22, 33, 34)
    assert desk.state["night"] == {"totals": {"4": 1, "6": 1, "7": 1}, "longest_hand": 3}
    now[0] += timedelta(hours=7)
    desk.roll(56)
    assert desk.state["night"] == {"totals": {"11": 1}, "longest_hand": 0}
    desk.do("open_session", crew=["day"])
    desk.do("void")
    assert desk.state["night"]["totals"] == {}
