"""What the set-up page stored."""

from tablectl.config.table.file import load_config
from tablectl.journal.data_folder import open_journal
from tablectl.service.checking import check_named_files
from tests.stored.test_stored import HERE, restore
from tests.support.tables import cli


def test_a_journal_that_was_closed_for_set_up_opens_whole(tmp_path):
    restore("journal_1_setup.sql", tmp_path)
    with open_journal(tmp_path) as journal:
        _, opened, changed, closed, roll = journal.read()
    assert (opened.type, closed.type, roll.result.dice) == ("open_setup", "close_setup", (3, 4))
    assert changed.changes == ('config.toml: accept = "shadow"',)
    report = tmp_path / "report.html"
    assert cli("report", "--data", tmp_path, "--out", report).exit_code == 0
    assert "settings changed" in report.read_text()


def test_a_config_with_a_stream_and_a_wled():
    config = load_config(str(HERE / "config_2_setup.toml"))
    check_named_files(config)
    assert config.camera.device.secret == "rtsp://crew:p%2Fss@camera.invalid/stream"
    assert (config.setup, config.second_camera.device, config.station.language) == (True, 1, "fr")
