"""Who may set a table up, and when."""

import json

import pytest

from tablectl.controller.sent import Sent
from tablectl.sim.hardware import SimulatedHardware
from tablectl.table.throws.readings import Reading
from tests.support.clients import Client, running, write_config
from tests.support.programs import eventually
from tests.support.setting_up import KEY
from tests.support.supervisors import PIN, with_supervisor
from tests.support.tables import cli

OTHER_KEY = "z" * 12


def test_it_needs_a_supervisor_and_nothing_at_stake(table):
    table = table(with_supervisor(table.folder))
    table.send("bet", player=1, bet="pass", amount=1000)
    refusal = table.send("open_setup", key=KEY, pin=PIN)
    assert (refusal["reason"], "no bet up" in refusal["message"]) == ("not_now", True)
    table.send("bet", player=1, bet="pass", amount=0)
    assert table.send("open_setup", key=KEY)["reason"] == "needs_pin"
    assert table.send("open_setup", key=KEY, pin="111111")["reason"] == "wrong_pin"
    assert table.step("house", preset="us")["reason"] == "not_setting_up"
    table.open(pin=PIN)
    table.change("house", preset="us")
    table.done()
    assert table.send("events", after=0)["events"][-2]["supervisor"] == "night boss"


def test_a_point_with_no_bet_on_it_outlasts_set_up_and_new_rules(table):
    table = table('rules = "crapless"')
    table.send("roll", dice=[1, 2])
    assert "point is 3" in table.open().step("house", preset="us")["message"]
    table.change("house", minimum=2500)
    state = table.done()["state"]
    assert (state["point"], state["rules"]) == (3, "crapless, amended")
    assert table.send("roll", dice=[2, 1])["event"]["outcome"] == "point_made"
    assert cli("audit", "--config", table.config).exit_code == 0


def test_nothing_is_played_meanwhile_and_the_journal_shows_the_gap(table):
    table = table().open()
    assert table.send("rolls")["state"]["setting_up"]
    for cmd, fields in ("roll", {"dice": [3, 4]}), ("seat", {"players": [1]}), ("dice_out", {}):
        assert table.send(cmd, **fields)["reason"] == "not_now"
    table.change("house", accept="shadow")
    table.done()
    assert table.send("roll", dice=[3, 4])["state"]["accept"] == "shadow"
    events = table.send("events", after=0)["events"]
    kinds = ["rules", "open_setup", "settings", "close_setup", "roll"]
    assert [event["type"] for event in events] == kinds
    assert KEY not in str(events)
    listing = cli("journal", "list", "--config", table.config).stdout
    assert 'settings changed: config.toml: accept = "shadow"' in listing
    assert cli("audit", "--config", table.config).exit_code == 0


def test_a_reading_that_arrives_as_the_table_closes_is_no_roll(table):
    table = table('accept = "auto"')
    eventually(lambda: table.send("rolls")["ok"])
    loop = table._runner._loop
    opening = json.dumps({"cmd": "open_setup", "key": KEY, "id": 1}).encode()
    announce = loop._on_event

    def with_a_throw_just_after(event):
        loop.parts.intake.inbox.put(Reading("camera", (3, 4), began=0, rested=1))
        announce(event)

    loop._on_event = with_a_throw_just_after
    loop.parts.intake.inbox.put(Sent(opening, "box"))
    eventually(lambda: table.step("look", tab="pins")["ok"])
    kinds = [event["type"] for event in table.send("events", after=0)["events"]]
    assert kinds == ["rules", "open_setup"]


def test_a_crash_in_set_up_leaves_the_table_open(mosquitto, programs, stack, tmp_path):
    config = write_config(tmp_path, mosquitto.broker, "setup = true")
    service = programs.tablectl("run", "--config", config)
    client = Client(stack, mosquitto.broker)
    assert client.send("open_setup", key=KEY)["ok"]
    service.kill()
    service.wait()
    programs.tablectl("run", "--config", config)
    eventually(lambda: client.events("close_setup"))
    assert client.send("roll", dice=[3, 4])["ok"]


