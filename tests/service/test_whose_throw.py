"""Barbudi: a blank that stood by itself stays open to the crew, and no press reverses a result.

Player 1 shoots, and has covered player 3's 100.
"""

import time

import pytest

from tablectl.table.throws.readings import Reading
from tests.support.programs import eventually
from tests.support.supervisors import PIN


@pytest.fixture
def covered(crewed):
    def started(**options):
        # With no time at all for second answers, nothing here depends on how soon a press comes.
        table = crewed('game = "barbudi"', same_throw_s=0, **options)
        table.send("seat", players=[1, 2, 3])
        table.send("mend_draw", players=[1, 2, 3], dice=[6, 1, 1])
        table.send("stake", amount=10_000)
        table.send("cover", player=1, amount=10_000)
        return table

    return started


def sees(table, *faces):
    """A sensor that can tell a throw from handling reads these. Gives the event."""
    seq = table.state()["seq"]
    now = time.monotonic()
    table.loop.parts.intake.inbox.put(Reading("serial", faces, now, now))
    return eventually(lambda: table.send("events", after=seq)["events"])[0]


def winner(table):
    (paid,) = eventually(lambda: [due for due in table.state()["dues"] if due["pay"]])
    return paid["player"]


@pytest.mark.parametrize("by", ["station", "keypad"])
def test_no_roll_takes_back_a_short_blank_and_opens_the_betting_again(by, covered):
    table = covered()
    blank = sees(table, 1, 3)["seq"]
    assert (table.state()["open_blank"], table.state()["thrower"]) == (blank, 3)
    for _double_tap in range(2):
        if by == "keypad":
            table.type("0")
        else:
            table.press("stick", "no_roll", proposal=blank, cause="short")
    assert (table.state()["thrower"], table.state()["phase"]) == (1, "betting")
    table.press("stick", "confirm", proposal=sees(table, 6, 6)["seq"])
    assert winner(table) == 1


def test_no_roll_asks_once_the_dice_have_gone_out_again(covered):
    table = covered()
    blank = sees(table, 1, 3)["seq"]
    table.press("stick", "dice_out")
    assert table.press("stick", "no_roll")["answered"]["is_open"]
    assert table.press("stick", "no_roll", follows=blank)["event"]["type"] == "no_roll"
    assert table.state()["thrower"] == 3


@pytest.mark.parametrize(("same_throw", "wins"), [(True, 1), (False, 3)])
def test_dice_keyed_with_no_new_throw_seen_are_asked_about(same_throw, wins, covered):
    table = covered()
    blank = sees(table, 3, 2)["seq"]
    asked = table.press("stick", "roll", dice=[3, 3])
    assert asked["message"] == "The last throw seen was player 1's 3-2. Which throw was 3-3?"
    if same_throw:
        table.press("stick", "correct", roll=blank, dice=[3, 3])
    else:
        table.press("stick", "roll", dice=[3, 3], follows=blank)
    assert winner(table) == wins


@pytest.mark.parametrize(("key", "wins"), [("-", 1), ("*", 3)])
def test_the_keypad_answers_that_with_one_key(key, wins, covered):
    table = covered()
    sees(table, 3, 2)
    table.type("33")
    assert table.state()["dues"] == []
    table.type(key)
    assert winner(table) == wins


def test_once_the_next_throw_is_seen_a_blank_takes_a_supervisor(covered):
    table = covered()
    blank = sees(table, 3, 2)["seq"]
    reply = table.press("stick", "correct", roll=blank, dice=[3, 3], thrower=3)
    assert reply["reason"] == "needs_pin"
    sees(table, 6, 6)
    assert "open_blank" not in table.state()
    assert table.press("stick", "void", roll=blank)["reason"] == "needs_pin"


def test_a_tumbled_blank_does_not_hide_the_real_throw(covered):
    table = covered(serial="only_when_out = true")
    table.type("+")
    assert table.throw(1, 3)["accepted"] == "auto"
    real = table.throw(6, 6)
    assert real["type"] == "proposal"
    table.press("stick", "confirm", proposal=real["seq"], thrower=1, pin=PIN)
    assert winner(table) == 1
    assert table.throw(2, 2)["score"] == "not_out"


def test_changing_the_thrower_takes_a_supervisor(covered):
    table = covered()
    sees(table, 1, 3)
    assert table.send("turn", thrower=1)["reason"] == "needs_pin"
    proposal = sees(table, 6, 6)["seq"]
    assert table.state()["signals"]["fader_wins"] == "waiting"
    for command in {"cmd": "confirm", "proposal": proposal}, {"cmd": "roll", "dice": [6, 6]}:
        assert table.press("stick", **command, thrower=1)["reason"] == "needs_pin"
    assert table.send("turn", thrower=1, pin=PIN)["ok"]
    assert table.send("undo", late=True)["reason"] == "needs_pin"
    assert table.press("stick", "confirm", proposal=proposal, thrower=1)["ok"]
    assert winner(table) == 1


def test_the_keypad_changes_the_thrower_as_it_confirms(covered, monkeypatch):
    table = covered()
    monkeypatch.setattr("tablectl.devices.inputs.console.REACTION_S", 0)
    sees(table, 1, 3)
    sees(table, 6, 6)
    table.type(f"9{PIN}\n")
    assert winner(table) == 1
    (turn,) = eventually(lambda: table.client.events("turn"))
    assert (turn["was"], turn["supervisor"]) == (3, "night boss")


def test_a_cover_after_a_blank_takes_a_supervisor(covered):
    table = covered()
    sees(table, 1, 3)
    side_bet = {"for_shooter": 2, "for_fader": 3, "amount": 500, "late": True}
    assert table.send("side_bet", **side_bet)["reason"] == "needs_pin"
    assert table.send("side_bet", **side_bet, pin=PIN)["event"]["late"]
    table.type("0")
    assert (len(table.state()["wagers"]), table.state()["thrower"]) == (2, 1)


def test_the_keypads_answer_to_a_question_is_no_two_shot_choice(covered):
    table = covered()
    table.send("roll", dice=[6, 6])
    table.send("stake", amount=10_000, two_shot=True)
    blank = sees(table, 3, 2)["seq"]
    table.type("56")
    table.press("stick", "roll", dice=[5, 6], follows=blank)
    table.type("*")
    assert table.state()["phase"] == "choice"
