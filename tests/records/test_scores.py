"""The sensors against the crew."""

import csv
from collections import Counter

import pytest

from tablectl.language.message import verbatim
from tablectl.records.history.span import whole
from tablectl.records.scoring.scores import FinalScore
from tablectl.records.shifts.shift import shift_of
from tablectl.table.commands import NoRoll, Void
from tablectl.table.corrections import rewinding
from tablectl.table.throws import answers
from tests.support.evidence import put_file
from tests.support.tables import cli, keyed_at

PICTURE = b"a picture"


def scores(desk):
    return Counter(throw.score for throw in shift_of(desk.journal, whole(desk.journal)).scores)


def test_a_week_in_shadow_scores_the_camera_and_gives_its_misreads(desk_for, tmp_path):
    desk = desk_for(accept="shadow")

    def throw(seen, keyed=None, **more):
        put_file(tmp_path, desk.see(*seen, **more)["seq"], PICTURE)
        if keyed:
            desk.roll(keyed)

    throw((1, 2), 21)
    throw((6, 6), 56)
    throw((1, 1), 11, doubt=verbatim("cocked"))
    throw((2, 2))
    throw((3, 3), 34)
    desk.do("correct", dice=[3, 3])
    throw((4, 4))
    desk.do("no_roll", reason="short")
    throw((4, 5))
    desk.do("no_roll", cause="cocked")
    desk.see(5, 5, keyed=keyed_at(1, desk.roll(55)))
    desk.roll(16)
    throw((2, 6))
    assert scores(desk) == {
        "read": 3,
        "misread": 2,
        "unsure": 1,
        "invented": 1,
        "dismissed": 1,
        "missed": 1,
    }

    folder = tmp_path / "misreads"
    result = cli("report", "--data", tmp_path, "--out", tmp_path / "r.html", "--misreads", folder)
    assert "3 of 6 sure readings were wrong" in result.stdout
    rows = list(csv.DictReader((folder / "labels.csv").read_text().splitlines()))
    assert [rows[0][key] for key in ("crew_1", "crew_2", "read_1", "read_2")] == list("5666")
    assert [(folder / row["file"]).read_bytes() for row in rows] == [PICTURE] * 3


def test_a_reading_that_stood_counts_against_the_sensor_once_it_is_taken_back(desk_for):
    desk = desk_for(accept="auto")
    desk.see(1, 2)
    desk.see(1, 1)
    desk.do("correct", dice=[1, 2])
    desk.see(6, 6)
    desk.do("void")
    assert scores(desk) == {"unchecked": 1, "misread": 1, "invented": 1}


def sure_reading(desk_for, command):
    """Before a no-roll the reading is only proposed. Before a void it has stood."""
    desk = desk_for(accept="auto" if command == "void" else "confirm")
    desk.see(3, 4)
    return desk


@pytest.mark.parametrize(
    ("command", "cause", "reason", "score"),
    [
        ("no_roll", "cocked", "leaning on a chip", FinalScore.MISREAD),
        ("no_roll", "cocked", "", FinalScore.MISREAD),
        ("no_roll", "short", "short, and not cocked", FinalScore.DISMISSED),
        ("no_roll", "off_table", "", FinalScore.DISMISSED),
        ("no_roll", None, "not cocked, it left the table", FinalScore.DISMISSED),
        ("void", "short", "", FinalScore.DISMISSED),
        ("void", "cocked", "leaning on a chip", FinalScore.MISREAD),
        ("void", "other", "not cocked, but never thrown", FinalScore.INVENTED),
    ],
)
def test_a_cause_wins_over_the_words_of_the_reason(desk_for, command, cause, reason, score):
    desk = sure_reading(desk_for, command)
    desk.do(command, cause=cause, reason=reason)
    assert scores(desk) == {score: 1}


@pytest.mark.parametrize(
    ("command", "reason", "score"),
    [
        ("no_roll", "One die COCKED", FinalScore.MISREAD),
        ("no_roll", "short", FinalScore.DISMISSED),
        ("no_roll", "", FinalScore.INVENTED),
        ("void", "cocked", FinalScore.MISREAD),
        ("void", "short", FinalScore.INVENTED),
    ],
)
def test_a_reason_that_was_recorded_with_no_cause_scores_as_it_always_did(
    desk_for, command, reason, score
):
    desk = sure_reading(desk_for, command)
    # Parsing a command would supply the cause, so the event is made as the first release made it.
    if command == "void":
        event = rewinding.void(desk.table, desk.journal, Void(reason))
    else:
        event = answers.no_roll(desk.table, NoRoll(reason))
    seq = desk.recorded.record(event).seq
    assert "cause" not in desk.event(seq)
    assert scores(desk) == {score: 1}
