"""The manual's display in one file, in a real browser, on each broker."""

from dataclasses import replace
from pathlib import Path

from playwright.sync_api import expect

from tablectl.mqtt.link import Link
from tablectl.testing import SimulatedTable
from tests.support.clients import TOPICS
from tests.support.programs import Mosquitto, eventually, free_port, password_file

ROOT = Path(__file__).parents[2]
DISPLAY = (ROOT / "docs/display.html").as_uri()


def test_it_follows_a_table_through_a_stop_and_an_outage(page, stack, tmp_path):
    table = SimulatedTable(tmp_path, stack)
    table.send("roll", dice=[2, 4])
    page.goto(f"{DISPLAY}#broker={table.websocket_url}&table={table.name}")
    notice = page.locator("#notice")
    expect(notice).to_be_hidden()
    expect(page.locator("#headline")).to_have_text("Point 6")
    table.stop()
    expect(notice).to_have_text("Not live: the table is off")
    table.restart()
    table.unplug("broker")
    expect(notice).to_contain_text("cannot reach")
    table.plug_in("broker")
    table.send("roll", dice=[3, 4])
    expect(page.locator("#dice")).to_have_text("3 + 4")
    expect(notice).to_be_hidden()


def test_on_mosquitto_it_needs_an_account_and_shows_words_as_words(page, programs, stack, tmp_path):
    port = free_port()
    templates = ROOT / "systemd/mosquitto"
    passwords = password_file(tmp_path / "passwords", controller="a", viewer="b")
    listener = (templates / "websockets.conf").read_text().replace("9001", str(port))
    accounts = f"password_file {passwords}\nacl_file {templates}/table.acl\n"
    broker = Mosquitto(programs, accounts + listener).start().broker
    link = Link(replace(broker, username="controller", password="a"), ["#"], lambda _: None)
    link.start()
    stack.callback(link.stop)
    table = eventually(lambda: link.connection)
    markup = "<img src=x onerror=alert(1)> é" * 10
    state = {"game": "craps", "rules": markup, "recent": [], "padding": "x" * 50_000}
    table.publish(TOPICS("state"), state, retain=True)
    table.publish(TOPICS("status"), {"online": True}, retain=True).wait(10)

    address = f"{DISPLAY}#broker=ws://127.0.0.1:{port}&table=t1"
    notice = page.locator("#notice")
    # Time stands still for the page, until the test moves it on.
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.goto(address)
    expect(notice).to_contain_text("refused this account")
    page.goto("about:blank")
    page.goto(f"{address}&user=viewer&password=b")
    expect(page.locator("#rules")).to_have_text(markup)
    expect(notice).to_contain_text("waiting for tablectl/t1/status")
    table.publish(TOPICS("status"), {"online": True})
    expect(notice).to_be_hidden()
    page.clock.run_for(2600)
    expect(notice).to_have_text("Not live: the table is silent")
