"""Every `Client` also holds what it hears to the schemas. Here the traffic is of every kind."""

import json

import pytest
from jsonschema import Draft202012Validator

from tablectl.rules.refusal import Refusal
from tablectl.sim.hardware import SimulatedHardware
from tablectl.wire.commands import COMMANDS, parse
from tests.support.clients import Client, running, write_config
from tests.support.programs import eventually
from tests.support.schemas import conforms, validator
from tests.support.tables import cli

DEVICES = '[camera]\ndevice = "x"\npreview = true\n[serial]\nport = "x"\n[lamps.pins]\npuck_on = 5'
NIGHT = """
    open_session crew=["box"] dice_set="a"; seat players=[1,2,3]; enrol add=["1","2"]; dice_out
    bet player=1 bet="place_6" amount=1200; working player=1 bet="place_6" on=true; roll dice=[3,3]
    bet player=2 bet="come" amount=1000; roll dice=[2,2]; pass_dice player=3; no_roll
    bet player=3 bet="lay_5" amount=3000; void preview=true; correct dice=[3,4]; void
    spread player=2 bet="inside" amount=4400; recall; recall before=9
    change_dice dice_set="b"; roll dice=[3,4]; payout bet="field" amount=700; picture seq=2; rolls
    amend roll=10 dice=[4,4]; note text="seen" roll=10; adjust player=1 net=-100 reason="overpaid"
    hold roll=10; release roll=10
    roll dice=[3,4]; bet player=1 bet="pass" amount=1000; roll dice=[5,6]; same_bet player=1
    roll dice=[2,2]; full_odds player=1; correct dice=[5,5]; remake; roll dice=[3,4]
    change game="barbudi"; new_draw; draw player=1 die=6; draw player=2 die=1; draw player=3 die=1
    mend_draw players=[1,2,3] dice=[6,2,1]
    decline; undo; decline; stake amount=1000 two_shot=true; cover player=3 amount=500
    side_bet for_shooter=1 for_fader=2 amount=100; roll dice=[6,6]; same_again
    mend_wager for_shooter=1 for_fader=2 was=100 amount=200 side_bet=true
    turn thrower=2; roll dice=[5,6]
    second_shot agreed=false; settle_up; change_crew crew=["stick"]
    limits minimum=100; count kind="fill" denominations=[[500,20]]; close_session; events after=0
    file key="a1b2c3d4e5f6" record="export"
"""


def test_real_traffic_of_every_kind_fits(mosquitto, stack, tmp_path):
    client, hardware = Client(stack, mosquitto.broker), stack.enter_context(SimulatedHardware(1))
    stack.enter_context(running(write_config(tmp_path, mosquitto.broker, "", DEVICES), hardware))
    client.device("camera", True)
    hardware.throw([5, 6])
    (proposal,) = eventually(lambda: client.events("proposal"))
    sent = [{"cmd": "confirm", "proposal": proposal["seq"]}]
    for cmd, *fields in (line.split() for line in NIGHT.strip().replace(";", "\n").splitlines()):
        sent.append(
            {"cmd": cmd} | {key: json.loads(text) for key, text in (f.split("=") for f in fields)}
        )
    for command in sent:
        conforms("command", command | {"id": 1})
        assert client.send(**command)["ok"], command
    assert not client.send("roll")["ok"]
    # The tests of set-up hold its own replies and events to the schemas.
    assert {command["cmd"] for command in sent} == set(COMMANDS) - {"open_setup", "setup"}

    heard = {topic.partition("/")[0]: list(values) for topic, values in list(client.heard.items())}
    published = json.loads(cli("schema").stdout)
    assert {*heard, "command", "reading", "sensor", "receipt"} == set(published)
    for topic, values in heard.items():
        Draft202012Validator.check_schema(published[topic])
        for value in values:
            conforms(topic, value)
    event = heard["event"][-1]
    assert not any(validator("event").is_valid(event | odd) for odd in ({"seq": "1"}, {"new": 1}))


@pytest.mark.parametrize(
    "command",
    [
        {"cmd": "roll"},
        {"cmd": "roll", "dice": [3, 7]},
        {"cmd": "roll", "dice": [3, 4], "dcie": 1},
        {"cmd": "seat", "players": [1, 1]},
        {"cmd": "void", "pin": 123456},
        {"cmd": "open_session", "crew": [" "]},
    ],
)
def test_the_schema_refuses_what_the_table_refuses(command):
    assert not validator("command").is_valid(command | {"id": 1})
    with pytest.raises(Refusal):
        parse(command)


def test_they_can_be_written_as_files(tmp_path):
    cli("schema", "--out", tmp_path / "schemas")
    assert json.loads((tmp_path / "schemas/head.schema.json").read_text())["required"] == [
        "seq",
        "hash",
    ]
