"""The installer's archive, floor and rebuilt table, each run on the files that it wrote."""

import re
import shutil
from contextlib import ExitStack
from dataclasses import replace

from tablectl.archive.folders import settings_in
from tablectl.config.table.broker import broker_of
from tablectl.config.table.file import load_config, overridden
from tablectl.mqtt.link import Link
from tests.archive.test_archive import has_caught_up
from tests.install.test_installer import ROLL, Installed
from tests.support.clients import TOPICS, Client
from tests.support.programs import Mosquitto, eventually

WANTED = "etc/systemd/system/multi-user.target.wants"


def start_archive(programs, root, broker):
    config = root / "etc/tablectl/archive/config.toml"
    flags = "--config", config, "--broker", broker, "--into", root / "mnt/my stick", "--port", 0
    process = programs.start(root / "opt/tablectl/bin/tablectl", "archive", *flags)
    process.account = broker_of(overridden(load_config(str(config)), broker=str(broker)))
    return process


def try_to_key(stack, account):
    """Gives all that the account may hear."""
    heard = []
    link = Link(account, ["#"], heard.append)
    link.start()
    stack.callback(link.stop)
    for topic in "command/archive", "command/stick", "event", "head":
        eventually(lambda: link.connection).publish(TOPICS(topic), ROLL).wait(10)
    return heard


def test_a_stick_outlives_the_card_and_its_account_can_key_nothing(install, programs, tmp_path):
    root = tmp_path / "root"
    copy = root / "mnt/my stick/t1"
    assert "mount the disk there first" in install("--archive", "/mnt/my stick").stderr
    copy.parent.mkdir(parents=True)
    result = install("--table", "t1", "--archive", "/mnt/my stick/")
    assert result.returncode == 0, result.stderr
    assert (root / WANTED / "tablectl-archive.service").is_symlink()
    table = Installed(root, programs)
    archive = start_archive(programs, root, table.mosquitto.broker)
    with ExitStack() as stack:
        client = Client(stack, table.account("controller"))
        heard = try_to_key(stack, archive.account)
        assert client.send("roll", dice=[3, 3])["event"]["seq"] == 2
        eventually(lambda: has_caught_up(copy, 2) and settings_in(copy))
        assert {message.topic for message in heard} == {
            TOPICS("head"),
            "tablectl-archive/t1/answer",
        }
    archive.kill()
    table.stop()

    assert "for a blank card" in install("--restore", copy).stderr
    for folder in "etc", "var":
        shutil.rmtree(root / folder)
    result = install("--restore", copy)
    assert result.returncode == 0, result.stderr
    assert "the supervisors' PINs" in result.stdout
    assert "password for the broker" not in result.stdout
    table = Installed(root, programs)
    with ExitStack() as stack:
        event = Client(stack, table.account("controller")).send("roll", dice=[2, 4])["event"]
    assert (event["outcome"], event["seq"]) == ("point_made", 4)


def test_a_floor_is_set_up_and_a_table_joins_it_in_one_command_each(
    install, programs, stack, tmp_path
):
    root = tmp_path / "root"
    floor = tmp_path / "floor"
    (floor / "mnt/my stick").mkdir(parents=True)
    flags = "--root", floor, "--floor", "localhost", "--archive", "/mnt/my stick"
    result = install(*flags, "--admit", "t1")
    assert result.returncode == 0, result.stderr
    assert {unit.name for unit in (floor / WANTED).iterdir()} == {
        "tablectl-archive.service",
        "tablectl-pit.service",
    }
    first_pass = (floor / "etc/tablectl/floor/t1.pass").read_bytes()
    assert install("--root", floor, "--admit", "t2").returncode == 0
    assert (floor / "etc/tablectl/floor/t1.pass").read_bytes() == first_pass
    assert "a floor takes only" in install("--root", floor, "--table", "t3").stderr
    settings = re.sub("listener.*", "", (floor / "etc/mosquitto/conf.d/floor.conf").read_text())
    broker = Mosquitto(programs, settings.replace(" /etc/", f" {floor}/etc/")).start().broker

    (tmp_path / "t1.pass").write_bytes(b"\xef\xbb\xbf" + first_pass.replace(b"\n", b"\r\n"))
    assert "is not a pass" in install("--join", floor / "etc/tablectl/floor/floor.pem").stderr
    result = install("--join", tmp_path / "t1.pass")
    assert result.returncode == 0, result.stderr
    assert "another name" in install("--join", floor / "etc/tablectl/floor/t2.pass").stderr
    bridge = root / "etc/mosquitto/conf.d/bridge.conf"
    assert bridge.stat().st_mode & 0o077 == 0
    bridge.write_text(bridge.read_text().replace(":8883", f":{broker.port}"))
    table = Installed(root, programs)
    archive = start_archive(programs, floor, f"localhost:{broker.port}")
    client = Client(stack, table.account("controller"))
    try_to_key(stack, archive.account)
    assert client.send("roll", dice=[3, 3])["event"]["seq"] == 2
    eventually(lambda: has_caught_up(floor / "mnt/my stick/t1", 2))
    pit = broker_of(load_config(str(floor / "etc/tablectl/floor/pit.toml")))
    heard = try_to_key(stack, replace(pit, port=broker.port))
    eventually(lambda: any(message.topic == TOPICS("state") for message in heard))
