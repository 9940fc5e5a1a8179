import shutil
import sqlite3
from contextlib import closing

import pytest

from tablectl.archive import source
from tablectl.journal.data_folder import open_journal
from tablectl.journal.store import JOURNAL_FILE, Journal
from tablectl.language.catalogue import say
from tests.archive.world import ArchivedTable, files_in, texts_in
from tests.support.tables import cli


@pytest.fixture
def make(tmp_path, stack, monkeypatch):
    # Many events and files are then longer than one answer.
    monkeypatch.setattr(source, "PART_BYTES", 4000)
    monkeypatch.setattr("os.fsync", lambda _: None)
    return lambda seed=0: stack.enter_context(closing(ArchivedTable(tmp_path, seed)))


@pytest.fixture
def table(make):
    made = make()
    made.play(40)
    made.settle()
    return made


def alarm(table):
    health = table.shown_to_the_crew()
    return "" if health.ok else say(health.detail)


@pytest.mark.parametrize("seed", range(4))
def test_through_kills_cuts_and_wiped_cards_it_ends_equal_and_loses_nothing(make, seed):
    table = make(seed)
    rng = table.rng
    table.play(3)
    table.settle()
    reached = []

    def wipe_the_card():
        table.stop_table()
        table.cut()
        shutil.rmtree(table.data)
        assert cli("journal", "restore", table.copy, "--data", table.data).exit_code == 0
        table.start_table()
        assert table.desk.journal.texts(0, len(reached)) == reached
        assert table.desk.journal.seq > table.heard_of, "a number is used again"

    moves = {
        table.carry: 900,
        table.play: 80,
        table.start_archive: 4,
        table.start_table: 4,
        table.cut: 8,
        lambda: setattr(table, "loss", rng.choice([0, 0, 0.2, 0.6])): 8,
        wipe_the_card: 1,
    }
    for step, move in enumerate(rng.choices(list(moves), list(moves.values()), k=2500)):
        move()
        if step % 25 == 0:
            kept = texts_in(table.copy)
            assert kept[: len(reached)] == reached, "an event that had reached it is gone"
            reached = kept
    wipe_the_card()
    table.play(5)
    table.settle()
    assert table.copies() == {"t1": texts_in(table.data)}
    assert files_in(table.copy) == files_in(table.data) != {}
    assert cli("audit", "--data", table.copy).exit_code == 0


def test_a_rebuilt_card_has_the_small_pages_that_spare_it(table):
    card = table.root.parent / "new card"
    cli("journal", "restore", table.copy, "--data", card)
    with closing(sqlite3.connect(card / JOURNAL_FILE)) as database:
        assert database.execute("PRAGMA page_size").fetchone() == (1024,)


def put_back_a_backup(table):
    cli("journal", "backup", table.root.parent / "backup", "--data", table.data)
    table.play(20)
    table.settle()
    table.stop_table()
    cli("journal", "restore", table.root.parent / "backup", "--data", table.data)
    return "put back to an older copy"


def start_afresh(table):
    table.stop_table()
    shutil.rmtree(table.data)
    table.start_table()
    table.stop_table()
    with open_journal(table.data) as journal:
        assert journal.seq == 1
    return "cut short"


def rewrite_the_past(table):
    """Every later hash is made again, so the journal is sound in itself."""
    events = list(table.desk.journal.read())
    tables = [table.desk.journal.table_at(event.seq) for event in events]
    table.stop_table()
    shutil.rmtree(table.data)
    with open_journal(table.data) as journal:
        for event, after in zip(events, tables, strict=True):
            journal.append(event, after, "forged" if event.seq == 5 else None)
    return "its past was rewritten"


@pytest.mark.parametrize("fork", [put_back_a_backup, start_afresh, rewrite_the_past])
def test_a_fork_is_kept_beside_the_old_copy_and_is_an_alarm_until_someone_has_looked(table, fork):
    assert alarm(table) == ""
    words = fork(table)
    old = (texts_in(table.copy), files_in(table.copy))
    table.start_table()
    table.play(5)
    table.settle()
    table.start_archive()
    table.settle()
    assert (texts_in(table.copy), files_in(table.copy)) == old
    assert table.copies() == {"t1": old[0], "t1@2": texts_in(table.data)}
    assert words in alarm(table)
    (table.root / "t1@2/ALARM.txt").unlink()
    table.settle()
    assert alarm(table) == ""


def test_a_blank_card_that_played_before_its_restore_goes_back_to_the_first_copy(table):
    start_afresh(table)
    table.start_table()
    table.play(8)
    table.settle()
    table.stop_table()
    said = cli("journal", "restore", table.copy, "--data", table.data).stdout
    assert "t1@2. It was not used" in said
    assert files_in(table.data) == files_in(table.copy)
    table.start_table()
    table.play(5)
    table.settle()
    assert list(table.copies()) == ["t1", "t1@2"]
    assert texts_in(table.copy) == texts_in(table.data)


def change_event(table, seq):
    with closing(sqlite3.connect(table.data / JOURNAL_FILE)) as database, database:
        database.execute("DROP TRIGGER never_changed")
        database.execute("UPDATE events SET event = event || ' ' WHERE seq = ?", (seq,))


def test_an_event_that_fails_the_chain_is_not_taken(table):
    whole = texts_in(table.copy)
    table.play(10)
    change_event(table, len(whole) + 2)
    table.settle()
    assert len(texts_in(table.copy)) == len(whole) + 1
    assert f"event {len(whole) + 2} fails the hash chain" in alarm(table)


def test_a_change_to_the_past_that_leaves_the_head_alone_is_found_too(table):
    whole = texts_in(table.copy)
    change_event(table, 7)
    table.settle()
    assert table.copies() == {"t1": whole}
    assert "damaged at event 7" in alarm(table)


def test_the_crew_is_told_of_a_stick_that_fails_and_it_catches_up_afterwards(table, monkeypatch):
    def fail(*_):
        raise OSError("the stick is gone")

    with monkeypatch.context() as patch:
        patch.setattr(Journal, "add_rows", fail)
        table.play(5)
        table.settle()
        assert "the stick is gone" in alarm(table)
    table.settle()
    assert (alarm(table), texts_in(table.copy)) == ("", texts_in(table.data))


def test_nothing_is_written_where_a_stick_was_and_a_deleted_copy_is_made_again(table):
    unplugged = table.root.rename(table.root.with_name("in a pocket"))
    table.root.mkdir()
    table.play(5)
    table.settle()
    assert "no longer the archive's disk" in alarm(table)
    assert list(table.root.iterdir()) == []
    unplugged.replace(table.root)
    table.settle()
    shutil.rmtree(table.copy)
    table.settle()
    assert (alarm(table), table.copies()) == ("", {"t1": texts_in(table.data)})


def test_an_archive_that_has_gone_is_missed_after_a_restart_until_it_is_given_up(table):
    table.start_table()
    table.now += 61
    assert "has not been heard" in alarm(table)
    (table.data / "expects-archive").unlink()
    assert table.shown_to_the_crew() is None
