"""A Barbudi journal with an undo, a late cover, an open blank and a round left as it was played."""

from functools import reduce

from tablectl.journal.data_folder import open_journal
from tablectl.table.apply import apply
from tablectl.table.state import Table
from tests.stored import test_stored
from tests.support.tables import Desk, purses

SAMPLE = "journal_1_whose_throw.sql"


def test_it_opens_whole(tmp_path):
    test_stored.restore(SAMPLE, tmp_path)
    with open_journal(tmp_path) as journal:
        desk = Desk(journal=journal, rules=None)
        assert desk.table == reduce(apply, journal.read(), Table())
        assert purses(desk) == {1: 5700, 2: -10_000, 3: 3800}
        assert desk.do("no_roll")["voids"] == 99
        assert (desk.state["thrower"], desk.state["uncovered"]) == (3, 0)


def test_every_record_can_be_made_from_it(tmp_path, monkeypatch):
    test_stored.test_every_record_can_be_made_from_them(SAMPLE, tmp_path, monkeypatch)
