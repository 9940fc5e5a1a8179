"""The real service with set-up allowed, on a real broker."""

import threading

import pytest

from tablectl.setup.files import TableFiles
from tablectl.setup.runner import TableRunner
from tests.support.clients import Client, write_config
from tests.support.setting_up import SettingUp


class SetUpTable(SettingUp):
    def __init__(self, stack, broker, config, hardware):
        self.config = config
        self.folder = config.parent
        files = TableFiles(config, lambda loaded: loaded)
        self._runner = TableRunner(files, files.load(), hardware)
        self._thread = threading.Thread(target=self._runner.run, daemon=True)
        self._thread.start()
        stack.callback(self.stop)
        super().__init__(Client(stack, broker))

    def stop(self):
        self._runner.stop()
        self._thread.join()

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
