"""A card that is dying turns read-only, and a stick for the backup may be too small."""

import os
import resource
import shutil
import subprocess

import pytest

from tablectl.journal.data_folder import open_journal
from tests.support.programs import TABLECTL, required
from tests.support.tables import Desk, cli


def as_a_mere_reader():
    """Root may write anywhere, unless it gives that right up."""
    if os.geteuid():
        return []
    return [required("setpriv", package="util-linux"), "--bounding-set=-dac_override"]


@pytest.mark.parametrize("left", [[], ["-wal"], ["-wal", "-shm"]], ids=str)
def test_a_journal_in_a_read_only_folder_is_read_whole(left, tmp_path):
    card = tmp_path / "card"
    card.mkdir()
    with open_journal(tmp_path / "live") as journal:
        Desk(journal=journal).roll(34, 56, 33)
        # While the table runs, these rolls are only in the log.
        for ending in ["", *left]:
            shutil.copy(tmp_path / f"live/journal.sqlite{ending}", card)
    if not left:
        shutil.copy(tmp_path / "live/journal.sqlite", card)
    for path in *card.iterdir(), card:
        path.chmod(0o555)
    before = {path: path.read_bytes() for path in card.iterdir()}

    def tablectl(*arguments):
        command = [*as_a_mere_reader(), *TABLECTL, *arguments, "--data", card]
        return subprocess.check_output(command, text=True, cwd=tmp_path)

    assert "4 events, verified" in tablectl("journal", "backup", "copy")
    assert "rolls: 3" in tablectl("report")
    assert {path: path.read_bytes() for path in card.iterdir()} == before
    card.chmod(0o755)


def test_a_backup_that_does_not_fit_blames_its_own_disk(tmp_path):
    with open_journal(tmp_path) as journal:
        Desk(journal=journal).roll(*[34] * 200)

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    command = [*TABLECTL, "journal", "backup", tmp_path / "stick/copy", "--data", tmp_path]
    said = subprocess.run(command, preexec_fn=small_disk, capture_output=True, text=True).stderr
    assert f"cannot write {tmp_path}/stick/copy" in said
    assert "journal.sqlite" not in said
    assert list((tmp_path / "stick").iterdir()) == []
    assert cli("journal", "verify", "--data", tmp_path).exit_code == 0
