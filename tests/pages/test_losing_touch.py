"""Outages, double presses and commands that are held up."""

import signal
import time

import pytest
from playwright.sync_api import expect

from tests.support.clients import Client, write_config
from tests.support.pages import key_roll, shows
from tests.support.programs import eventually


@pytest.fixture
def controller(mosquitto, programs, tmp_path):
    return programs.tablectl("run", "--config", write_config(tmp_path, mosquitto.broker))


def test_a_broker_outage(mosquitto, table, view, stack):
    client, stick, base = table(), view("stick"), view("base")
    client.send("bet", player=1, bet="pass", amount=1000)
    key_roll(stick, 34)
    shows(base, pay="Pass1€10")
    mosquitto.stop()
    for page in stick, base:
        shows(page, why="broker")
        expect(page.locator("main button:enabled")).to_have_count(0)
    stick.keyboard.type("66")
    mosquitto.start()
    expect(base.locator("#stale")).to_be_hidden()
    shows(base, total="7", work="may be paid already")
    expect(base.locator("#pay")).to_have_count(0)
    base.click("#reveal")
    shows(base, pay="Pass1€10")
    key_roll(stick, 22)
    shows(base, pay="Field", puck="ON4")
    assert [roll["dice"] for roll in client.send("rolls")["rolls"]] == [[2, 2], [3, 4]]


@pytest.mark.parametrize("part", ["station", "broker", "controller"])
def test_a_press_that_is_held_up_is_never_obeyed(part, controller, mosquitto, station, view, stack):
    """A frozen process loses nothing: all that was sent to it arrives when it wakes."""
    stick, client = view("stick"), Client(stack, mosquitto.broker)
    frozen = {"station": station, "broker": mosquitto.process, "controller": controller}[part]
    stick.click("#first-3")
    frozen.send_signal(signal.SIGSTOP)
    stick.dispatch_event("#second-4", "click")
    shows(stick, why="no word")
    shows(stick, notice="It will not be sent later")
    frozen.send_signal(signal.SIGCONT)
    key_roll(stick, 22)
    shows(stick, puck="ON4")
    assert [roll["dice"] for roll in client.send("rolls")["rolls"]] == [[2, 2]]


def test_silence_is_stale_in_three_seconds_by_the_pages_own_clock(controller, station, page):
    page.clock.install()
    page.goto(station.address)
    expect(page.locator("#stale")).to_be_hidden()
    station.send_signal(signal.SIGSTOP)
    page.clock.pause_at(time.time() + 0.5)
    page.clock.run_for(2500)
    assert page.locator("#stale").is_visible()


def test_a_controller_that_is_killed_and_a_station_that_restarts(
    controller, station, view, mosquitto, programs
):
    stick = view("stick")
    station.kill()
    shows(stick, why="no contact with the station")
    programs.tablectl(
        "station",
        "--broker",
        mosquitto.broker,
        "--table",
        "t1",
        "--port",
        station.address.split(":")[2][:-1],
    )
    key_roll(stick, 33)
    shows(stick, puck="ON6")
    controller.kill()
    shows(stick, why="the table's controller is offline")


def test_two_stations_at_once_and_double_taps_make_one_roll(controller, mosquitto, view, stack):
    one, other, client = view("stick"), view("stick"), Client(stack, mosquitto.broker)
    for page in one, other:
        page.dblclick("#first-3")
    controller.send_signal(signal.SIGSTOP)  # so that neither hears of the other's press
    for page in one, other:
        page.evaluate("for (const _ of [1, 2]) document.getElementById('second-4').click()")
    controller.send_signal(signal.SIGCONT)
    eventually(
        lambda: {reply.get("reason") for reply in client.heard["reply/stick"]} >= {None, "stale"}
    )
    one.dblclick("#no-roll")
    shows(other, banner="NO ROLL")
    assert [roll["type"] for roll in client.send("rolls")["rolls"]] == ["no_roll", "roll"]


def test_signing_in(table, mosquitto, programs, page, tmp_path):
    table()
    (tmp_path / "pw").write_text("green cloth\n")
    (tmp_path / "s.toml").write_text('table = "t1"\nstation.sign_in_file = "pw"')
    page.goto(
        programs.serve(
            "station", "--config", tmp_path / "s.toml", "--broker", mosquitto.broker, "--port", 0
        ).address
    )
    page.fill("input", "green")
    page.keyboard.press("Enter")
    expect(page.locator("#wrong")).to_be_visible()
    page.fill("input", "green cloth")
    page.keyboard.press("Enter")
    key_roll(page, 33)
    shows(page, puck="ON6")
