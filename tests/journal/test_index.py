"""The index is made by searching text, so it is held to what the decoded events say."""

import random
from contextlib import closing

import pytest

from tablectl.journal import index
from tablectl.journal.data_folder import open_journal
from tablectl.journal.index import ROLL_FIELDS, JournalIndex, Mark
from tablectl.journal.store import INDEX_FILE, JOURNAL_FILE, Journal
from tablectl.records.history import corrections
from tablectl.records.history.corrections import Corrections
from tablectl.table.events import name_of
from tests.stored.test_stored import HERE, restore
from tests.support.random_play import next_command
from tests.support.tables import Desk, as_json, barbudi, cli


def true_marks(journal):
    for event in journal.read():
        name = name_of(event)
        if name in ROLL_FIELDS:
            yield Mark(event.seq, name, as_json(event).get(ROLL_FIELDS[name]))


def played(desk, seed, moves):
    rng = random.Random(seed)
    for _ in range(moves):
        cmd, fields = next_command(rng, desk.state)
        desk.ask(cmd, **fields)
    return desk


@pytest.mark.parametrize("sample", sorted(file.name for file in HERE.glob("journal_*.sql")))
def test_it_finds_the_rare_events_of_every_stored_journal(sample, tmp_path):
    restore(sample, tmp_path)
    with open_journal(tmp_path) as journal:
        assert journal.indexed().named(*ROLL_FIELDS) == list(true_marks(journal))


@pytest.mark.parametrize("make", [Desk, barbudi])
def test_peoples_text_passes_for_nothing_and_stretches_change_no_answer(make, monkeypatch):
    desk = played(make(), 1, 250)
    desk.do("no_roll", reason='"type":"void" "voids":1 "late":true "score":"misread"')
    assert desk.journal.indexed().marks == list(true_marks(desk.journal))

    def answers():
        known = Corrections(desk.journal)
        seqs = range(1, desk.journal.seq + 1)
        return [(known.taken_back_by(seq), known.later_results(seq)) for seq in seqs]

    in_one_stretch = answers()
    assert sum(bool(taken_back) for taken_back, _ in in_one_stretch) > 10
    monkeypatch.setattr(corrections, "EVENTS_IN_A_STRETCH", 3)
    assert answers() == in_one_stretch


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setattr(index, "WORTH_SAVING", 10)
    with open_journal(tmp_path) as journal:
        played(Desk(journal=journal), 2, 60).journal.indexed()
        return list(true_marks(journal))


def marks_read_from(folder):
    with closing(Journal(folder / JOURNAL_FILE, read_only=True)) as journal:
        return journal.indexed().marks


def test_a_saved_index_spares_the_reading(saved, tmp_path, monkeypatch):
    monkeypatch.delattr(JournalIndex, "add")
    assert marks_read_from(tmp_path) == saved


@pytest.mark.parametrize(
    "spoil", [lambda text: text[:50], lambda text: text.replace('"hash":"', '"hash":"0')]
)
def test_one_that_is_torn_or_is_another_journals_is_made_again(saved, tmp_path, spoil):
    file = tmp_path / INDEX_FILE
    file.write_text(spoil(file.read_text().replace("void", "rules")))
    assert marks_read_from(tmp_path) == saved


def test_verifying_undoes_a_change_that_would_hide_a_void(saved, tmp_path):
    file = tmp_path / INDEX_FILE
    file.write_text(file.read_text().replace("void", "rules"))
    assert marks_read_from(tmp_path) != saved
    assert cli("journal", "verify", "--data", tmp_path).exit_code == 0
    assert marks_read_from(tmp_path) == saved
