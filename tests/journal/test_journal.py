import json
import sqlite3
from contextlib import closing
from hashlib import sha256

import pytest

from tablectl.journal.data_folder import open_journal
from tablectl.journal.errors import JournalError
from tablectl.table.state import Table
from tablectl.wire.codec import decode
from tests.support.tables import Desk

ROLL = json.dumps({"cmd": "roll", "dice": [3, 3], "id": "a"}).encode()


def sql(folder, *statements):
    with closing(sqlite3.connect(folder / "journal.sqlite")) as db, db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


def played(folder, rolls):
    with open_journal(folder) as journal:
        desk = Desk(journal=journal)
        desk.bet("place_8", 12)
        desk.roll(22, *[44] * rolls)
        desk.see(5, 6)
        return desk.table


@pytest.mark.parametrize("rolls", [0, 96, 130])
def test_a_restart_resumes_in_mid_hand(tmp_path, rolls):
    before = played(tmp_path, rolls)
    with open_journal(tmp_path) as journal:
        assert Desk(journal=journal).table == before


def test_an_id_has_one_effect_and_one_reply_even_after_a_restart(tmp_path):
    with open_journal(tmp_path) as journal:
        desk = Desk(journal=journal)
        first = desk.answer(ROLL, "stick")
        desk.roll(12)
    with open_journal(tmp_path) as journal:
        desk = Desk(journal=journal)
        assert desk.answer(ROLL, "stick") == first | {"repeat": True}
        assert journal.seq == 3
        assert desk.answer(ROLL, "box")["event"]["outcome"] == "point_made"


def test_a_commit_is_synced_past_a_macs_drive_cache(tmp_path):
    with open_journal(tmp_path) as journal:
        assert journal._db.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_a_second_holder_of_the_folder_is_refused(tmp_path):
    with open_journal(tmp_path), pytest.raises(JournalError, match="already using"):
        open_journal(tmp_path).__enter__()


def test_the_chain_is_as_documented(tmp_path):
    played(tmp_path, 3)
    previous = ""
    for event, command, link in sql(tmp_path, "SELECT event, command, hash FROM events"):
        assert link == sha256(f"{previous}\n{command or ''}\n{event}".encode()).hexdigest()
        previous = link
    assert previous
    assert sql(tmp_path, "PRAGMA journal_mode") == [("wal",)]


@pytest.mark.parametrize(
    "edit", ["UPDATE events SET event = '{}' WHERE seq = 3", "DELETE FROM events WHERE seq = 3"]
)
def test_history_cannot_be_edited_and_tampering_shows(tmp_path, edit):
    played(tmp_path, 3)
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(tmp_path, edit)
    sql(tmp_path, "DROP TRIGGER never_changed", "DROP TRIGGER never_deleted", edit)
    with pytest.raises(JournalError, match="damaged at event 3"):
        open_journal(tmp_path).__enter__()


def test_a_checkpoint_that_cannot_be_decoded_is_passed_over_and_logged(
    tmp_path, monkeypatch, caplog
):
    before = played(tmp_path, 130)
    monkeypatch.setattr(
        "tablectl.journal.store.decode_checkpoint", lambda _: decode(Table, {"play": {}})
    )
    with open_journal(tmp_path) as journal:
        assert Desk(journal=journal).table == before
    assert "checkpoint 100 is passed over" in caplog.text


def test_a_damaged_checkpoint_is_passed_over(tmp_path):
    before = played(tmp_path, 130)
    sql(tmp_path, "UPDATE checkpoints SET state = replace(state, '1200', '9900')")
    with open_journal(tmp_path) as journal:
        assert Desk(journal=journal).table == before


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda folder: (folder / "journal.sqlite").write_text("notes " * 99), "not a database"),
        (lambda folder: sql(folder, "CREATE TABLE recipes (name)"), "not a tablectl journal"),
        (lambda folder: (played(folder, 1), sql(folder, "PRAGMA user_version = 2")), "upgrade"),
    ],
)
def test_a_file_that_is_not_ours_is_refused_and_left_alone(tmp_path, make, words):
    make(tmp_path)
    before = (tmp_path / "journal.sqlite").read_bytes()
    with pytest.raises(JournalError, match=words):
        open_journal(tmp_path).__enter__()
    assert (tmp_path / "journal.sqlite").read_bytes() == before


def test_a_failed_commit_changes_nothing_and_the_same_id_works_later(tmp_path):
    with (
        open_journal(tmp_path) as journal,
        closing(sqlite3.connect(tmp_path / "journal.sqlite")) as db,
    ):
        desk = Desk(journal=journal)
        db.execute("BEGIN IMMEDIATE")
        reply = desk.answer(ROLL, "stick")
        assert (reply["reason"], reply["state"]["point"]) == ("journal_failed", None)
        assert desk.recorded.fault
        db.rollback()
        assert desk.answer(ROLL, "stick")["state"]["point"] == 6
        assert desk.recorded.fault is None


def test_a_subscriber_can_fetch_what_it_missed():
    desk = Desk()
    desk.roll(*[12] * 150)
    assert [event["seq"] for event in desk.ask("events", after=20)["events"]] == list(
        range(21, 121)
    )
    assert desk.ask("events", after=999)["events"] == []
