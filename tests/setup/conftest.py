"""The real service with set-up allowed, on a real broker."""

import threading

import pytest

from tablectl.setup.files import TableFiles
from tablectl.setup.keeper import Keeper
from tests.support.clients import Client, write_config
from tests.support.programs import eventually

KEY = "a1b2c3d4e5f6g7h8"


class SetUpTable:
    def __init__(self, stack, broker, config, hardware):
        self.config = config
        self.folder = config.parent
        files = TableFiles(config, lambda loaded: loaded)
        self._keeper = Keeper(files, files.load(), hardware)
        self._thread = threading.Thread(target=self._keeper.run, daemon=True)
        self._thread.start()
        stack.callback(self.stop)
        self.client = Client(stack, broker)
        self.send = self.client.send

    def stop(self):
        self._keeper.stop()
        self._thread.join()

    def open(self, key=KEY, **fields):
        reply = self.send("open_setup", key=key, **fields)
        assert reply["ok"], reply
        eventually(lambda: self.step("look", key, tab="pins")["ok"])
        return self

    def step(self, step, key=KEY, /, **values):
        return self.send("setup", key=key, step=step, values=values)

    def change(self, step, /, **values):
        """Gives the lines that the journal has for it."""
        reply = self.step(step, **values)
        assert reply["ok"], reply["message"]
        return reply["event"]["changes"] if "event" in reply else []

    def look(self, tab, **values):
        reply = self.step("look", tab=tab, **values)
        assert reply["ok"], reply["message"]
        return reply["setup"]

    def close(self):
        assert self.step("close")["ok"]
        self.wait_until_open()

    def wait_until_open(self):
        eventually(lambda: "setting_up" not in self.send("rolls")["state"])

    def files(self):
        return {file.name: file.read_bytes() for file in self.folder.iterdir() if file.is_file()}


@pytest.fixture
def table(mosquitto, stack, tmp_path):
    folder = tmp_path / "table"
    folder.mkdir()

    def started(top="", sections="", hardware=None, rewrite=lambda config: None):
        config = write_config(folder, mosquitto.broker, top, sections)
        rewrite(config)
        return SetUpTable(stack, mosquitto.broker, config, hardware)

    started.folder = folder
    return started
