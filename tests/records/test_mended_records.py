"""What the records say once a roll has been mended, a bet let in late, or a journal restored."""

import csv
import json
import re
from html import unescape

import pytest

from tablectl.rules import games
from tablectl.rules.barbudi.commands import SideBet
from tablectl.rules.craps.commands import SetBet
from tablectl.table.events import EventLost, JournalRestored, Played
from tests.records.test_journal_commands import forge
from tests.records.test_reports import MARKUP
from tests.records.test_scores import scores
from tests.support.tables import cli


@pytest.fixture
def said(tmp_path):
    def output(*command):
        result = cli(*command, "--data", tmp_path)
        assert result.exit_code == 0, result.output
        return result.stdout

    return output


@pytest.fixture
def written(said, tmp_path):
    """A page's words, with one space between each."""

    def words(*command):
        said(*command, "--out", tmp_path / "made.html")
        body = (tmp_path / "made.html").read_text("utf-8").split("<body>")[1]
        return " ".join(unescape(re.sub(r"<[^>]*>", " ", body)).split())

    return words


@pytest.fixture
def exported(said):
    return lambda *flags: list(
        csv.DictReader(said("journal", "export", *flags).splitlines()),
    )


@pytest.fixture
def covered(desk_for):
    """Player 1 shoots, and has covered player 2's two-shot stake of €100."""
    desk = desk_for("barbudi")
    desk.do("seat", players=[1, 2])
    desk.do("draw", player=1, die=6)
    desk.do("draw", player=2, die=1)
    desk.do("open_session", crew=["box"])
    desk.do("stake", amount=10_000, two_shot=True)
    desk.do("cover", player=1, amount=10_000)
    return desk


def late_bet(desk, name, cents):
    result = games.decide(desk.table.house, desk.table.game, SetBet(1, name, cents))
    return desk.recorded.record(Played(result=result, late=True, supervisor="Ann")).seq


def restore(desk, lost):
    ends = desk.table.seq
    for _ in range(lost):
        desk.recorded.record(EventLost())
    return desk.recorded.record(JournalRestored(backup_ends=ends)).seq


def test_a_corrected_half_ends_with_the_stop_that_stands(covered, written, exported):
    half = covered.roll(12)["seq"]
    covered.do("second_shot", agreed=False)
    covered.do("correct", dice=[5, 6])
    assert "Moved since Result 1 €0 €0 €0 2 €0 €0 €0" in written("dispute", half)
    stop = covered.do("second_shot", agreed=False)["seq"]
    packet = written("dispute", stop)
    assert "Result 1 €0 +€47.50 +€47.50 2 €0 -€50 -€50" in packet
    assert "Sum Player 2 Player 1 Cover €50 Player 1 The house's cut Cover €2.50 Sums" in packet
    assert "The house's cut changed by -€2.50." in packet
    assert {row["roll"] for row in exported("--ledger")} == {str(half)}


def test_a_change_of_thrower_names_both_players(covered, said):
    covered.roll(66)
    covered.do("correct", dice=[6, 6], thrower=2)
    assert "from 6-6 by player 1 to 6-6 by player 2" in said("journal", "list")


def test_a_bet_booked_after_a_blank_is_in_its_packet_once_that_decides(covered, written):
    blank = covered.roll(13)["seq"]
    covered.do("side_bet", for_shooter=1, for_fader=2, amount=500, late=True)
    covered.do("correct", dice=[3, 3])
    assert "Bets let in late" in written("dispute", blank)


def test_an_undone_stop_is_no_round(covered, written):
    covered.roll(56)
    covered.do("second_shot", agreed=False)
    covered.do("correct", dice=[3, 3])
    assert "1 rounds €5 cut" in written("report")


@pytest.mark.parametrize(
    ("correction", "players", "house"),
    [
        ({"cmd": "void"}, "Player 1 -€95, Player 2 +€100", "-€5"),
        ({"cmd": "correct", "dice": [1, 1]}, "Player 1 -€195, Player 2 +€195", "€0"),
        ({"cmd": "amend", "roll": 8, "dice": [1, 4]}, "Player 1 -€95, Player 2 +€100", "-€5"),
        ({"cmd": "adjust", "roll": 8, "player": 2, "net": 300, "reason": "x"}, "2 +€3", "-€3"),
    ],
)
def test_a_closed_session_keeps_its_figures(covered, written, correction, players, house):
    covered.roll(33)
    closed = covered.do("close_session")["session"]
    covered.do("open_session", crew=["next"])
    covered.do(**correction)
    old = written("report", "--session", closed)
    assert f"1 rolls n/a rolls an hour 1 rounds €5 cut {house} adjusted later" in old
    assert re.search(f"Later adjustments .*{re.escape(players)} {house}", old)
    new = written("report")
    assert " 0 rolls " in new
    assert f"{house} for earlier rolls" in new
    assert re.search(f"Adjustments to earlier rolls .*{re.escape(players)} {house}", new)


