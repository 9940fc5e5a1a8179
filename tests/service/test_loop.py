"""The service on a thread, with a real broker and journal."""

import json
import sqlite3
from contextlib import closing
from itertools import chain

import pytest

from tablectl.mqtt.broker.embedded import embedded_broker
from tablectl.mqtt.link import Link
from tablectl.mqtt.rate import RateLimit
from tablectl.sim.film import SimulatedPlay
from tablectl.sim.hardware import SimulatedHardware
from tests.support.clients import TOPICS, Client, running, write_config
from tests.support.programs import Mosquitto, eventually, password_file
from tests.support.tables import as_json
from tests.support.video import record

SERIAL = '[serial]\nport = "simulated"\n[lamps.pins]\npuck_off = 5\npuck_6 = 6'


@pytest.fixture(params=["embedded", "mosquitto"])
def broker(request, stack):
    if request.param == "embedded":
        return stack.enter_context(embedded_broker(0))
    return request.getfixturevalue("mosquitto").broker


@pytest.fixture
def serial_table(tmp_path, stack):
    broker = stack.enter_context(embedded_broker(0))
    hardware, client = stack.enter_context(SimulatedHardware(1)), Client(stack, broker)
    return write_config(tmp_path, broker, sections=SERIAL), hardware, client


def publish_raw(client, payload, station="raw", retain=False):
    client.link.connection.publish_text(TOPICS("command", station), payload, retain=retain).wait(10)


def test_topics(broker, tmp_path, stack):
    client = Client(stack, broker)
    with running(write_config(tmp_path, broker)):
        reply = client.send("roll", dice=[3, 3])
        assert eventually(lambda: client.events("roll")) == [reply["event"]]
        latecomer = Client(stack, broker)
        assert latecomer.latest("state") == reply["state"]
        assert latecomer.latest("status")["online"]
    assert eventually(lambda: client.latest("status")["online"] is False)


def test_a_subscriber_gets_only_the_retained_messages_that_it_asked_for(broker, tmp_path, stack):
    client, heard = Client(stack, broker), []
    stack.enter_context(running(write_config(tmp_path, broker)))
    client.send("dice_out")
    link = Link(broker, [TOPICS("head")], heard.append)
    link.start()
    stack.callback(link.stop)
    client.send("roll", dice=[3, 3])
    eventually(
        lambda: any(
            b'"seq":3' in message.payload for message in heard if message.topic == TOPICS("head")
        )
    )
    assert {message.topic for message in heard} == {TOPICS("head")}


def test_malformed_commands_are_refused_and_play_goes_on(broker, tmp_path, stack):
    client = Client(stack, broker)
    stack.enter_context(running(write_config(tmp_path, broker)))
    client.send("dice_out")
    bad = [b"", b"\xff\xfe", b"[]", b"[" * 60_000, b" " * 70_000, b'{"cmd":"roll","dice":[3,3]}']
    bad += [b'{"cmd":"roll","dice":[3,3],"id":{}}', b'{"cmd":"roll","dice":[3,9],"id":7}']
    bad.insert(0, b'{"cmd":"roll","dice":[3,3],"dice":[3,4],"id":8}')
    for payload in bad:
        publish_raw(client, payload)
    eventually(lambda: len(client.heard["reply/raw"]) == len(bad))
    assert {reply["reason"] for reply in client.heard["reply/raw"]} == {"invalid"}
    assert client.heard["reply/raw"][-1]["id"] == 7
    assert client.send("roll", dice=[2, 2])["event"]["seq"] == 3


def test_a_retained_command_is_not_obeyed(broker, tmp_path, stack):
    client = Client(stack, broker)
    publish_raw(client, json.dumps({"cmd": "roll", "dice": [3, 3], "id": 1}), retain=True)
    stack.enter_context(running(write_config(tmp_path, broker)))
    assert client.send("dice_out")["state"]["point"] is None


def test_a_station_that_sends_too_fast_is_refused_alone(broker, tmp_path, stack):
    client = Client(stack, broker)
    stack.enter_context(running(write_config(tmp_path, broker, "commands_per_second = 2")))
    client.device("broker", True)
    for n in range(40):
        publish_raw(client, json.dumps({"cmd": "dice_out", "id": n}))
    eventually(lambda: len(client.heard["reply/raw"]) == 40)
    assert {reply.get("reason") for reply in client.heard["reply/raw"]} == {None, "too_fast"}
    assert client.send("dice_out")["ok"]


def test_the_rate_limit_allows_its_rate_for_ever():
    steady, fast = RateLimit(500), RateLimit(500)
    assert all(steady.allows("a", n / 500) for n in range(10_000))
    assert sum(fast.allows("a", n / 1000) for n in range(10_000)) == pytest.approx(6000, abs=2)


def test_play_goes_on_without_the_broker_and_the_events_follow(mosquitto, tmp_path, stack):
    hardware = stack.enter_context(SimulatedHardware(1))
    config = write_config(tmp_path, mosquitto.broker, 'accept = "auto"', SERIAL)
    loop, client = stack.enter_context(running(config, hardware)), Client(stack, mosquitto.broker)
    client.device("serial", True)
    client.send("dice_out")
    mosquitto.stop()
    hardware.bridge.throw([2, 4])
    eventually(lambda: hardware.level(6))
    assert loop.parts.recorded.journal.published < 3
    mosquitto.start()
    eventually(lambda: loop.parts.recorded.journal.published == 3)
    eventually(lambda: client.latest("state")["point"] == 6)
    assert client.send("roll", dice=[3, 4])["event"]["outcome"] == "seven_out"


