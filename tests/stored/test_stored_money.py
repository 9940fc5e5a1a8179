"""Limits, counts, crews and tabs, as they were first stored."""

import json

from tablectl.journal.data_folder import open_journal
from tests.stored.test_stored import restore
from tests.support.tables import cli


def test_a_journal_with_limits_counts_and_tabs_opens_whole(tmp_path):
    restore("journal_1_money.sql", tmp_path)
    with open_journal(tmp_path) as journal:
        table = journal.table_at(journal.seq)
    assert (table.house.barbudi.minimum, set(table.kept_minimums)) == (2000, {1, 2, 3})
    assert (table.tabs, table.night.totals) == ({2: -100}, {10: 1})
    assert table.session.crew == ("second crew",)
    assert cli("audit", "--data", tmp_path).exit_code == 0
    assert json.loads(cli("report", "--json", "--data", tmp_path).stdout)["win"] == 100
