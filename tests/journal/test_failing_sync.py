"""The real SQLite, on a disk whose syncs fail."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tablectl.journal.data_folder import open_journal
from tests.support.tables import Desk

KEY_A_ROLL_AND_CRASH = """
import os, sys
from pathlib import Path
from tablectl.journal.data_folder import open_journal
from tests.support.tables import Desk

folder, first_in_the_log = Path(sys.argv[1]), sys.argv[2] == "True"
with open_journal(folder) as journal:
    desk = Desk(journal=journal)
    desk.do("dice_out")
    if first_in_the_log:
        # SQLite does this whenever the log is full. It then starts it again, and syncs its header.
        journal._db.execute("PRAGMA wal_checkpoint")
    os.environ["SYNCS_LEFT"] = "1" if first_in_the_log else "0"
    print(desk.refused("roll", dice=[3, 4])[0], flush=True)
    os._exit(0)
"""


@pytest.mark.parametrize("first_in_the_log", [False, True])
def test_a_roll_that_was_refused_is_not_there_after_a_crash(first_in_the_log, tmp_path):
    library = tmp_path / "failing_sync.so"
    source = Path(__file__).with_name("failing_sync.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
    with open_journal(tmp_path) as journal:
        Desk(journal=journal).roll(22)
    said = subprocess.check_output(
        [sys.executable, "-c", KEY_A_ROLL_AND_CRASH, tmp_path, str(first_in_the_log)],
        env=os.environ | {"LD_PRELOAD": str(library)},
        text=True,
    )
    assert said == "journal_failed\n"
    with open_journal(tmp_path) as journal:
        journal.verify()
        assert [roll["dice"] for roll in Desk(journal=journal).state["recent"]] == [[2, 2]]
