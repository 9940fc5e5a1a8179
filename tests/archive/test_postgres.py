import csv
import io
import random
import re
import shutil
from datetime import datetime
from pathlib import Path

import pytest

from tablectl.journal.data_folder import open_journal
from tests.support.evidence import Calendar
from tests.support.postgres import Postgres
from tests.support.programs import eventually, free_port
from tests.support.random_play import next_command
from tests.support.tables import Desk, barbudi, cli

MANUAL = Path(__file__).parents[2] / "docs/archive.md"
HOSTILE = "'); DROP TABLE tablectl.events; -- \0 \ud83c"


@pytest.fixture
def postgres(programs, stack):
    return Postgres(programs, stack)


def play(folder, make, seed, moves):
    rng = random.Random(seed)
    with open_journal(folder) as journal:
        journal._db.execute("PRAGMA synchronous = OFF")
        desk = make(journal=journal, clock=Calendar(datetime(2026, 12, 24, 20), 15))
        desk.ask("open_session", crew=["stick", "box"])
        for _ in range(moves):
            cmd, fields = next_command(rng, desk.state)
            desk.ask(cmd, **fields)
        desk.do("note", text=HOSTILE)
        desk.do("close_session")
        return journal.seq


def exported(folder, *flags):
    return list(
        csv.DictReader(io.StringIO(cli("journal", "export", "--data", folder, *flags).stdout))
    )


def test_each_row_arrives_once_through_crashes_of_either_side(postgres, programs, tmp_path):
    root = tmp_path / "disk"
    events = play(root / "craps", Desk, 1, 1500) + play(root / "barbudi", barbudi, 2, 300)

    def start():
        flags = "--broker", f"127.0.0.1:{free_port()}", "--port", 0, "--postgres", postgres.url
        return programs.serve("archive", "--into", root, *flags)

    def count():
        return sum(row[0] for row in postgres.rows("SELECT count(*) FROM tablectl.events"))

    archive = start()
    eventually(count)
    archive.kill()
    archive.wait()
    so_far = count()
    archive = start()
    eventually(lambda: count() > so_far or count() == events)
    postgres.crash()
    postgres.start()
    # A fork shares the first copy's past, and that must not be counted twice.
    shutil.copytree(root / "barbudi", tmp_path / "fork")
    shared = len(exported(tmp_path / "fork"))
    events += play(tmp_path / "fork", going_on, 3, 20) - shared
    (tmp_path / "fork").rename(root / "barbudi@2")
    eventually(lambda: count() == events)

    for table, folder in ("craps", root / "craps"), ("barbudi", root / "barbudi@2"):
        of_table = f"WHERE table_name = '{table}'"
        ledger = postgres.rows(f"SELECT seq, payer, payee, cents FROM tablectl.ledger {of_table}")
        assert sorted(ledger) == sorted(
            (int(row["seq"]), row["payer"], row["payee"], int(row["cents"]))
            for row in exported(folder, "--ledger")
        )
        rows = exported(folder)
        ((house,),) = postgres.rows(f"SELECT sum(house_cents) FROM tablectl.ledger {of_table}")
        assert house == sum(int(row["house_cents"]) for row in rows) != 0
        standing = f"SELECT roll, dice, outcome FROM tablectl.rolls {of_table} AND stands"
        assert sorted(postgres.rows(standing)) == sorted(
            (int(row["roll"]), [int(row["die_1"]), int(row["die_2"])], row["outcome_now"])
            for row in rows
            if row["outcome_now"]
        )
    report = cli("report", "--data", root / "craps", "--out", tmp_path / "report.html").stdout
    session = "SELECT crew, rolls, closed_at > opened_at FROM tablectl.sessions ORDER BY rolls DESC"
    assert postgres.rows(session)[0] == (
        ["stick", "box"],
        int(re.search(r"rolls: (\d+)", report)[1]),
        True,
    )
    notes = postgres.rows("SELECT event ->> 'text' FROM tablectl.events WHERE type = 'note'")
    assert set(notes) == {("'); DROP TABLE tablectl.events; -- \ufffd \ufffd",)}
    check_the_manual(postgres)


def going_on(**options):
    return Desk(rules=None, **options)


def check_the_manual(postgres):
    manual = MANUAL.read_text("utf-8")
    assert postgres.rows(re.search(r"```sql\n(.*?)```", manual, re.DOTALL)[1])
    for view in "events", "rolls", "sessions", "ledger":
        columns = postgres.rows(
            "SELECT column_name FROM information_schema.columns "
            f"WHERE table_schema = 'tablectl' AND table_name = '{view}'"
        )
        assert [name for (name,) in columns if f"`{name}`" not in manual] == []


def test_a_bad_url_is_refused_without_being_quoted(tmp_path):
    result = cli("archive", "--into", tmp_path, "--postgres", "postgres:hunter2")
    assert (result.exit_code, "hunter2" in result.output) == (2, False)