def test_only_the_page_that_opened_it_may_work_until_another_takes_over(table):
    table = table().open()
    drafted = table.step("house", accept="auto")["setup"]["changes"]
    assert table.step("changes", OTHER_KEY)["setup"]["changes"] == drafted
    assert table.step("close", OTHER_KEY)["reason"] == "not_setting_up"
    table.open(OTHER_KEY)
    assert table.step("house", preset="us")["reason"] == "not_setting_up"
    assert table.step("done", OTHER_KEY)["ok"]
    assert 'accept = "auto"' in table.config.read_text()


def test_a_page_that_has_gone_does_not_keep_the_table_closed(table, monkeypatch):
    table = table().open()
    monkeypatch.setattr("tablectl.setup.runner.ABANDONED_S", 0)
    table.wait_until_open()
    assert "station" not in eventually(lambda: table.client.events("close_setup"))[0]
    assert table.send("roll", dice=[3, 4])["ok"]


def test_a_config_that_was_spoilt_by_hand_does_not_keep_it_closed_either(table):
    table = table().open()
    table.change("house", accept="shadow")
    table.done()
    table.open().change("house", language="fr")
    table.config.write_text("accept = maybe")
    assert "not valid TOML" in table.step("house", preset="us")["message"]
    assert "not valid TOML" in table.step("done")["message"]
    table.close()
    table.client.device("config", ok=False, saying="the last good config stands")
    assert table.send("roll", dice=[3, 4])["state"]["accept"] == "shadow"


def test_electronic_dice_are_enrolled_and_their_trial_throws_never_come_back(table, stack):
    hardware = stack.enter_context(SimulatedHardware(1))
    hardware.bridge.batteries = {"1": 90, "2": 85}
    table = table('accept = "auto"', hardware=hardware).open()
    assert table.change("serial", port="bridge") == ['config.toml: serial.port = "bridge"']
    eventually(lambda: len(table.look("dice")["dice"]["dice"]) == 2)
    table.change("enrol", die="1", counts=True)
    assert table.change("enrol", die="2", counts=True)[-1] == "Electronic dice that count: 1, 2"
    assert table.send("rolls")["state"]["enrolled"] == []
    table.look("house")
    hardware.bridge.throw([6, 6], dice="12")
    held = table._runner._page.work.__self__._context.bridge
    eventually(lambda: held._last_throw and not held.serial.bridge_holds_reports)
    table.done()
    table.client.device("serial", ok=True)
    hardware.bridge.throw([1, 2], dice="12")
    heard = eventually(lambda: table.client.events("roll") + table.client.events("proposal"))
    assert [event.get("dice") for event in heard] == [[1, 2]]


def test_a_table_that_does_not_allow_it_says_how_to(mosquitto, stack, tmp_path):
    with running(write_config(tmp_path, mosquitto.broker)):
        assert (
            "setup = true" in Client(stack, mosquitto.broker).send("open_setup", key=KEY)["message"]
        )


def test_run_allows_it_if_the_config_does(mosquitto, programs, stack, tmp_path):
    config = write_config(tmp_path, mosquitto.broker, "setup = true")
    service = programs.tablectl("run", "--config", config)
    client = Client(stack, mosquitto.broker)
    assert client.send("open_setup", key=KEY)["ok"]
    eventually(lambda: client.send("setup", key=KEY, step="look", values={"tab": "pins"})["ok"])
    service.terminate()
    assert service.wait() == 0
    assert "open again after set-up" in cli("journal", "list", "--config", config).stdout


@pytest.mark.parametrize(
    "cmd", ['"open_setup"', '"setup","step":"close"', '"file","record":"report"']
)
def test_play_has_no_set_up_and_no_files(cmd):
    assert '"ok":false' in cli("play", stdin=f'{{"cmd":{cmd},"key":"{KEY}"}}').stdout