def test_a_record_names_its_table_only_if_it_knows(desk_for, written, tmp_path):
    desk = desk_for()
    early = desk.roll(11)["seq"]
    assert written("report").startswith("Shift report From")
    assert written("report", "--table", "flag").startswith("Shift report: flag From")
    config = tmp_path / "config.toml"
    config.write_text("version = 2")
    assert written("dispute", early, "--config", config).startswith("Roll 2 This roll")
    config.write_text('version = 2\ntable = "table1"')
    assert written("dispute", early, "--config", config).startswith("Roll 2 at table1 ")
    desk.recorded.name = "salon 7"
    desk.do("open_session", crew=["box"])
    assert written("report", "--config", config).startswith("Shift report: salon 7 From")
    desk.recorded.name = "salon 8"
    desk.recorded.record(desk.journal.event(1))
    assert written("dispute", desk.roll(11)["seq"]).startswith("Roll 5 at salon 8 ")


@pytest.fixture
def amended(desk_for):
    """Roll 3 was really a 3-3, so the 3-3 after it made the point and the seven was a natural."""
    desk = desk_for(accept="auto")
    desk.bet("pass", 10)
    desk.see(2, 3)
    desk.see(3, 3)
    desk.bet("pass_odds", 10)
    desk.see(3, 4)
    desk.do("amend", roll=3, dice=[3, 3], reason=MARKUP)
    return desk


def test_an_amendment_scores_only_its_own_roll_and_moves_the_hands(amended, written, exported):
    assert scores(amended) == {"misread": 1, "unchecked": 2}
    report = written("report")
    assert "3 rolls" in report
    assert "0 hands -€10 house result 0 no-rolls 1 overrides" in report
    rolls = [row for row in exported() if row["total"]]
    assert [(row["total"], row["taken_back_by"], row["outcome_now"]) for row in rolls] == [
        ("5", "7", ""),
        ("6", "", "point_made"),
        ("7", "", "natural"),
        ("6", "", "point_set"),
    ]
    amended.do("amend", roll=4, no_roll=True)
    assert scores(amended) == {"misread": 1, "invented": 1, "unchecked": 1}
    assert "The mean was 2.0 rolls" in written("report")
    assert "called as 3-3, and then struck out." in written("dispute", 4)


def test_the_packets_of_an_amended_roll_and_of_those_that_it_changed(amended, written):
    amended.do("note", text=f"seen {MARKUP}", roll=4)
    amended.do("adjust", player=1, net=250, reason="goodwill", roll=4)
    amended.do("note", text="about no roll")
    own = written("dispute", 7)
    for words in (
        "This roll was called as 2-3, and then amended to 3-3.",
        f"Reason {MARKUP}",
        "It no longer stands",
        "The whole amendment moved: Player 1 +€30",
        "Decided again the same results",
    ):
        assert words in own
    later = written("dispute", 4).split("Before and after")[0]
    for words in (
        "This roll stands, as 3-3. Its result changed when roll 3 was amended.",
        "Played again, when event 7 amended roll 3",
        f"NOTE on roll 4: seen {MARKUP}",
        "goodwill",
        "Result 1 €0 +€12.50 +€12.50",
    ):
        assert words in later
    assert "about no roll" not in later


def test_the_audit_finds_an_amendment_that_paid_too_much(amended, said, tmp_path):
    assert "differ: none" in said("audit")
    edit = "UPDATE events SET event = json_set(event, '$.adjustments[0].net', 9000) WHERE seq = 7"
    forge(tmp_path, edit, chain=True)
    found = cli("audit", "--data", tmp_path).stdout
    assert "adjustments[0].net is recorded as 9000, and would now be 3000" in found
    assert "player 1's gain in the ledger is recorded as 9000, and would now be 3000" in found
    assert "house,player 1,6000,€,adjustment,,unexplained" in said("journal", "export", "--ledger")


