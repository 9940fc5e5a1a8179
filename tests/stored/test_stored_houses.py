"""Journals that hold a house's own bets, long rounds, and commission on bets that stay up."""

from functools import reduce

import pytest

from tablectl.journal.data_folder import open_journal
from tablectl.table.apply import apply
from tablectl.table.state import Table
from tests.stored.test_stored import restore
from tests.support.tables import Desk, cli, nets


# The first was written when every wager was repeated in each event, and a buy bet that had won
# still had its commission refunded. The second has the same play, and then a house's own bets.
@pytest.mark.parametrize("name", ["journal_1_long_round.sql", "journal_1_house_bets.sql"])
def test_they_replay_and_audit_as_they_were_played(name, tmp_path):
    restore(name, tmp_path)
    with open_journal(tmp_path) as journal:
        assert journal.table_at(journal.seq) == reduce(apply, journal.read(), Table())
        assert len(journal.table_at(30).game.state.wagers) == 24
    assert "Events that differ: none" in cli("audit", "--data", tmp_path).stdout


def test_play_goes_on_by_the_definitions_in_the_journal(tmp_path):
    restore("journal_1_house_bets.sql", tmp_path)
    with open_journal(tmp_path) as journal:
        desk = Desk(journal=journal, rules=None)
        assert nets(desk.roll(11)) == {"repeater_2": 390, "four_rolls": 10}
