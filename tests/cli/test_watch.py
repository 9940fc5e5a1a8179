"""What `tablectl watch` prints of text that other people wrote."""

import json

import pytest

from tablectl.cli.watch import _Screen
from tablectl.mqtt.listener import TopicMessage
from tests.support.tables import cli

HOSTILE = "\x1b]0;x\x07\x9b2J\r\x7f\u202e"
COMMANDS = (
    {"cmd": "bet", "player": 1, "bet": "field", "amount": 1000},
    {"cmd": "roll", "dice": [1, 1]},
    {"cmd": "void", "reason": "REASON"},
)


@pytest.mark.parametrize("as_json", [False, True])
def test_no_control_character_reaches_the_terminal(as_json, capsys):
    replies = cli("play", stdin="\n".join(map(json.dumps, COMMANDS))).stdout
    screen = _Screen(as_json)
    status = {"online": True, "devices": {HOSTILE: {"ok": False, "detail": HOSTILE}}}
    for line in replies.replace("REASON", json.dumps(HOSTILE)[1:-1]).splitlines():
        reply = json.loads(line)
        state = reply["state"] | {"currency": HOSTILE, "game": HOSTILE}
        event = reply["event"] | {"at": "2026-12-24T20:00:00+00:00"}
        for topic, value in ("state", state), ("status", status), ("event", event):
            screen.hear(TopicMessage(topic=topic, value=value, retained=False))
        screen.show_faults(HOSTILE)
    printed = "".join(capsys.readouterr())
    assert all(word in printed.lower() for word in ("fault", "pay", "void"))
    assert printed.replace("\n", "").isprintable()
