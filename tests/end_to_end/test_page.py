"""From simulated frames and serial bytes, through pins and Mosquitto, to a page in Chromium."""

import json
import re
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from playwright.sync_api import expect

from tablectl.mqtt.link import Broker
from tablectl.sim.hardware import SimulatedHardware
from tablectl.station.server import serving
from tests.support.clients import TOPICS, Client, running, write_config
from tests.support.programs import eventually, free_port, required

PUCK_OFF, PUCK_6, HARD_6 = 5, 6, 7
LAMPS = f"[lamps.pins]\npuck_off = {PUCK_OFF}\npuck_6 = {PUCK_6}\nhard_6 = {HARD_6}\n"
SENSORS = {"camera": '[camera]\ndevice = "x"\npreview = true\n', "serial": '[serial]\nport = "x"\n'}


@pytest.fixture
def station(mosquitto, programs, page):
    process = programs.tablectl(
        "station", "--broker", mosquitto.broker, "--table", "t1", "--port", 0
    )
    page.goto(eventually(lambda: re.search(r"http://\S+", process.output()))[0])
    return page


@pytest.mark.parametrize("sensors", [["camera"], ["serial"], ["camera", "serial"]], ids="+".join)
def test_a_hand_from_dice_to_page(sensors, mosquitto, programs, station, stack, tmp_path):
    page, hardware = station, stack.enter_context(SimulatedHardware(1))
    subscriber = programs.start(
        *(required("mosquitto_sub", package="mosquitto-clients"), "-h", "127.0.0.1"),
        *("-p", mosquitto.broker.port, "-t", TOPICS("event")),
    )
    devices = LAMPS + "".join(SENSORS[name] for name in sensors)
    stack.enter_context(running(write_config(tmp_path, mosquitto.broker, "", devices), hardware))
    for name in sensors:
        expect(page.locator("#devices")).to_contain_text(f"✓ {name}")
    throw = hardware.throw if "camera" in sensors else hardware.bridge.throw

    throw([3, 3])
    expect(page.locator("#phase")).to_have_text("PROVISIONAL")
    expect(page.locator("#dice .pip")).to_have_count(6)
    assert (hardware.level(PUCK_OFF), hardware.level(PUCK_6)) == (True, False)
    page.click("#confirm")
    expect(page.locator("#call")).to_have_text("Six, the hard way, mark the six")
    expect(page.locator("#puck")).to_have_text("ON6")
    expect(page.locator("#pay")).to_contain_text("Hard 610 for 1")
    expect(page.locator("#take")).to_contain_text("Field")
    expect(page.locator("#lamps .lit")).to_have_text(["puck 6", "hard 6"])
    eventually(lambda: [hardware.level(n) for n in (PUCK_OFF, PUCK_6, HARD_6)] == [0, 1, 1])
    eventually(lambda: '"point_set"' in subscriber.output())
    roll = json.loads(subscriber.output().splitlines()[-1])
    assert (roll["dice"], roll["source"]) == ([3, 3], "+".join(sensors))

    if "camera" in sensors:
        expect(page.locator("#camera")).to_be_visible()
        hardware.perform(hardware.film.rake())
    throw([3, 4], cocked=True)
    expect(page.locator("#phase")).to_have_text("UNSURE")
    expect(page.locator("#confirm")).to_be_disabled()
    expect(page.locator("#picture")).to_be_visible(visible="camera" in sensors)
    page.click("#key-3")
    page.click("#key-4")
    expect(page.locator("#phase")).to_have_text("SEVEN OUT")
    expect(page.locator("#picture")).to_be_hidden()
    expect(page.locator("#recent li")).to_have_text(["7", "6"])
    assert (hardware.level(PUCK_OFF), hardware.level(PUCK_6)) == (True, False)


def test_the_page_goes_stale_and_comes_back(mosquitto, station, tmp_path):
    page, config = station, write_config(tmp_path, mosquitto.broker)
    expect(page.locator("#alert")).to_contain_text("STALE")
    with running(config):
        page.click("#key-2")
        page.keyboard.press("2")
        expect(page.locator("#puck")).to_have_text("ON4")
        mosquitto.stop()
        expect(page.locator("#alert")).to_contain_text(re.compile("STALE.*broker"))
        expect(page.locator("#key-1")).to_be_disabled()
        page.keyboard.type("34")
        mosquitto.start()
        page.click("#no-roll")
        expect(page.locator("#phase")).to_have_text("NO ROLL")
        expect(page.locator("#puck")).to_have_text("ON4")
    expect(page.locator("#alert")).to_contain_text("STALE: the table's controller is offline")


def test_a_correction_shows_who_owes_what_and_its_reason_stays_text(
    mosquitto, station, stack, tmp_path
):
    stack.enter_context(running(write_config(tmp_path, mosquitto.broker)))
    client, reason = Client(stack, mosquitto.broker), "<b>miscalled</b>"
    client.send("bet", player=2, bet="pass", amount=1000)
    client.send("roll", dice=[3, 4])
    expect(station.locator("#pay")).to_contain_text("Player 2, pass€10")
    client.send("correct", dice=[1, 2], reason=reason)
    expect(station.locator("#detail")).to_have_text(reason)
    expect(station.locator("#take li").first).to_have_text("Player 2€20")


def test_the_longest_list_to_pay_fits_a_small_screen(mosquitto, station, stack, tmp_path):
    stack.enter_context(running(write_config(tmp_path, mosquitto.broker)))
    client = Client(stack, mosquitto.broker)
    station.set_viewport_size({"width": 800, "height": 480})
    for dice in [2, 3], [2, 2], [3, 3], [4, 4], [4, 5], [5, 5], [3, 4]:
        client.send("roll", dice=dice)
    expect(station.locator("#pay li").last).to_have_text("Hop 3-416 for 1")
    expect(station.locator("#pay li").last).to_be_in_viewport(ratio=0.95)


def test_a_two_shot_round_of_barbudi(mosquitto, station, stack, tmp_path):
    stack.enter_context(running(write_config(tmp_path, mosquitto.broker, 'game = "barbudi"')))
    page, client = station, Client(stack, mosquitto.broker)
    client.send("seat", players=[1, 2])
    for player, die in (1, 2), (2, 5):
        expect(page.locator("#prompt")).to_have_text(f"Key player {player}'s draw")
        page.click(f"#key-{die}")
    expect(page.locator("#puck")).to_have_text("THROWS2")
    client.send("stake", amount=10000, two_shot=True)
    client.send("cover", player=2, amount=10000)
    page.click("#key-5")
    page.click("#key-6")
    page.click("#stop")
    expect(page.locator("#pay")).to_have_text("Player 2, cover€47.50")


@pytest.mark.parametrize("headers", [{"Origin": "http://other.invalid"}, {"Host": "other.invalid"}])
def test_another_sites_page_is_turned_away(headers):
    with serving(Broker("127.0.0.1", free_port()), TOPICS, "stick", 0) as address:
        with urlopen(address) as response:
            assert b"<title>" in response.read()
        with pytest.raises(HTTPError, match="403"):
            urlopen(Request(f"{address}ws", headers=headers))
