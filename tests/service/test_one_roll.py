"""One throw makes one roll, whoever answers it."""

import pytest

from tablectl.devices.sensor import Press
from tablectl.table.throws.readings import Reading
from tests.support.programs import eventually
from tests.support.supervisors import PIN


def test_two_stations_key_one_throw(crewed):
    table = crewed()
    first = table.press("stick", "roll", dice=[3, 4])["event"]

    alike = table.press("box", "roll", dice=[4, 3])
    assert alike["message"] == "Already done: stick came first, with 3-4. It counts once."
    otherwise = table.press("box", "roll", dice=[3, 5])
    assert otherwise["answered"] == {
        "seq": first["seq"],
        "dice": [3, 4],
        "agrees": False,
        "keyed": [3, 5],
    }
    assert not table.press("box", "no_roll")["answered"]["agrees"]
    assert table.rolls() == [[3, 4]]

    # Both of them say that it is a new roll, and that too counts once.
    assert table.press("box", "roll", dice=[3, 5], follows=first["seq"])["ok"]
    assert table.press("stick", "roll", dice=[3, 5], follows=first["seq"])["answered"]["agrees"]
    assert table.send("roll", dice=[3, 5])["ok"]
    assert table.press("stick", "dice_out")["ok"]
    assert table.press("stick", "roll", dice=[3, 5])["ok"]
    assert table.rolls() == [[3, 4], [3, 5], [3, 5], [3, 5]]


@pytest.mark.parametrize("station", ["box", "stick"])
@pytest.mark.parametrize("dice", [[2, 4], [2, 5]])
def test_dice_out_does_not_let_a_slower_person_key_the_throw_again(station, dice, crewed):
    table = crewed()
    table.press("stick", "roll", dice=[2, 4], screen="firstscreen1")
    table.press("stick", "dice_out", screen="firstscreen1")
    slower = table.press(station, "roll", dice=dice, screen="secondscreen")
    assert slower["answered"]["agrees"] == (dice == [2, 4])
    table.type("24")
    assert table.rolls() == [[2, 4]]
    assert table.press("stick", "roll", dice=dice, screen="firstscreen1")["ok"]


def test_an_amendment_does_not_let_a_slower_person_key_the_throw_again(crewed):
    table = crewed()
    older = table.send("roll", dice=[1, 2])["event"]["seq"]
    table.send("roll", dice=[2, 4])
    table.send("amend", roll=older, dice=[1, 1], pin=PIN)
    assert table.press("box", "roll", dice=[2, 4])["answered"]["agrees"]


@pytest.mark.parametrize("accept", ["confirm", "auto"])
def test_a_throw_that_stands_is_then_keyed_on_the_keypad(accept, crewed):
    table = crewed(f'accept = "{accept}"')
    table.send("dice_out")
    event = table.throw(2, 4)
    if accept == "confirm":
        table.press("stick", "confirm", proposal=event["seq"])
    table.type("24")
    assert table.rolls() == [[2, 4]]
    table.type("*")
    assert table.rolls() == [[2, 4], [2, 4]]


def test_keys_pressed_while_a_commit_stalls_are_for_the_throw_being_committed(crewed):
    """With no time at all for second answers, only the moment of the press can tell."""
    table = crewed('accept = "auto"', same_throw_s=0)
    table.send("dice_out")
    with table.stalled_in_commit_of(lambda: table.hardware.bridge.throw([2, 4])) as arrived:
        table.pad.type("24")
        eventually(lambda: sum(isinstance(item, Press) for item in arrived) == 2)
    table.type(".")
    assert table.rolls() == [[2, 4]]
    table.type("24")
    assert table.rolls() == [[2, 4], [2, 4]]


def test_a_confirmation_between_two_keys_does_not_put_the_keypad_out_of_step(crewed):
    table = crewed()
    proposal = table.throw(5, 4)
    table.type("5")
    table.press("stick", "confirm", proposal=proposal["seq"])
    table.type("4")
    table.throw(3, 3)
    table.type("33")
    assert table.rolls() == [[4, 5], [3, 3]]


def test_the_keypad_offers_a_different_answer_as_a_correction(crewed):
    table = crewed()
    table.press("stick", "roll", dice=[3, 4])
    table.type(f"24-{PIN}\n")
    (correction,) = eventually(lambda: table.client.events("correct"))
    assert (correction["dice"], correction["supervisor"]) == ([2, 4], "night boss")


@pytest.mark.parametrize("keys", ["-{pin}", "--{pin}", "-123456\n{pin}", "-12.{pin}"])
def test_no_digit_of_a_pin_is_taken_for_a_die(keys, crewed, monkeypatch):
    table = crewed()
    table.send("roll", dice=[3, 4])
    table.send("dice_out")
    # Every pause is now longer than a half-keyed roll would be kept.
    monkeypatch.setattr("tablectl.devices.inputs.console.HALF_KEYED_S", -1)
    table.type(keys.format(pin=PIN) + "\n")
    (void,) = eventually(lambda: table.client.events("void"))
    assert (void["supervisor"], table.rolls()) == ("night boss", [[3, 4]])


def test_the_draw(crewed):
    table = crewed('game = "barbudi"')
    table.send("seat", players=[1, 2, 3, 4, 5])
    table.type("55")
    assert table.press("stick", "draw", player=2, die=3)["answered"]["dice"] == [5]
    table.type("3")
    assert table.state()["drawn"] == {"1": 5, "2": 3}

    waiting = [table.throw(face)["seq"] for face in (2, 6)]
    drawn = table.press("stick", "draw", player=3, die=2)["event"]
    assert drawn["answers"] == waiting[:1]
    assert table.state()["proposal"]["seq"] == waiting[1]


def test_a_tumble_does_not_hide_the_real_throw(crewed):
    table = crewed(serial="only_when_out = true")
    table.type("+")
    tumble = table.throw(1, 2)
    table.send("no_roll", proposal=tumble["seq"])
    real = table.throw(3, 4)
    assert real["type"] == "proposal"
    table.send("confirm", proposal=real["seq"])
    assert table.throw(6, 6)["score"] == "not_out"


def test_a_stall_as_the_dice_go_out_does_not_hide_the_throw(crewed):
    table = crewed(serial="only_when_out = true")
    with table.stalled_in_commit_of(lambda: table.pad.type("+")) as arrived:
        table.hardware.bridge.throw([3, 4])
        eventually(lambda: any(isinstance(item, Reading) for item in arrived))
    (proposal,) = eventually(lambda: table.client.events("proposal"))
    assert proposal["dice"] == [3, 4]
