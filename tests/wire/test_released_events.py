"""What the first release wrote comes back out of the typed events unchanged."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tablectl.journal.data_folder import open_journal
from tablectl.journal.errors import JournalError
from tablectl.table.commands import Cause
from tablectl.table.showing.view import Conditions, view
from tests.support.schemas import conforms
from tests.support.tables import Desk, as_json

STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture
def restore(tmp_path, stack):
    def restored(name):
        with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as db:
            db.executescript((STORED / name).read_text())
        return stack.enter_context(open_journal(tmp_path))

    return restored


@pytest.mark.parametrize("name", [path.name for path in sorted(STORED.glob("journal_*.sql"))])
def test_no_field_is_lost_or_changed(name, restore):
    journal = restore(name)
    for text, event in zip(journal.texts(0, journal.seq), journal.read(), strict=True):
        again = as_json(event)
        conforms("event", again)
        recorded = json.loads(text)
        if "cause" not in recorded:
            again.pop("cause", None)
        assert again == recorded


def test_the_state_is_the_one_that_the_release_showed(restore):
    journal = restore("journal_1_every_event.sql")
    shown = json.loads((STORED / "journal_1_every_event_state.json").read_text())
    today = as_json(view(journal.table_at(journal.seq), Conditions()))
    # The first release did not show who would win by the throw that waits.
    assert today["signals"].pop("fader_wins") == "waiting"
    assert {key: today[key] for key in shown} == shown


def test_playing_on_leaves_the_old_bytes_and_hashes_alone(restore):
    journal = restore("journal_1_every_event.sql")
    end = journal.seq
    before = (journal.texts(0, end), journal.hash_at(end))
    desk = Desk(journal=journal, rules=None)
    desk.do("no_roll")
    desk.do("void")
    journal.verify()
    assert (journal.texts(0, end), journal.hash_at(end)) == before


def test_an_old_reason_that_says_cocked_has_that_cause(restore):
    events = [as_json(event) for event in restore("journal_1_every_event.sql").read()]
    causes = {event["reason"]: event.get("cause") for event in events if "voids" in event}
    assert causes == {"Misread": None, "one die was COCKED on a chip": Cause.COCKED, "": None}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"cause": "cocked", "reason": "dado inclinato"}, "cocked"),
        ({"cause": "off_table", "reason": "not cocked, but in the rail"}, "off_table"),
        ({"reason": "not cocked, it left the table"}, "other"),
        ({"reason": "short"}, None),
    ],
)
def test_no_cause_is_guessed_from_the_words_of_a_new_reason(fields, cause):
    desk = Desk()
    event = desk.do("no_roll", **fields)
    assert event.get("cause") == cause
    assert desk.journal.event(event["seq"]).cause == cause


def test_an_event_from_a_later_version_is_named_and_not_skipped(monkeypatch):
    desk = Desk()
    monkeypatch.setattr("tablectl.journal.store.to_text", lambda _: '{"seq":2,"type":"jackpot"}')
    desk.do("dice_out")
    with pytest.raises(JournalError, match=r"event 2 .* later tablectl"):
        desk.journal.table_at(2)
