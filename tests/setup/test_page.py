"""The rest of the set-up page, and the Box view's records, in a browser."""

import sqlite3
from contextlib import closing

import numpy as np
import pytest
from playwright.sync_api import expect

from tablectl.language.catalogue import languages
from tablectl.sim.hardware import SimulatedHardware
from tests.support.fingers import Finger
from tests.support.overflow import overflowing
from tests.support.pages import make_patient, open_patiently, shows, tap, type_on_pad
from tests.support.setting_up import KEY
from tests.support.supervisors import PIN, with_supervisor
from tests.support.video import record

DEVICES = """
[camera]
video = "cloth.avi"
[serial]
port = "x"
[lamps.chain]
driver = "sk9822"
map = "lamps.txt"
"""
KEEP_KEY = f"sessionStorage.setItem('setup_key', JSON.stringify('{KEY}'))"
# Each is the buttons to press, and something that is there once the table has answered.
STOPS = [
    (["tab-house"], "#minimum"),
    (["tab-camera"], "#live"),
    (["draw-ignored"], "#save-zone"),
    (["cancel-zone", "source"], "#address"),
    (["close", "tab-trials"], "#score"),
    (["tab-teach"], "#taught"),
    (["tab-lamps"], "#led"),
    (["other-lamp"], "#lamp-puck_off"),
    (["close", "chain"], "#count"),
    (["close", "tab-dice"], "#die-1"),
    (["tab-pins"], "#supervisors li"),
    (["done"], "#changes"),
]


@pytest.fixture
def station(mosquitto, programs, monkeypatch):
    monkeypatch.setattr("tablectl.controller.heartbeat.COMMAND_LIFE_S", 3600)
    flags = "--broker", mosquitto.broker, "--table", "t1", "--port", 0
    return programs.serve("station", *flags).address


def test_a_supervisor_opens_it_from_the_box_while_other_screens_wait(table, station, new_page):
    table = table(with_supervisor(table.folder))
    page = open_patiently(new_page(), station + "box")
    other = open_patiently(new_page(), station + "players")
    page.click("#setup")
    page.click("#begin")
    type_on_pad(page, PIN)
    page.click("#sign")
    shows(other, closed_for_setup="Closed for set-up")
    page.click("#tab-pins")
    page.reload()
    make_patient(page)
    page.click("#tab-pins")
    page.fill("#name", "<b>day</b> boss")
    page.click("#give-pin")
    for pin in "246810", "246811":
        type_on_pad(page, pin)
        page.click("#commit")
    shows(page, notice="differ")
    for pin in "246810", "246810":
        type_on_pad(page, pin)
        page.click("#commit")
    shows(page, supervisors="<b>day</b> boss")
    page.click("#tab-doctor")
    shows(page, findings="night boss, <b>day</b> boss", verdict="Nothing to mend")
    table.open(pin=PIN)
    shows(page, changes="has a new PIN")
    page.get_by_text("Take over here").click()
    type_on_pad(page, PIN)
    page.click("#sign")
    page.click("#tab-house")
    page.click("#language-it")
    expect(page.locator("#language-it")).to_have_attribute("aria-pressed", "true")
    page.click("#done")
    shows(page, changes="day</b> boss has a new PIN")
    page.click("#apply")
    for screen in page, other:
        expect(screen.locator("html")).to_have_attribute("lang", "it")
    assert table.step("close")["reason"] == "not_setting_up"


def test_a_double_tap_takes_away_one_supervisor(table, station, page):
    table = table(with_supervisor(table.folder))
    table.open(pin=PIN)
    for name, pin in ("early boss", "246810"), ("late boss", "135791"):
        assert table.step("pin", name=name, pin=pin)["ok"]
    page.add_init_script(KEEP_KEY)
    open_patiently(page, f"{station}setup")
    tap(page, "tab-pins")
    names = page.locator("#supervisors b")
    expect(names).to_have_count(3)
    finger = Finger(page)
    finger.tap("#supervisors .danger")
    expect(names).to_have_count(2)
    finger.tap_again()
    assert page.evaluate("presses.length") == 1
    expect(names).to_have_text(["early boss", "late boss"])


def test_no_string_overflows_on_any_tab(table, station, stack, new_page):
    (table.folder / "lamps.txt").write_text("pass + pass_odds\nfield\n")
    record(table.folder / "cloth.avi", [np.full((240, 320, 3), 90, np.uint8)] * 3)
    hardware = stack.enter_context(SimulatedHardware(1))
    hardware.bridge.batteries = {"1": 90, "2": 85}
    table(with_supervisor(table.folder), DEVICES, hardware).open(pin=PIN).change(
        "house", minimum=2500
    )
    pages = {code: new_page() for code in languages()}
    for code, page in pages.items():
        page.add_init_script(KEEP_KEY)
        open_patiently(page, f"{station}setup?lang={code}")
    faults = []
    for presses, shown in STOPS:
        for page in pages.values():
            for press in presses:
                tap(page, press)
        for code, page in pages.items():
            expect(page.locator(shown)).to_be_visible()
            for width, height in (390, 844), (800, 480):
                page.set_viewport_size({"width": width, "height": height})
                faults += [f"{presses[-1]}, {width}, {code}: {one}" for one in overflowing(page)]
    assert not faults, "\n".join(faults)


def fetched(page, paper):
    with page.expect_download() as download:
        page.click(f"#fetch-{paper}")
    return download.value


def test_records_are_fetched_from_the_box_while_play_goes_on(table, station, page, monkeypatch):
    monkeypatch.setattr("tablectl.service.downloads.PART_BYTES", 20_000)
    table = table()
    roll = table.send("roll", dice=[2, 2])["event"]["seq"]
    open_patiently(page, station + "box")
    shows(page, rolls=str(roll))
    page.click("#records")
    packet = fetched(page, "dispute")
    assert packet.suggested_filename.startswith(f"t1-roll-{roll}-")
    assert "2-2" in packet.path().read_text()
    assert "t1" in fetched(page, "report").path().read_text()
    last = table.send("roll", dice=[1, 3])["event"]["seq"]
    assert "point_made" in fetched(page, "export").path().read_text()
    backup = fetched(page, "backup").path()
    assert backup.stat().st_size > 20_000
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT max(seq) FROM events").fetchone() == (last,)
    page.fill("#roll", "99")
    page.click("#fetch-dispute")
    shows(page, progress="could not be made")


def test_downloads_are_limited_and_checked(table):
    table = table()
    assert table.send("file", key=KEY, record="dispute")["reason"] == "invalid"
    assert table.send("file", key=KEY, record="backup", offset=5)["reason"] == "not_now"
    replies = [table.send("file", key=f"{KEY}{number}", record="backup") for number in range(5)]
    assert [reply.get("reason") for reply in replies] == [None] * 4 + ["too_fast"]
    assert table.send("roll", dice=[3, 4])["ok"]
