"""Commands that say which state they answer, and previews."""

import pytest

from tests.support.tables import Desk, barbudi

ROLL = {"cmd": "roll", "dice": [3, 3]}
VOID = {"cmd": "void"}
NOTE = {"cmd": "note", "text": "Dice inspected"}
NEW_DICE = {"cmd": "change_dice", "dice_set": "b"}


def bet(player, amount=1000):
    return {"cmd": "bet", "player": player, "bet": "field", "amount": amount}


def adjust(player):
    return {"cmd": "adjust", "player": player, "net": 500, "reason": "Paid wrongly"}


@pytest.mark.parametrize(
    ("first", "second", "stands"),
    [
        (ROLL, ROLL, False),
        ({"cmd": "no_roll"}, ROLL, False),
        (ROLL, bet(1), False),
        (VOID, VOID, False),
        (bet(1), VOID, False),
        (bet(1), bet(1, 2000), False),
        ({"cmd": "pass_dice"}, {"cmd": "pass_dice"}, False),
        (bet(1), ROLL, True),
        (bet(1), bet(2), True),
        ({"cmd": "dice_out"}, ROLL, True),
        (NEW_DICE, VOID, True),
        (NEW_DICE, NEW_DICE | {"dice_set": "c"}, False),
        (adjust(1), adjust(1), False),
        (adjust(1), adjust(2), True),
        (ROLL, adjust(1), True),
        (bet(1), NEW_DICE, True),
        (NOTE, NOTE, False),
        (NOTE, NOTE | {"text": "Player disputes the roll"}, True),
    ],
)
def test_two_stations_answer_one_state(first, second, stands):
    desk = Desk()
    desk.do("seat", players=[1, 2])
    seen = desk.roll(22, 12)["seq"]
    desk.do(**first, seen=seen)
    reply = desk.ask(**second, seen=seen)
    assert (reply["ok"], reply.get("reason", "stale")) == (stands, "stale")
    assert reply["state"]["seq"] == seen + 1 + stands


def test_a_throw_that_stood_by_itself_is_not_keyed_again():
    desk = Desk(accept="auto")
    desk.see(3, 3)
    assert desk.refused(**ROLL, seen=1) == ("stale", "Not done: camera came first, with roll 3-3.")


def test_a_cover_is_not_keyed_twice():
    desk = barbudi()
    seen = desk.do("stake", amount=10_000)["seq"]
    desk.do("cover", player=4, amount=2000, seen=seen)
    assert desk.refused("cover", player=4, amount=2000, seen=seen)[0] == "stale"


def test_a_decline_that_was_left_open_does_not_decline_the_next_round():
    desk = barbudi()
    seen = desk.do("stake", amount=10_000)["seq"]
    desk.do("decline", seen=seen)
    refusal = desk.refused("decline", seen=seen)
    assert refusal == ("stale", "Not done: the table came first, with decline.")


def test_a_close_that_was_left_open_does_not_close_the_next_session():
    desk = Desk()
    seen = desk.do("open_session", crew=["day"])["seq"]
    desk.do("close_session")
    desk.do("open_session", crew=["night"])
    assert desk.refused("close_session", seen=seen)[0] == "stale"


def test_one_answer_does_not_dispose_of_two_throws_that_its_sender_never_saw():
    desk = Desk()
    desk.see(3, 3)
    assert desk.ask(**ROLL, seen=1, preview=True)["ok"]
    desk.see(2, 5)
    assert desk.refused(**ROLL, seen=1)[0] == "stale"


def test_a_state_from_another_journal_is_stale():
    assert Desk().refused(**ROLL, seen=99)[0] == "stale"


def test_a_preview_records_nothing_and_is_what_then_happens():
    desk = Desk()
    desk.bet("pass", 10)
    desk.roll(34)
    before = desk.state
    reply = desk.ask("correct", dice=[1, 2], preview=True)
    assert (reply["state"], desk.state, "event" in reply) == (before, before, False)
    assert reply["preview"]["state"]["dues"] == [{"player": 1, "take": 2000, "pay": 0}]
    assert reply["preview"] == {"event": desk.do("correct", dice=[1, 2]), "state": desk.state}


def test_play_takes_no_notice_of_pins():
    desk = Desk()
    desk.roll(34)
    assert "123456" not in str(desk.do("void", pin="123456"))
    assert "12345" not in desk.refused("void", pin="12345")[1]
