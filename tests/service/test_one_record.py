"""There is one record, and nothing that people do stops it being published."""

import shutil
import sys
import threading
from pathlib import Path

import pytest

from tablectl.config.house import file as house_file
from tablectl.config.supervisors_file import Roster
from tests.support.clients import Client, running, write_config
from tests.support.programs import Mosquitto, eventually
from tests.support.supervisors import PIN, with_supervisor
from tests.support.tables import cli

SUBSCRIBER = Path(__file__).parents[2] / "docs/subscriber.py"


def by_command(config, backup):
    assert (
        "Events 3 to 12 are not in it"
        in cli("journal", "restore", backup, "--config", config).stdout
    )
    assert len(list(backup.parent.glob("data/replaced-*/journal.sqlite"))) == 1


def by_copying_the_backup(config, backup):
    shutil.copy(backup, backup.parent / "data/journal.sqlite")


def by_copying_the_journal(config, backup):
    shutil.copy(backup.with_name("old data") / "journal.sqlite", backup.parent / "data")


def by_copying_the_whole_folder(config, backup):
    """Only the broker now knows how far the table had got."""
    shutil.rmtree(backup.parent / "data")
    shutil.copytree(backup.with_name("old data"), backup.parent / "data")


@pytest.mark.parametrize(
    "restore",
    [by_command, by_copying_the_backup, by_copying_the_journal, by_copying_the_whole_folder],
)
def test_after_a_restore_no_number_is_used_again(restore, mosquitto, programs, stack, tmp_path):
    broker = mosquitto.broker
    config = write_config(tmp_path, broker)
    client = Client(stack, broker)
    subscriber = programs.start(sys.executable, SUBSCRIBER, broker.host, broker.port, "t1")
    eventually(lambda: "listening" in subscriber.output())
    with running(config):
        client.send("roll", dice=[3, 3])
        cli("journal", "backup", "--config", config, tmp_path / "backup")
    shutil.copytree(tmp_path / "data", tmp_path / "old data")
    with running(config):
        for _ in range(10):
            client.send("roll", dice=[1, 2])
        assert (
            "already using"
            in cli("journal", "restore", tmp_path / "backup", "--config", config).stderr
        )

    restore(config, tmp_path / "backup")
    with running(config):
        client.device("record", ok=False)
        assert client.send("roll", dice=[2, 2])["event"]["seq"] == 14
        eventually(lambda: "roll 14: [2, 2]" in subscriber.output())
        assert client.send("void")["ok"]
        assert client.send("void")["event"]["voided_dice"] == [3, 3]
    (restored,) = client.events("restored")
    assert (restored["seq"], restored["backup_ends"]) == (13, 2)
    assert "the journal was restored" in subscriber.output()
    assert subscriber.output().count("[3, 3]") == 1
    for command in "journal verify", "audit":
        assert cli(*command.split(), "--config", config).exit_code == 0
    with running(config):
        assert client.send("dice_out")["event"]["seq"] == 17


def test_a_new_journal_under_an_old_name_starts_from_one(mosquitto, stack, tmp_path):
    config = write_config(tmp_path, mosquitto.broker)
    client = Client(stack, mosquitto.broker)
    for _ in range(2):
        with running(config):
            assert [client.send("dice_out")["event"]["seq"] for _ in range(2)] == [2, 3]
        (tmp_path / "data/journal.sqlite").unlink()


def test_a_second_controller_stands_down_and_says_why(mosquitto, programs, stack, tmp_path):
    config = write_config(tmp_path, mosquitto.broker)
    client = Client(stack, mosquitto.broker)
    with running(config):
        client.send("roll", dice=[3, 3])
        second = programs.tablectl("run", "--config", config, "--data", tmp_path / "other")
        assert second.wait(60) == 2
        assert "another controller is already running table t1" in second.output()
        assert client.send("roll", dice=[3, 4])["event"]["outcome"] == "seven_out"
        assert all(status["online"] for status in client.heard["status"])
        assert len(client.events("rules")) == 1


def test_a_void_that_is_too_large_to_publish_whole(programs, stack, tmp_path):
    broker = Mosquitto(programs, "allow_anonymous true\nmax_packet_size 4000000").start().broker
    client = Client(stack, broker)
    with running(write_config(tmp_path, broker, 'game = "barbudi"')):
        client.send("seat", players=[1, 2])
        for player, die in (1, 6), (2, 1):
            client.send("draw", player=player, die=die)
        client.send("roll", dice=[2, 5])
        for _ in range(700):
            assert client.send("turn", thrower=1, reason="🎲" * 500)["ok"]
        reply = client.send("void")
        assert (reply["ok"], reply["abridged"], len(reply["event"]["undone"])) == (True, True, 700)
        client.send("roll", dice=[6, 6])
        eventually(lambda: len(client.events("roll")) == 2)
        assert client.events("void")[0]["abridged"]
        assert client.send("events", after=reply["event"]["seq"] - 2)["ok"]


@pytest.mark.parametrize(
    "slow", [(Roster, "hashed"), (house_file, "read_toml")], ids=["PIN", "rules"]
)
def test_the_game_goes_on_during_a_slow_check(slow, crewed, monkeypatch):
    table = crewed()
    checking = threading.Event()
    carry_on = threading.Event()
    check = getattr(*slow)

    def held_up(*given):
        checking.set()
        carry_on.wait(60)
        return check(*given)

    monkeypatch.setattr(*slow, held_up)
    change = {"rules": 'currency = "£"', "seen": None}
    assert table.press("box", "change", **change)["reason"] == "needs_pin"
    assert not checking.is_set()
    changing = threading.Thread(target=lambda: table.press("box", "change", **change, pin=PIN))
    changing.start()
    assert checking.wait(60)
    assert table.send("roll", dice=[3, 4])["ok"]
    carry_on.set()
    changing.join()
    assert table.state()["currency"] == "£"


def test_a_stations_commands_keep_their_order_behind_a_pin(crewed):
    table = crewed()
    table.send("roll", dice=[2, 2])
    for command in {"cmd": "void", "pin": PIN, "id": 1}, {"cmd": "roll", "dice": [3, 4], "id": 2}:
        table.client.link.connection.publish("tablectl/t1/command/program", command)
    eventually(lambda: len(table.client.heard["reply/program"]) == 2)
    assert table.state()["last"]["outcome"] == "natural"


def test_a_restart_remembers_the_wrong_pins(mosquitto, stack, tmp_path):
    config = write_config(tmp_path, mosquitto.broker, with_supervisor(tmp_path))
    client = Client(stack, mosquitto.broker)
    with running(config):
        for digit in "12345":
            assert client.send("note", text="x", pin=digit * 6)["reason"] == "wrong_pin"
    with running(config):
        assert client.send("note", text="x", pin=PIN)["reason"] == "locked"


def test_a_reused_id_is_marked_and_simulated_hardware_is_on_record(crewed):
    table = crewed()
    for dice in [3, 4], [1, 1]:
        command = {"cmd": "roll", "dice": dice, "id": "once"}
        table.client.link.connection.publish("tablectl/t1/command/program", command)
    eventually(lambda: len(table.client.heard["reply/program"]) == 2)
    first, second = table.client.heard["reply/program"]
    assert "repeat" not in first
    assert second == first | {"repeat": True}
    assert first["event"]["simulated"]
