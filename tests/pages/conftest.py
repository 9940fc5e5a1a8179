"""Chromium, on a real station process, a real Mosquitto and the real service."""

import pytest

from tablectl.table.throws.same_throw import AnsweredThrows
from tests.support.clients import Client, running, write_config
from tests.support.pages import open_patiently

AN_HOUR_S = 3600


@pytest.fixture
def station(mosquitto, programs):
    return programs.serve("station", "--broker", mosquitto.broker, "--table", "t1", "--port", 0)


@pytest.fixture
def table(mosquitto, stack, tmp_path, monkeypatch):
    """Starts the service, and gives another station's client.

    However slow the machine, no command expires and no sensor gives up waiting for another.
    However fast it is, each answer is for a new throw, unless a test gives the table time.
    """
    monkeypatch.setattr("tablectl.controller.heartbeat.COMMAND_LIFE_S", AN_HOUR_S)
    monkeypatch.setattr("tablectl.table.throws.agreement.PATIENCE_S", AN_HOUR_S)
    # A page's clock lags by the time that a beat takes to reach it. A test, unlike a person, can
    # press within that time, and so seem to have pressed before the last answer was recorded.
    monkeypatch.setattr(
        "tablectl.service.assemble.AnsweredThrows",
        lambda seconds: AnsweredThrows(seconds or -AN_HOUR_S),
    )

    def started(top="", sections="", hardware=None, same_throw_s=0):
        top = f"same_throw_s = {same_throw_s}\n{top}"
        stack.enter_context(
            running(write_config(tmp_path, mosquitto.broker, top, sections), hardware)
        )
        return Client(stack, mosquitto.broker)

    return started


@pytest.fixture
def view(new_page, station):
    def opened(name):
        return open_patiently(new_page(), station.address + name)

    return opened