def test_a_late_bet_is_marked_in_every_record(desk_for, said, written, exported):
    desk = desk_for()
    late = late_bet(desk, "field", 1000)
    roll = desk.roll(13)["seq"]
    desk.bet("field", 10)
    next_roll = desk.roll(13)["seq"]
    line = "player 1, Field: €10, LATE"
    assert line in said("journal", "list")
    assert [int(row["seq"]) for row in exported() if row["late"] == "yes"] == [late]
    assert [row["late_bets"] for row in exported("--money")] == [f"event {late}", ""]
    assert re.search(f"Bets let in late .* {line} .* Money", written("dispute", roll))
    assert "Bets let in late" not in written("dispute", next_roll)
    assert re.search(f"1 late bets .* Bets let in late .* {line}", written("report"))


def test_a_late_bet_is_shown_with_the_throw_that_decides_its_round(covered, written):
    result = games.decide(covered.table.house, covered.table.game, SideBet(1, 2, 500))
    covered.recorded.record(Played(result=result, late=True))
    deciding = covered.roll(14, 14)["seq"]
    assert "Bets let in late" not in written("dispute", deciding)
    covered.do("correct", dice=[3, 3])
    assert "Bets let in late" in written("dispute", deciding)
    assert "Bets let in late" not in written("dispute", covered.roll(33)["seq"])


def test_a_thrower_who_was_put_right_outlasts_an_earlier_amendment(covered, said, written):
    first = covered.roll(14)["seq"]
    second = covered.roll(33)["seq"]
    covered.do("amend", roll=second, dice=[3, 3], thrower=1)
    assert covered.do("amend", roll=first, dice=[2, 5])["adjustments"] == []
    packet = written("dispute", second)
    assert "as 3-3 by player 2, and then amended to 3-3 by player 1. “The shooter wins”" in packet
    assert "Result 1 -€100 +€195 +€95 2 +€95 -€195 -€100" in packet
    assert "differ: none" in said("audit")


def test_simulated_hardware_is_declared_at_the_top(desk_for, said, written, exported, tmp_path):
    desk = desk_for()
    real = desk.roll(11)["seq"]
    assert "SIMULATED" not in said("journal", "list") + written("report")
    desk.do("open_session", crew=['"simulated":true'])
    assert "SIMULATED" not in said("journal", "sessions")
    desk.do("void")
    desk.recorded.simulated = True
    roll = desk.roll(11)["seq"]
    assert written("report").startswith("Shift report SIMULATED: ")
    assert written("dispute", roll).startswith(f"Roll {roll} SIMULATED: ")
    assert "SIMULATED" not in written("dispute", real)
    for command in ("journal", "list"), ("audit",), ("report", "--out", tmp_path / "r.html"):
        assert said(*command).startswith("SIMULATED: ")
    assert said("journal", "sessions").endswith(", SIMULATED\n")
    assert [row["simulated"] for row in exported()] == ["", "", "", "", "yes"]
    assert cli("journal", "export", "--data", tmp_path).stderr.startswith("SIMULATED: ")


def test_a_restore_is_noted_and_its_fillers_flood_nothing(desk_for, said, written, exported):
    desk = desk_for()
    desk.roll(11, 11)
    desk.see(3, 4)
    restored = restore(desk, 300)
    roll = desk.roll(34)["seq"]
    kept = [1, 2, 3, 4, restored, roll]
    lost = "events 5 to 304 are lost"
    listed = said("journal", "list").splitlines()
    assert [int(line.split()[0]) for line in listed] == kept
    assert listed[4].endswith(lost)
    assert lost in said("journal", "list", "--rolls")
    as_json = said("journal", "list", "--json").splitlines()
    assert [json.loads(line)["seq"] for line in as_json] == kept
    assert [int(row["seq"]) for row in exported()] == kept
    assert lost in said("audit")
    report = written("report")
    # Only the first two rolls have a known time between them.
    figures = json.loads(said("report", "--json"))
    assert (figures["rolls"], figures["playing_s"]) == (3, 30)
    assert report.index(lost) < report.index("From")
    assert "Events 305 to 306" in written("report", "--since", "2026-12-24 21:00")
    packet = written("dispute", 3)
    assert lost in packet
    assert "lost when" not in packet + report


def test_the_released_columns_keep_their_places(desk_for, said, tmp_path):
    desk_for()
    assert said("journal", "export").startswith(
        "seq,utc,type,die_1,die_2,total,outcome,source,accepted,station,supervisor,dice_set,"
        "reason,taken_back_by,house_cents,summary,"
    )
    assert said("journal", "export", "--money").startswith(
        "seq,utc,type,player,what,stake_cents,net_cents,currency,"
    )
    assert "not both" in cli("journal", "export", "--money", "--ledger", "--data", tmp_path).stderr
