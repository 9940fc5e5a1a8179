import re
import threading
import time

import pytest

from tablectl.config.lamps.lamp_map import ready_map
from tablectl.config.table.file import load_config
from tablectl.doctor import faces, machine, sensors
from tablectl.doctor.checks import run_checks
from tablectl.doctor.finding import Result
from tablectl.mqtt.link import Broker
from tablectl.service.wiring import serial_of
from tablectl.sim.hardware import SimulatedHardware
from tablectl.table.throws.readings import Expected
from tests.support import leds
from tests.support.clients import running, write_config
from tests.support.programs import Mosquitto, eventually, free_port
from tests.support.tables import cli

DEVICES = """[camera]\ndevice = "video9"\n[serial]\nport = "tty9"
[lamps.chain]\ndriver = "sk9822"\nmap = "barbudi"\n[buttons]\nconfirm = 5\nno_roll = 6\n"""


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(sensors, "HEARTBEATS_S", 0.6)


def failures(result):
    return {line.split()[1]: line for line in result.stdout.splitlines() if line.startswith("FAIL")}


def test_a_sound_table(tmp_path, mosquitto):
    result = cli(
        "doctor", "--simulate", "--config", write_config(tmp_path, mosquitto.broker, "", DEVICES)
    )
    assert result.exit_code == 0, result.output
    checked = {line.split()[1] for line in result.stdout.splitlines() if re.match("ok|note", line)}
    assert checked == {
        "config",
        "camera",
        "bridge",
        "dice",
        "lamps",
        "buttons",
        "broker",
        "disk",
        "clock",
    }
    assert not (tmp_path / "data").exists()


def test_each_missing_part_comes_with_its_remedy(tmp_path):
    config = write_config(
        tmp_path, Broker("127.0.0.1", free_port()), "", DEVICES + '[keypad]\ndevice = "kbd"'
    )
    (tmp_path / "data").touch()
    result = cli("doctor", "--config", config)
    remedies = {
        "camera": "check its cable",
        "bridge": "dialout",
        "lamps": "apt install",
        "buttons": "apt install",
    }
    remedies |= {"keypad": "plugged in", "broker": "start it", "disk": "cannot be written"}
    assert result.exit_code == 1
    assert {
        part: remedies[part] in line for part, line in failures(result).items()
    } == dict.fromkeys(remedies, True)


def test_a_bad_config(tmp_path):
    (tmp_path / "c.toml").write_text("[lamps.pins]\nfield = 4\npass = 4")
    assert "share GPIO 4" in failures(cli("doctor", "--config", tmp_path / "c.toml"))["config"]


def test_a_broker_that_bars_the_tables_topics(tmp_path, programs, monkeypatch):
    monkeypatch.setattr(machine, "PATIENCE_S", 1.5)
    (tmp_path / "acl").write_text("topic read tablectl/#\n")
    broker = Mosquitto(programs, f"allow_anonymous true\nacl_file {tmp_path}/acl").start().broker
    assert (
        "does not pass on"
        in failures(cli("doctor", "--config", write_config(tmp_path, broker)))["broker"]
    )


def test_a_running_service_is_left_alone_and_a_clock_behind_its_journal_fails(
    tmp_path, mosquitto, monkeypatch
):
    monkeypatch.setattr("tablectl.service.assemble.wall_clock", lambda: "2999-01-01T00:00:00+00:00")
    config = write_config(tmp_path, mosquitto.broker)
    with running(config):
        assert "systemctl stop" in failures(cli("doctor", "--config", config))["devices"]
    assert "before 2999" in failures(cli("doctor", "--config", config))["clock"]


def test_with_someone_at_the_table_crossed_wires_and_a_flat_die_are_named(
    tmp_path, mosquitto, stack
):
    hardware, lamps = stack.enter_context(SimulatedHardware(1)), leds.wired(ready_map("barbudi"), 3)
    hardware.bridge.batteries["2"] = 4
    lamps = [{"seat_3": "seat_4", "seat_4": "seat_3"}.get(lamp, lamp) for lamp in lamps]

    def look(question):
        if "faces" in question:
            return False
        (lit,) = eventually(lambda: leds.alight("sk9822", hardware.pins.bus.sent, lamps))
        return f"is {lit} lit" in question

    def press(_):  # whichever is asked for, it is this one that closes
        def push():
            hardware.pins.pin(5).drive_low()
            time.sleep(0.3)
            hardware.pins.pin(5).drive_high()

        time.sleep(0.6)
        threading.Thread(target=push).start()

    config = load_config(str(write_config(tmp_path, mosquitto.broker, "", DEVICES)))
    failed = [
        f.detail.partition(";")[0]
        for f in run_checks(config, hardware, look, press)
        if f.result is Result.FAIL
    ]
    assert failed == [
        "die 2 has 4% of its battery left",
        "wrong: seat_3, seat_4",
        "no_roll came as confirm",
    ]
    assert not leds.alight("sk9822", hardware.pins.bus.sent, lamps)


def test_a_die_whose_faces_an_update_has_swapped_is_named(tmp_path, stack, monkeypatch):
    hardware = stack.enter_context(SimulatedHardware(1))
    (tmp_path / "c.toml").write_text('[serial]\nport = "x"')
    serial = serial_of(load_config(str(tmp_path / "c.toml")), hardware)
    reported, to_shake = {"1": "123456", "2": "154326"}, ["1", "2"]
    monkeypatch.setattr(faces, "REST_S", 0.05)

    def turn(question):
        if asked := re.search(r"die (.) down with (.)", question):
            die, shown = asked[1], int(reported[asked[1]][int(asked[2]) - 1])
            hardware.bridge.set_down(die, shown)
            eventually(lambda: serial.faces.get(die) == shown)
        return True

    def shake(_):
        die = to_shake.pop()
        hardware.bridge.play((0.1, "moving", die, 0), (0.2, "rest", die, 6))
        eventually(lambda: serial.faces.get(die) == 6)

    findings = list(sensors.check_bridge_and_dice(serial, Expected(), turn, shake))
    assert [(f.result, f.detail.partition(";")[0]) for f in findings[-2:]] == [
        (Result.FAIL, "die 2 reports 2 as 5, 3 as 4, 4 as 3, 5 as 2"),
        (Result.OK, "die 1 reports all six faces rightly"),
    ]
    assert not hardware.bridge._sender._held  # The service will not take the check for throws.
