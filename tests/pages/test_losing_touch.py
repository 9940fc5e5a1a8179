"""Outages, double presses and commands that are held up."""

import signal

import pytest
from playwright.sync_api import expect

from tests.support.clients import Client, write_config
from tests.support.pages import key_roll, make_patient, restore_deadlines, shows, tap
from tests.support.programs import eventually


@pytest.fixture
def controller(mosquitto, programs, tmp_path):
    return programs.tablectl(
        "run", "--config", write_config(tmp_path, mosquitto.broker, "same_throw_s = 0")
    )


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
    tap(stick, "second-4")
    restore_deadlines(stick)
    shows(stick, why="no word")
    shows(stick, notice="It will not be sent later")
    frozen.send_signal(signal.SIGCONT)
    make_patient(stick)
    # Once this shows, the page is past the old beats that piled up during the freeze.
    client.send("dice_out")
    shows(stick, call="No more bets")
    key_roll(stick, 22)
    shows(stick, puck="ON4")
    assert [roll["dice"] for roll in client.send("rolls")["rolls"]] == [[2, 2]]


def test_silence_is_stale_in_three_seconds_by_the_pages_own_clock(table, station, page):
    table()
    silent = False

    def pass_news_on(socket):
        socket.connect_to_server().on_message(lambda news: silent or socket.send(news))

    page.route_web_socket("**/ws", pass_news_on)
    # From here, the page's time moves only when the test moves it.
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.goto(station.address)
    expect(page.locator("#stale")).to_be_hidden()
    silent = True
    page.clock.run_for(2000)
    expect(page.locator("#stale")).to_be_hidden()
    page.clock.run_for(500)
    expect(page.locator("#stale")).to_be_visible()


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


def test_two_stations_at_once_and_double_taps_make_one_roll(table, station, view):
    client = table(same_throw_s=60)
    one = view("stick")
    other = view("stick")
    for page in one, other:
        tap(page, "first-3", times=2)
    station.send_signal(signal.SIGSTOP)  # Now neither page can hear of the other's press.
    for page in one, other:
        tap(page, "second-4", times=2)
    station.send_signal(signal.SIGCONT)
    eventually(
        lambda: {reply.get("reason") for reply in client.heard["reply/stick"]} >= {None, "stale"}
    )
    shows(one, total="7")
    client.send("dice_out")
    shows(one, call="No more bets")
    tap(one, "no-roll", times=2)
    shows(other, banner="NO ROLL")
    assert [roll["type"] for roll in client.send("rolls")["rolls"]] == ["no_roll", "roll"]


def test_signing_in_and_out(table, mosquitto, programs, page, tmp_path):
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
    expect(page.locator("#first-3")).to_be_visible()
    make_patient(page)
    key_roll(page, 33)
    shows(page, puck="ON6")
    (tmp_path / "pw").write_text("short\n")
    shows(page, health="The new password is not in force")
    mosquitto.stop()
    shows(page, why="broker")
    page.click("#this-screen")
    page.route("**/sign-out", lambda request: request.abort(), times=1)
    page.click("#sign-out")
    expect(page.locator("#still-signed-in")).to_be_visible()
    page.click("#sign-out")
    expect(page.locator("#password")).to_be_visible()
