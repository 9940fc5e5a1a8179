"""A touch screen with no keyboard, from signing in by HTTPS to signing out."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tablectl.cli.pages import site_of
from tablectl.config.table.file import StationConfig
from tablectl.station.relay import Station
from tablectl.station.server import serving
from tests.support.clients import TOPICS
from tests.support.pages import make_patient, shows, tap
from tests.support.programs import eventually

PASSWORD = "Dé_11111"
TOUCH_KEY = """(label) => [...document.querySelectorAll(".letter-keys button")]
    .find((key) => key.textContent === label).click()"""


@pytest.fixture
def kiosk(browser, stack):
    expect.set_options(timeout=30_000)
    context = browser.new_context(
        viewport={"width": 800, "height": 480}, has_touch=True, ignore_https_errors=True
    )
    stack.callback(context.close)
    return context.new_page()


def fill(page, field, labels):
    page.tap(f"#{field}")
    expect(page.locator(".letter-keys")).to_be_visible()
    for label in labels.split():
        page.evaluate(TOUCH_KEY, label)
    page.tap("#key-done")


def test_signing_in_opening_a_session_and_signing_out(table, mosquitto, stack, kiosk, tmp_path):
    client = table()
    (tmp_path / "pw").write_text(PASSWORD, "utf-8")
    # It has the certificate that it would make for every address, and is served on loopback alone.
    site = site_of(StationConfig().model_copy(update={"sign_in_file": tmp_path / "pw"}), "::", 0)
    site = replace(site, listen="127.0.0.1")
    address = stack.enter_context(serving(lambda: Station(mosquitto.broker, TOPICS, "box"), site))
    kiosk.goto(f"{address}box?lang=en")
    fill(kiosk, "password", "x")
    kiosk.tap("#enter")
    expect(kiosk.locator("#wrong")).to_be_visible()
    fill(kiosk, "password", "⇧ D àé é #? _ 1 1 1 1 1")
    kiosk.tap("#enter")
    shows(kiosk, session="No session is open")
    assert kiosk.url == f"{address}box?lang=en"
    assert address.startswith("https://")

    make_patient(kiosk)
    kiosk.tap("#session-key")
    fill(kiosk, "crew", "⇧ A l x ⌫ , space ⇧ B o")
    fill(kiosk, "dice-set", "⌫ ⌫ ⌫ ⌫ ⌫ ⌫ ⌫ 7 - b")
    kiosk.tap("#commit")
    (opened,) = eventually(lambda: client.events("open_session"))
    assert (opened["crew"], opened["dice_set"]) == (["Al", "Bo"], "7-B")

    shows(kiosk, session="Al, Bo")
    tap(kiosk, "this-screen")
    kiosk.tap("#sign-out")
    expect(kiosk.locator("#password")).to_be_visible()
    assert kiosk.context.cookies() == []
