import socket
import threading
from contextlib import closing

import pytest

from tablectl.config.table.file import load_config
from tablectl.devices.gpio import Header
from tablectl.devices.lamps import wled_watch
from tablectl.service import wiring
from tests.support.programs import eventually, free_port
from tests.support.tables import cli
from tests.support.wled import ORANGE, Wled

WHITE = (102, 102, 102)
GREEN = (0, 102, 0)


@pytest.fixture(autouse=True)
def quicker(monkeypatch):
    monkeypatch.setattr(wled_watch, "ASK_EVERY_S", 0.05)
    monkeypatch.setattr(wled_watch, "SWITCHING_S", 0.02)
    monkeypatch.setattr(wled_watch, "FIRST_FRAME_S", 0.25)


@pytest.fixture
def lamps_on(tmp_path, stack):
    """The header is the real one, which this machine lacks."""

    def opened(section, layout="pass 1\nfield 1"):
        (tmp_path / "map.txt").write_text(layout)
        (tmp_path / "c.toml").write_text(section.replace('"craps"', '"map.txt"'))
        config = load_config(str(tmp_path / "c.toml"))
        return stack.enter_context(closing(wiring.lamps_of(config, wiring.header_of(config, None))))

    return opened


def trouble(lamps, code):
    return eventually(lambda: lamps.health.detail.code == code)


def test_a_long_strip_gets_whole_frames_in_several_packets(stack, lamps_on):
    wled = Wled(stack, 1000)
    wled.most_ma = 5000
    lamps = lamps_on(wled.config(), "puck_off 1\nskip 478\npass 2\nskip 518\nfield 1")
    lamps.show({"puck_off": "point", "pass": "win", "field": "point"})
    eventually(lambda: wled.lit() == {1: WHITE, 480: GREEN, 481: GREEN, 1000: WHITE})
    eventually(lambda: lamps.health.ok)
    assert [(packet[0], len(packet)) for packet in wled.packets[:3]] == [
        (0x40, 1450),
        (0x40, 1450),
        (0x41, 130),
    ]
    lamps.close()
    assert eventually(lambda: not wled.lit())


def test_it_goes_dark_and_not_orange_when_the_service_is_killed(stack, programs, tmp_path):
    wled = Wled(stack, 300, timeout_s=0.6)
    assert wled.lit()[1] == ORANGE
    config = tmp_path / "c.toml"
    config.write_text(f'data = "data"\n[broker]\nport = {free_port()}\n{wled.config()}')
    service = programs.tablectl("run", "--config", config)
    eventually(lambda: wled.lit().get(22) == WHITE)
    service.kill()
    eventually(lambda: not wled.live)
    assert wled.lit() == {}


def test_one_that_powers_up_during_play_is_switched_off_and_still_shows(stack, lamps_on):
    wled = Wled(stack, 2)
    lamps = lamps_on(wled.config())
    lamps.show({"pass": "point"})
    eventually(lambda: wled.lit() == {1: WHITE})
    wled.power_up()
    assert eventually(lambda: not wled.on and wled.lit() == {1: WHITE})


def test_each_wrong_setting_is_named(stack, lamps_on):
    wled = Wled(stack, 1, timeout_s=65)
    wled.takes_frames = False
    lamps = lamps_on(wled.config())
    lamps.show({})
    assert lamps.health_once_started().detail.code == "wled.not_showing"
    wled.takes_frames = True
    trouble(lamps, "wled.too_few_leds")
    wled.leds = 2
    trouble(lamps, "wled.timeout_long")


def test_one_that_hangs_is_reported_and_still_sent_frames(stack, lamps_on, monkeypatch):
    wled = Wled(stack, 2)
    lamps = lamps_on(wled.config())
    lamps.show({})
    eventually(lambda: lamps.health.ok)
    monkeypatch.setattr(wled_watch, "SILENT_S", 0.2)
    wled.answering.clear()
    trouble(lamps, "wled.silent")
    lamps.show({"field": "point"})
    eventually(lambda: wled.lit() == {2: WHITE})
    wled.answering.set()
    assert eventually(lambda: lamps.health.ok)


def test_a_look_up_that_hangs_holds_up_nothing(stack, lamps_on, monkeypatch):
    given_up = threading.Event()

    gave_up_waiting = []

    def look_up(_):
        gave_up_waiting.append(not given_up.wait(60))
        raise socket.gaierror

    monkeypatch.setattr(socket, "gethostbyname", look_up)
    monkeypatch.setattr(wled_watch, "SILENT_S", 0.1)
    lamps = lamps_on(Wled(stack, 2).config(host="localhost"))
    lamps.show({"pass": "win"})
    trouble(lamps, "wled.silent")
    assert not any(gave_up_waiting)
    given_up.set()
    trouble(lamps, "wled.not_found")


def test_lamps_off_switches_it_off_or_says_that_it_could_not(stack, tmp_path):
    wled = Wled(stack, 300)
    (tmp_path / "c.toml").write_text(wled.config())
    cli("lamps", "--off", "--config", tmp_path / "c.toml")
    assert (wled.on, wled.lit()) == (False, {})
    wled.http_port = free_port()
    (tmp_path / "c.toml").write_text(wled.config())
    assert "does not answer" in cli("lamps", "--off", "--config", tmp_path / "c.toml").stderr


def test_its_leds_can_be_lit_by_number(stack, tmp_path):
    wled = Wled(stack, 30)
    (tmp_path / "c.toml").write_text(wled.config())
    config = load_config(str(tmp_path / "c.toml"))
    with closing(wiring.raw_chain_of(config, wiring.header_of(config, None), 30)) as chain:
        chain.light(30)
        assert eventually(lambda: wled.lit() == {30: WHITE} and chain.health.ok)


def test_a_start_address_that_shifts_the_lamps_is_a_fault(stack, lamps_on):
    wled = Wled(stack, 4)
    wled.dmx_address = 4
    lamps = lamps_on(wled.config())
    lamps.show({"pass": "point"})
    eventually(lambda: list(wled.lit()) == [2])
    trouble(lamps, "wled.shifted")
    wled.dmx_address = 1
    eventually(lambda: lamps.health.ok)


def test_a_current_limit_is_a_fault_only_once_it_dims_the_lamps(stack, lamps_on):
    wled = Wled(stack, 101)
    lamps = lamps_on(wled.config(), "pass 1\nfield 100")
    lamps.show({"pass": "point"})
    eventually(lambda: lamps.health.ok)
    lamps.show({"field": "point"})
    trouble(lamps, "wled.dimmed")
    wled.most_ma = 0
    eventually(lambda: lamps.health.ok)


def test_a_simulated_table_leaves_a_real_wled_alone(stack, tmp_path):
    wled = Wled(stack, 300)
    (tmp_path / "c.toml").write_text(wled.config())
    config = load_config(str(tmp_path / "c.toml"))
    with closing(wiring.lamps_of(config, Header(None, is_simulated=True))) as lamps:
        lamps.show({"pass": "point"})
        assert lamps.health_once_started().ok and lamps.levels["pass"]
    assert (wled.packets, wled.on) == ([], True)


def test_after_a_crash_under_start_the_lamps_are_put_out(stack, programs, tmp_path):
    # This WLED would hold its last frame as long as a wired strip does.
    wled = Wled(stack, 300, timeout_s=3600)
    (tmp_path / "c.toml").write_text(wled.config())
    start = programs.serve("start", "--port", 0, "--config", tmp_path / "c.toml")
    eventually(lambda: wled.live and wled.lit())
    start.kill()
    assert eventually(lambda: wled.live and not wled.lit())
