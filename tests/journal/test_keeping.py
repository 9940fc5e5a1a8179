"""How long pictures and films are kept. Each test looks at the files that are left."""

import os
import threading
from hashlib import sha256
from types import SimpleNamespace

import pytest

from tablectl.journal.data_folder import open_journal
from tablectl.journal.evidence import keeper as keeping
from tablectl.journal.evidence import retention
from tablectl.journal.evidence.films import Films
from tablectl.journal.evidence.keeper import EvidenceKeeper
from tablectl.journal.evidence.pictures import Pictures
from tablectl.journal.evidence.retention import KeepingTimes
from tablectl.language.catalogue import say
from tablectl.table.events import ClockStepped, EvidenceKind, Seal
from tablectl.table.showing.view import Conditions
from tablectl.table.throws.observe import Accept
from tests.support.evidence import DAY_S, put_file
from tests.support.programs import eventually
from tests.support.tables import Desk, cli, keyed_at

PICTURE = EvidenceKind.PICTURE
FILM = EvidenceKind.FILM
# With room for one byte, every file goes as soon as it may.
NO_EXTRA = {PICTURE: 1, FILM: 1}


@pytest.fixture
def desk(tmp_path, stack):
    return Desk(journal=stack.enter_context(open_journal(tmp_path)))


@pytest.fixture
def keeper(desk, tmp_path, stack, monkeypatch):
    """Starts one, whose `tidied` waits for a whole look at the files."""
    monkeypatch.setattr(keeping, "TIDY_EVERY_S", 0.01)
    looks = []
    tidy = EvidenceKeeper._tidy
    monkeypatch.setattr(EvidenceKeeper, "_tidy", lambda *given: looks.append(1) or tidy(*given))

    def tidied():
        so_far = len(looks)
        eventually(lambda: len(looks) > so_far + 1)

    def started(budgets=NO_EXTRA):
        seals = []
        made = EvidenceKeeper(tmp_path, KeepingTimes(7, 365), budgets, seals.append)
        stack.callback(made.close)
        made.seals = seals
        made.tidied = tidied
        tidied()
        return made

    return started


def filmed(desk, folder, *faces, days_old, **more):
    reading = desk.see(*faces, **more)["seq"]
    for kind in EvidenceKind:
        put_file(folder, reading, b"ten bytes.", kind, days_old)
    return reading


def confirmed(desk, folder, days_old):
    reading = filmed(desk, folder, 3, 4, days_old=days_old)
    return reading, desk.do("confirm", proposal=reading)["seq"]


def test_a_file_has_its_days_whatever_the_budget_and_longer_if_there_is_room(
    desk, keeper, tmp_path
):
    readings = [confirmed(desk, tmp_path, days)[0] for days in (30, 20, 8, 6.9, 0)]
    keeper({PICTURE: 40, FILM: 1})
    assert Pictures(tmp_path).seqs() == readings[1:]
    assert Films(tmp_path).seqs() == readings[3:]


def test_every_roll_that_was_in_question_is_held(desk, keeper, tmp_path):
    held = {}
    for cmd, fields in {
        "void": {},
        "correct": {"dice": [5, 6]},
        "amend": {"dice": [5, 6]},
        "note": {"text": "disputed"},
        "adjust": {"player": 1, "net": 500, "reason": "goodwill"},
        "hold": {},
    }.items():
        confirmed(desk, tmp_path, 90)
        held[cmd], roll = confirmed(desk, tmp_path, 90)
        desk.do(cmd, roll=roll, **fields)
    held["keyed over"] = filmed(desk, tmp_path, 3, 4, days_old=90)
    desk.roll(56)
    held["cocked"] = filmed(desk, tmp_path, 3, 4, days_old=90)
    desk.do("no_roll", cause="cocked")
    desk.conditions = Conditions(Accept.SHADOW)
    held["read late"] = filmed(desk, tmp_path, 3, 4, days_old=90, keyed=keyed_at(1, desk.roll(56)))
    keeper()
    assert Films(tmp_path).seqs() == Pictures(tmp_path).seqs() == list(held.values())
    assert len(cli("journal", "held", "--data", tmp_path).stdout.splitlines()) == len(held)


