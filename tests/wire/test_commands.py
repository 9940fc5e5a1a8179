"""Commands at the edge, where JSON becomes typed values."""

import pytest

from tablectl.rules.craps.commands import SetBet, Working
from tablectl.table.commands import Enrol, Envelope, OpenSession, Request, Void
from tablectl.wire.commands import parse, to_message
from tests.support.tables import Desk


@pytest.mark.parametrize(
    ("message", "command"),
    [
        ({"cmd": "BET", "player": 1, "bet": " Pass ", "amount": 0}, SetBet(1, "pass", 0)),
        ({"cmd": "working", "player": 1, "bet": "x", "on": None}, Working(1, "x", None)),
        ({"cmd": "void", "reason": None, "roll": None}, Void()),
        ({"cmd": "void", "reason": "cut \ud83c"}, Void("cut \ud83c")),
        ({"cmd": "enrol", "add": ["B", "a", "b"]}, Enrol(add=("a", "b"))),
        ({"cmd": "open_session", "crew": [" a"], "dice_set": "b  2"}, OpenSession(("a",), "B 2")),
    ],
)
def test_what_people_send_is_tidied(message, command):
    assert parse(message) == Request(command)
    request = Request(command, Envelope(seen=3, pin="123456"))
    assert parse(to_message(request, 1)) == request


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"dice": [3, True]}, "roll needs `dice`: a face from 1 to 6 for each die, such as [3,4]."),
        ({"dice": [3, 4.0]}, "roll needs `dice`: a face from 1 to 6 for each die, such as [3,4]."),
        ({"dice": [3, 4], "pin": 123456}, "roll needs `pin`: 6 to 12 digits, in quotes."),
        ({"dice": [3, 4], "preview": 1}, "roll needs `preview`: true or false."),
        (
            {"dcie": [3, 4]},
            "roll: `dcie` is not known here; allowed are id, dice, proposal, thrower, seen, "
            "screen, beat, pressed, follows, late, preview, pin.",
        ),
    ],
)
def test_a_refusal_names_the_field_and_what_it_takes(fields, message):
    assert Desk().refused("roll", **fields) == ("invalid", message)


def test_a_field_that_may_be_null_must_still_be_given():
    reply = Desk().refused("working", player=1, bet="place_6")
    assert reply == ("invalid", "working needs `on`: true, false or null.")
