"""The files that a station asks for."""

import tempfile

from tests.support.clients import Client, running, write_config
from tests.support.programs import eventually


def test_one_that_is_abandoned_goes_without_another_being_asked_for(
    mosquitto, stack, tmp_path, monkeypatch
):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    monkeypatch.setattr("tablectl.service.downloads.ABANDONED_S", 3600)
    stack.enter_context(running(write_config(tmp_path, mosquitto.broker)))
    assert Client(stack, mosquitto.broker).send("file", key="k" * 12, record="backup")["ok"]
    eventually(lambda: list(scratch.glob("tablectl-download-*/download")))
    monkeypatch.setattr("tablectl.service.downloads.ABANDONED_S", 0)
    eventually(lambda: not list(scratch.glob("tablectl-download-*")))
