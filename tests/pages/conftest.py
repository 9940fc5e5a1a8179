"""Chromium, on a real station process, a real Mosquitto and the real service."""

import pytest
from playwright.sync_api import expect

from tests.support.clients import Client, running, write_config


@pytest.fixture
def station(mosquitto, programs):
    return programs.serve("station", "--broker", mosquitto.broker, "--table", "t1", "--port", 0)


@pytest.fixture
def table(mosquitto, stack, tmp_path):
    """Starts the service, and gives another station's client."""

    def started(top="", sections="", hardware=None):
        stack.enter_context(
            running(write_config(tmp_path, mosquitto.broker, top, sections), hardware)
        )
        return Client(stack, mosquitto.broker)

    return started


@pytest.fixture
def view(new_page, station):
    def opened(name):
        page = new_page()
        page.goto(station.address + name)
        expect(page.locator("#stale")).to_be_hidden()
        return page

    return opened
