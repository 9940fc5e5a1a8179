"""The journal stays open for writing throughout, as it is while a table runs."""

import csv
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from hashlib import sha256

import pytest

from tablectl.records.output.spreadsheet import as_text
from tests.support.tables import cli


@pytest.fixture
def night(desk_for):
    desk = desk_for()
    desk.do("open_session", crew=["box"], dice_set="1-2")
    desk.bet("pass", 10)
    desk.roll(33)
    desk.bet("lay_4", 40, player=2)
    desk.roll(34)
    desk.do("correct", dice=[2, 4], reason='=HYPERLINK("x")')
    desk.do("close_session")
    desk.roll(*[12] * 120)
    return desk


def forge(folder, *statements, chain=False):
    with closing(sqlite3.connect(folder / "journal.sqlite")) as db, db:
        for statement in "DROP TRIGGER never_changed", "DROP TRIGGER never_deleted", *statements:
            db.execute(statement)
        if not chain:
            return
        link = ""
        for seq, event in db.execute("SELECT seq, event FROM events").fetchall():
            link = sha256(f"{link}\n\n{event}".encode()).hexdigest()
            db.execute("UPDATE events SET hash = ? WHERE seq = ?", (link, seq))


def test_listing_by_session_and_by_time(night, tmp_path):
    def listed(*options):
        return [
            json.loads(line)["seq"]
            for line in cli(
                "journal", "list", "--data", tmp_path, "--json", *options
            ).stdout.splitlines()
        ]

    assert listed() == list(range(29, 129))
    assert listed("--session", 2, "--rolls") == [4, 6, 7]
    assert listed("--since", "2026-12-24 20:01", "--until", "2026-12-24 20:02") == [3, 4]
    assert (
        "3  2026-12-24 20:01:00  player 1, Pass: €10"
        in cli("journal", "list", "--data", tmp_path, "--session", 2).stdout
    )
    assert (
        "2  2026-12-24 20:00:30 to 2026-12-24 20:03:30"
        in cli("journal", "sessions", "--data", tmp_path).stdout
    )
    assert (
        "no session 3; the latest are: 2"
        in cli("journal", "list", "--data", tmp_path, "--session", 3).stderr
    )


def test_a_folder_with_no_journal_is_named_and_left_empty(tmp_path):
    assert f"cannot read {tmp_path}/journal.sqlite" in cli("audit", "--data", tmp_path).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("edit", "chain", "found"),
    [
        ("UPDATE events SET event = replace(event, '[3,4]', '[3,3]')", False, "damaged at event 6"),
        ("UPDATE checkpoints SET state = state || ' '", False, "checkpoint 100 is damaged"),
        ("DELETE FROM events WHERE seq > 90", False, "cut off"),
        ("DELETE FROM events WHERE seq > 120", False, "ends at event 120, but 128 was published"),
        (
            "UPDATE events SET event = replace(event, '[1,2]', '[2,1]') WHERE seq = 110",
            True,
            "altered",
        ),
    ],
)
def test_verify_finds_tampering(night, tmp_path, edit, chain, found):
    head = cli("journal", "verify", "--data", tmp_path).stdout.split()[-1]
    assert cli("journal", "verify", "--data", tmp_path, "--head", head).exit_code == 0
    forge(tmp_path, edit, chain=chain)
    result = cli("journal", "verify", "--data", tmp_path, "--head", head)
    assert (result.exit_code, found in result.stderr) == (1, True)


def test_a_backup_is_whole_and_overwrites_nothing(night, tmp_path):
    copy = tmp_path / "copies" / "night #1?.db"
    assert "128 events, verified" in cli("journal", "backup", "--data", tmp_path, copy).stdout
    night.roll(11)
    assert "there already" in cli("journal", "backup", "--data", tmp_path, copy).stderr
    assert (
        "never overwritten"
        in cli("report", "--data", tmp_path, "--out", tmp_path / "journal.sqlite").stderr
    )
    assert "128 events are sound" in cli("journal", "verify", "--data", copy).stdout
    assert list(copy.parent.iterdir()) == [copy]


def test_the_csv_keeps_text_as_text_and_its_money_adds_up(night, tmp_path):
    cli("journal", "export", "--data", tmp_path, "--out", tmp_path / "all.csv")
    rows = list(csv.DictReader((tmp_path / "all.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[6]["reason"], rows[5]["dice_set"], rows[5]["taken_back_by"]) == (
        '\'=HYPERLINK("x")',
        "'1-2",
        "7",
    )
    money = list(
        csv.DictReader(cli("journal", "export", "--data", tmp_path, "--money").stdout.splitlines())
    )
    nets = {p: sum(int(row["net_cents"]) for row in money if row["player"] == p) for p in "12"}
    assert nets == {"1": 1000, "2": -100}
    assert sum(int(row["house_cents"]) for row in rows) == -900


@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@SUM(1)", "\t=1", " =1", "\r=1", "\uff1d1", "3-4", "007"]
)
def test_a_cell_that_a_spreadsheet_would_work_out_is_marked(text):
    assert as_text(text).startswith("'")
    assert as_text("cocked;=1+1") == "cocked;'=1+1"


def test_the_audit_names_a_pay_that_todays_rules_would_not_give(night, tmp_path):
    clean = cli("audit", "--data", tmp_path)
    assert (clean.exit_code, clean.stdout) == (
        0,
        "123 rolls were decided again. Events that differ: none.\n",
    )
    forge(
        tmp_path,
        """UPDATE events SET event = replace(event, '"net":2000', '"net":9000') WHERE seq = 6""",
        chain=True,
    )
    result = cli("audit", "--data", tmp_path)
    assert result.exit_code == 1
    assert "settlements[1].net is recorded as 9000, and would now be 2000" in result.stdout


def test_a_field_that_an_events_version_did_not_record_is_no_difference(night, tmp_path):
    edit = "UPDATE events SET event = json_remove(event, '$.voided_areas') WHERE seq = 7"
    assert night.event(7)["voided_areas"]
    forge(tmp_path, edit, chain=True)
    assert "Events that differ: none." in cli("audit", "--data", tmp_path).stdout


def test_the_audit_names_a_confirmed_roll_that_is_not_what_was_proposed(desk_for, tmp_path):
    desk = desk_for()
    desk.do("confirm", proposal=desk.see(3, 4)["seq"])
    edit = "UPDATE events SET event = replace(event, '[3,4]', '[1,6]') WHERE seq = 2"
    forge(tmp_path, edit, chain=True)
    said = cli("audit", "--data", tmp_path).stdout
    assert "dice is recorded as [3, 4], and would now be [1, 6]" in said


def test_json_is_listed_as_it_was_stored(night, tmp_path):
    edit = """UPDATE events SET event = replace(event, '"seq":4', '"new": 1,  "seq":4')"""
    forge(tmp_path, f"{edit} WHERE seq = 4", chain=True)
    listed = cli("journal", "list", "--json", "--session", 2, "--data", tmp_path).stdout
    assert '"new": 1,  "seq":4' in listed
    assert listed.splitlines() == night.journal.texts(1, 7)


def test_only_the_commands_that_write_pages_import_jinja():
    imports = "import sys, tablectl.cli.journal, tablectl.cli.audit, tablectl.cli.watch"
    program = f"{imports}; print('jinja2' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
