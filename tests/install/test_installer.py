"""What the installer lays out is run here: its tablectl, its config, and Mosquitto on its files."""

import json
import re
import subprocess
from contextlib import ExitStack
from dataclasses import replace

import pytest

from tablectl.mqtt.link import Link
from tests.support.clients import TOPICS, Client
from tests.support.pages import key_roll, shows
from tests.support.programs import Mosquitto, eventually
from tests.support.supervisors import PIN

ROLL = {"cmd": "roll", "dice": [6, 6], "id": "forged"}


class Installed:
    def __init__(self, root, programs):
        self.root, self.config = root, root / "etc/tablectl/config.toml"
        self.program = root / "opt/tablectl/bin/tablectl"
        files = sorted((root / "etc/mosquitto/conf.d").glob("*.conf"), reverse=True)
        settings = "".join(file.read_text() for file in files)
        self.mosquitto = Mosquitto(
            programs, re.sub("listener.*", "", settings).replace(" /etc/", f" {root}/etc/")
        ).start()
        self.flags = "--config", self.config, "--broker", self.mosquitto.broker
        self.service = programs.start(
            self.program, "run", *self.flags, "--data", root / "var/lib/tablectl"
        )

    def account(self, name):
        password = (self.root / f"etc/tablectl/accounts/{name}.password").read_text()
        return replace(self.mosquitto.broker, username=name, password=password)

    def stop(self):
        self.service.terminate()
        self.service.wait()
        self.mosquitto.stop()


def kept(root):
    files = [*(root / "etc/tablectl").rglob("*.*"), *(root / "var/lib/tablectl").iterdir()]
    return {path: path.read_bytes() for path in files}


def test_a_table_installs_plays_and_upgrades(install, programs, page, stack, tmp_path):
    result = install("--table", "t1")
    assert result.returncode == 0, result.stderr
    table = Installed(root := tmp_path / "root", programs)
    station = programs.start(table.program, "station", *table.flags, "--port", 0)
    page.goto(eventually(lambda: re.search(r"http\S+/", station.output()))[0])
    key_roll(page, 33)
    shows(page, puck="ON6")
    enrol = [table.program, "supervisor", "box", "--config", table.config]
    subprocess.run(enrol, input=f"{PIN}\n{PIN}\n", text=True, check=True, start_new_session=True)
    table.stop()

    table.config.write_text(table.config.read_text() + "port = 8081\n")
    before = kept(root)
    assert install("--station", "base", "--sensor", "tray").returncode == 0
    assert before.items() < kept(root).items()
    secret = [
        path for path in (root / "etc").rglob("*") if re.search(r"password|\.json", path.name)
    ]
    assert [path.stat().st_mode & 0o077 for path in secret] == [0] * 7
    assert (root / "etc/systemd/system/multi-user.target.wants/tablectl.service").is_symlink()
    assert "tablectl-station:x" in (root / "etc/passwd").read_text()
    table = Installed(root, programs)
    # Its client holds all that it hears to the schemas, so it must leave before the next check.
    with ExitStack() as first:
        check_the_accounts(table, first)
    check_the_sensors_account(table, stack)


def check_the_sensors_account(table, stack):
    password = (table.root / "etc/tablectl/accounts/sensors/tray.password").read_text()
    account = replace(table.mosquitto.broker, username="sensor.tray", password=password)
    by_controller = []
    by_sensor = []
    controller = connected(stack, table.account("controller"), by_controller)
    sensor = connected(stack, account, by_sensor)
    forbidden = "event state status command/tray command/sensor.tray reading/other receipt/tray"
    for topic in *forbidden.split(), "sensor/tray", "reading/tray":
        sensor.publish(TOPICS(topic), "forged").wait(10)
    for topic in "command/box", "reply/box", "receipt/other", "state", "receipt/tray":
        controller.publish(TOPICS(topic), {}).wait(10)
    eventually(lambda: by_sensor and TOPICS("receipt/tray") in [m.topic for m in by_controller])
    assert [(m.topic, m.payload) for m in by_sensor] == [(TOPICS("receipt/tray"), b"{}")]
    got_through = [m.topic for m in by_controller if m.payload == b'"forged"']
    assert got_through == [TOPICS("sensor/tray"), TOPICS("reading/tray")]


def connected(stack, account, heard):
    link = Link(account, ["#"], heard.append)
    link.start()
    stack.callback(link.stop)
    return eventually(lambda: link.connection)


def check_the_accounts(table, stack):
    everything = Client(stack, table.account("controller"))
    assert everything.send("dice_out")["state"]["point"] == 6
    heard = {name: [] for name in ("viewer", "base")}
    for name, messages in heard.items():
        # It takes the id by which the controller would be known, and leaves a will.
        link = Link(
            table.account(name),
            ["#"],
            messages.append,
            will=(TOPICS("status"), {"forged": 1}),
            client_id=TOPICS(),
        )
        link.start()
        connection = eventually(lambda link=link: link.connection)
        for topic in (
            "event",
            "state",
            "status",
            "head",
            "reply/stick",
            "command/stick",
            "command/viewer",
            "command/keypad",
        ):
            connection.publish(TOPICS(topic), ROLL, retain=True).wait(10)
        connection.publish(
            TOPICS("command", "base"), {"cmd": "no_roll", "id": 1, "reason": name}
        ).wait(10)
        everything.send("void", pin=PIN, preview=True)
        everything.send("dice_out")
        eventually(lambda messages=messages: any(m.topic == TOPICS("event") for m in messages))
        connection._client.socket().shutdown(2)
        link.stop()

    events = everything.send("events", after=2)["events"]
    assert [(e["type"], e["station"], e["reason"]) for e in events if e["type"] != "dice_out"] == [
        ("no_roll", "base", "base")
    ]
    assert "forged" not in json.dumps(everything.heard)
    assert all(status["online"] for status in everything.heard["status"])
    private = {
        name: {m.topic for m in messages if m.topic.count("/") > 2}
        for name, messages in heard.items()
    }
    assert private == {"viewer": set(), "base": {TOPICS("reply", "base")}}
    stranger = Link(table.mosquitto.broker, ["#"], print)
    stranger.start()
    stack.callback(stranger.stop)
    assert "Not authorized" in eventually(lambda: stranger.trouble)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--station", "Viewer"], "taken"),
        (["--station", "a/#"], "letters"),
        (["--sensor", "a/#"], "small letters"),
        (["--table"], "needs a value"),
        (["--allow-setup", "--forbid-setup"], "only one"),
        (["--rollback", "--allow-setup"], "do not go with"),
        (["-x"], "not an option"),
    ],
)
def test_bad_arguments_are_refused_before_anything_is_done(install, tmp_path, arguments, said):
    result = install(*arguments)
    assert (result.returncode, said in result.stderr, list((tmp_path / "root").iterdir())) == (
        2,
        True,
        [],
    )