def test_a_hold_ends_when_it_is_released_and_only_one_by_hand_outlasts_a_year(
    desk, keeper, tmp_path
):
    by_hand, roll = confirmed(desk, tmp_path, 900)
    desk.do("hold", roll=roll)
    desk.do("note", roll=roll, text="and a later note does not shorten that")
    desk.do("note", roll=confirmed(desk, tmp_path, 366)[1], text="long ago")
    corrected, _ = confirmed(desk, tmp_path, 60)
    correction = desk.do("correct", dice=[5, 6])["seq"]
    running = keeper()
    assert Films(tmp_path).seqs() == [by_hand, corrected]
    desk.do("release", roll=correction)
    running.tidied()
    assert Films(tmp_path).seqs() == [by_hand]
    assert desk.refused("hold", roll=by_hand)[0] == "invalid"


def test_a_file_that_was_written_under_a_slow_clock_has_its_days_too(desk, keeper, tmp_path):
    reading, _ = confirmed(desk, tmp_path, 20_000)
    desk.recorded.record(ClockStepped(by_s=20_000 * DAY_S))
    keeper()
    assert Films(tmp_path).seqs() == [reading]


def test_with_no_budget_none_is_made_and_none_is_deleted(desk, keeper, tmp_path):
    reading, _ = confirmed(desk, tmp_path, 90)
    running = keeper({PICTURE: 0, FILM: 0})
    running.keep_picture(9, b"jpeg")
    running.keep_film(9, lambda: b"film")
    running.tidied()
    assert Pictures(tmp_path).seqs() == Films(tmp_path).seqs() == [reading]


def test_a_filling_disk_warns_first_and_then_takes_old_files_and_films(
    desk, keeper, tmp_path, monkeypatch
):
    old, _ = confirmed(desk, tmp_path, 9)
    held, roll = confirmed(desk, tmp_path, 3)
    desk.do("hold", roll=roll)
    young = [confirmed(desk, tmp_path, days)[0] for days in (2, 1)]
    room = SimpleNamespace(when_empty=retention.WARN_BELOW)

    def usage(_):
        used = sum(file.stat().st_size for file in tmp_path.glob("*/0*"))
        return SimpleNamespace(free=room.when_empty - used)

    monkeypatch.setattr("shutil.disk_usage", usage)
    running = keeper({PICTURE: 10**9, FILM: 10**9})
    assert "will soon go early" in say(running.disk.health.detail)
    room.when_empty = retention.LEAST_FREE + 50
    running.tidied()
    assert Films(tmp_path).seqs() == [old, held, *young]
    monkeypatch.setattr(retention, "NOTICE_S", 0)
    running.tidied()
    assert (Pictures(tmp_path).seqs(), Films(tmp_path).seqs()) == ([held, *young], [held, young[1]])
    room.when_empty = retention.LEFT_FOR_THE_JOURNAL
    running.tidied()
    running.keep_picture(99, b"jpeg")
    assert Pictures(tmp_path).seqs() == Films(tmp_path).seqs() == [held]


def test_a_write_that_fails_costs_only_that_file_and_is_not_sealed(keeper, tmp_path, caplog):
    running = keeper()
    Films(tmp_path).folder.mkdir()
    Films(tmp_path).path(1).symlink_to("/dev/full")
    (tmp_path / "pictures").touch()
    running.keep_picture(1, b"jpeg")
    running.keep_film(1, lambda: b"film")
    running.keep_film(2, lambda: b"film")
    running.close()
    assert "could not keep the picture of event 1" in caplog.text
    assert "could not keep the film of event 1: [Errno 28]" in caplog.text
    assert running.seals == [Seal(2, FILM, sha256(b"film").hexdigest())]


def test_a_stalled_disk_holds_up_nobody_and_only_a_few_films_wait(keeper, tmp_path, caplog):
    running = keeper()
    started = threading.Event()
    Films(tmp_path).folder.mkdir()
    os.mkfifo(stalled := Films(tmp_path).path(1))  # A write to it waits until it is read.
    running.keep_film(1, lambda: started.set() or b"film")
    started.wait()
    for seq in range(2, 7):
        running.keep_film(seq, lambda: b"film")
    assert stalled.read_bytes() == b"film"
    running.close()
    assert Films(tmp_path).seqs() == [1, 2, 3]
    assert caplog.text.count("the disk is not keeping up") == 3