def test_missing_devices_are_reported_and_the_keypad_works(tmp_path, stack):
    broker = stack.enter_context(embedded_broker(0))
    devices = '[camera]\ndevice = "nothing"\n[serial]\nport = "nowhere"'
    stack.enter_context(running(write_config(tmp_path, broker, sections=devices)))
    client = Client(stack, broker)
    client.device("camera", False, f"there is no camera at {tmp_path}/nothing")
    client.device("serial", False, "is it plugged in?")
    assert client.send("roll", dice=[3, 3])["state"]["point"] == 6


def test_a_video_file_serves_as_the_camera(tmp_path, stack):
    film, broker = SimulatedPlay(2), stack.enter_context(embedded_broker(0))
    record(tmp_path / "night.avi", film.wait(0.3), film.throw([2, 4]), film.wait(1))
    devices = '[camera]\nvideo = "night.avi"\n[lamps.pins]\npuck_6 = 6'
    hardware, client = stack.enter_context(SimulatedHardware(1)), Client(stack, broker)
    stack.enter_context(running(write_config(tmp_path, broker, sections=devices), hardware))
    client.device("camera", False, "the video has ended")
    client.send("confirm", proposal=client.latest("state")["proposal"]["seq"])
    assert hardware.level(6)


def test_serial_noise_and_unplugging(serial_table, stack):
    config, hardware, client = serial_table
    stack.enter_context(running(config, hardware))
    client.device("serial", True)
    hardware.bridge.write(b"AT+GCAP\r\n\x00\xff$TD1 rest 6 6 *00000000\n")
    client.device("serial", True, "garbled")
    hardware.bridge.unplug()
    client.device("serial", False, "plugged in")
    hardware.bridge.plug_in()
    client.device("serial", True)
    hardware.bridge.throw([1, 5])
    (proposal,) = eventually(lambda: client.events("proposal"))
    assert proposal["dice"] == [1, 5]


def test_a_throw_made_while_the_service_was_down_is_asked_once(serial_table):
    config, hardware, client = serial_table
    for faces in [1, 5], [2, 2]:
        hardware.bridge.throw(faces)
        with running(config, hardware) as loop:
            eventually(lambda: loop.parts.recorded.table.waiting)
            (throw,) = loop.parts.recorded.table.waiting
            throw = as_json(throw)
            assert throw.get("dice", throw.get("guess")) == faces
            client.send("no_roll")


def test_a_throw_that_awaits_the_second_sensor_outlasts_a_stop(tmp_path, stack, monkeypatch):
    monkeypatch.setattr("tablectl.table.throws.agreement.PATIENCE_S", 999)
    broker, hardware = (
        stack.enter_context(embedded_broker(0)),
        stack.enter_context(SimulatedHardware(1)),
    )
    config = write_config(tmp_path, broker, sections=f'[camera]\ndevice = "x"\n{SERIAL}')
    with running(config, hardware) as loop:
        hardware.perform(chain(hardware.film.throw([2, 4]), hardware.film.wait(1))).wait()
        assert not loop.parts.recorded.table.waiting
    assert "camera reads 2-4" in loop.parts.recorded.table.waiting[0].sighting.reason


def test_a_journal_that_cannot_be_written_stops_play_visibly(serial_table, tmp_path, stack):
    config, hardware, client = serial_table
    stack.enter_context(running(config, hardware))
    client.device("serial", True)
    assert hardware.level(5)
    with closing(sqlite3.connect(tmp_path / "data/journal.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        hardware.bridge.throw([2, 4])
        client.device("journal", False, "locked")
        assert client.send("roll", dice=[3, 3])["reason"] == "journal_failed"
        assert not (hardware.level(5) or hardware.level(6))
    client.device("journal", True)
    (proposal,) = eventually(lambda: client.events("proposal"))
    assert proposal["reason"] == "serial reads 2-4, which could not be recorded at the time"


def test_edited_rules_wait_for_a_clear_table(tmp_path, stack):
    broker = stack.enter_context(embedded_broker(0))
    client = Client(stack, broker)
    with running(write_config(tmp_path, broker)):
        client.send("roll", dice=[3, 3])
    edited = write_config(tmp_path, broker, 'rules = "us"')
    with running(edited):
        client.device("rules", False, "the point is 6")
        assert client.send("roll", dice=[3, 3])["state"]["rules"] == "european"
    with running(edited):
        assert client.send("dice_out")["state"]["rules"] == "us"


def test_a_broker_account(programs, tmp_path, stack, caplog):
    accounts = password_file(tmp_path / "accounts", table="s3cret")
    broker = Mosquitto(programs, f"password_file {accounts}").start().broker
    config = write_config(tmp_path, broker, sections='username = "table"\npassword_file = "pw"')
    (tmp_path / "pw").write_text("wrong")
    with running(config):
        eventually(lambda: "refused us: Not authorized" in caplog.text)
    (tmp_path / "pw").write_text("s3cret\r\n")
    with running(config) as loop:
        assert eventually(lambda: loop.parts.recorded.journal.published == 1)
