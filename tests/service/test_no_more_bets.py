"""No money moves on a throw that is known."""

import pytest

from tablectl.table.throws.readings import Reading
from tests.support.programs import eventually
from tests.support.supervisors import PIN
from tests.support.tables import Desk, barbudi

HOP = {"player": 1, "bet": "hop_2_4", "amount": 100_000}


def test_a_hop_on_the_provisional_dice_needs_a_supervisor(crewed):
    table = crewed()
    proposal = table.throw(2, 4)
    assert table.send("bet", **HOP)["reason"] == "no_more_bets"
    assert table.send("bet", **HOP, pin=PIN)["reason"] == "no_more_bets"
    assert table.send("bet", **HOP, late=True)["reason"] == "needs_pin"
    late = table.send("bet", **HOP, late=True, pin=PIN)["event"]
    assert (late["late"], late["supervisor"]) == (True, "night boss")
    table.send("confirm", proposal=proposal["seq"])
    assert "late" not in table.send("bet", **HOP, late=True)["event"]


def test_a_throw_is_known_from_the_first_sensor_that_reads_it(crewed, monkeypatch):
    table = crewed()
    monkeypatch.setattr("tablectl.table.throws.agreement.PATIENCE_S", 3600)
    throws = table.loop.parts.throws
    monkeypatch.setattr(throws._agreement, "_sources", frozenset({"camera", "serial"}))
    table.loop.parts.intake.inbox.put(Reading("camera", (2, 4), 0, 1))
    eventually(lambda: throws.is_holding)
    reply = table.send("bet", **HOP)
    assert (reply["reason"], reply["state"]["proposal"]) == ("no_more_bets", None)


def test_a_house_may_close_betting_at_dice_out(crewed):
    table = crewed('bets_close = "Dice_Out"')
    table.send("dice_out")
    assert table.send("bet", **HOP)["message"] == "No more bets: the dice are out."
    table.send("no_roll")
    assert table.send("bet", **HOP)["ok"]


def test_in_shadow_the_refusal_does_not_give_the_reading_away(crewed):
    table = crewed('accept = "shadow"')
    replies = []
    for faces in (2, 4), (5, 5, 1):
        table.throw(*faces)
        reply = table.send("bet", **HOP)
        replies.append((reply["reason"], reply["message"], reply["state"]["throw"]))
        table.send("no_roll")
    assert replies[0] == replies[1]
    assert replies[0][0] == "no_more_bets"
    assert not any(letter.isdigit() for letter in replies[0][1])


@pytest.mark.parametrize(
    "command",
    [
        {"cmd": "bet", "player": 1, "bet": "place_6", "amount": 0},
        {"cmd": "working", "player": 1, "bet": "place_6", "on": False},
        {"cmd": "stake", "amount": 500},
        {"cmd": "cover", "player": 4, "amount": 100},
        {"cmd": "side_bet", "for_shooter": 1, "for_fader": 2, "amount": 100},
        {"cmd": "decline"},
    ],
    ids=lambda command: command["cmd"],
)
def test_every_kind_of_bet_waits_for_the_throw_to_be_settled(command):
    if "bet" in command:
        desk = Desk()
        desk.bet("place_6", 12)
    else:
        desk = barbudi()
        desk.do("stake", amount=1000)
    desk.see(6, 6)
    assert desk.refused(**command)[0] == "no_more_bets"
    desk.do("no_roll")
    desk.do(**command)


def test_a_late_bet_keeps_its_mark_when_it_is_made_again(crewed):
    table = crewed()
    table.send("roll", dice=[2, 2])
    proposal = table.throw(2, 4)
    table.send("bet", **HOP, late=True, pin=PIN)
    table.send("no_roll", proposal=proposal["seq"])
    table.send("bet", player=2, bet="field", amount=1000)
    corrected = table.send("correct", dice=[2, 3], pin=PIN)["event"]
    assert table.send("remake")["ok"]
    remade = table.send("events", after=corrected["seq"])["events"]
    assert [(bet["bet"], bet.get("late")) for bet in remade] == [("hop_2_4", True), ("field", None)]
