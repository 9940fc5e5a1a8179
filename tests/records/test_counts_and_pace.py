"""What a manager reads: the counted win, the true pace, and several tables at once."""

import csv
import io
import json
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tablectl.controller.status import PaceMeter
from tablectl.journal.data_folder import open_journal
from tests.support.tables import Desk, cli

MARKUP = "<img src=x onerror=alert(1)>"


class TimedDesk(Desk):
    def __init__(self, journal):
        self.now = datetime(2026, 12, 21, 12).astimezone(UTC)
        super().__init__(journal=journal, clock=lambda: self.now.isoformat())

    def deal(self, rolls, every_s):
        for _ in range(rolls):
            self.now += timedelta(seconds=every_s)
            self.roll(56)

    def count(self, **euros):
        return [self.do("count", kind=kind, amount=100 * sum_) for kind, sum_ in euros.items()]


@pytest.fixture
def desk_in(tmp_path, stack):
    return lambda name=".": TimedDesk(stack.enter_context(open_journal(tmp_path / name)))


def figures(*arguments):
    result = cli("report", "--json", *arguments)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_closed_hours_and_voided_rolls_are_no_part_of_the_pace(desk_in, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    desk = desk_in("t1")
    desk.do("open_session", crew=["Quick"])
    desk.deal(31, every_s=40)
    desk.roll(34)
    desk.do("void")
    desk.now += timedelta(hours=16)
    desk.do("change_crew", crew=["Slow"])
    desk.deal(21, every_s=60)
    report = figures("--data", "t1")
    assert (report["rolls"], report["playing_s"], report["rolls_per_hour"]) == (52, 2400, 75)
    paces = {crew: row["rolls_per_hour"] for crew, row in report["by_crew"].items()}
    assert paces == {"Quick": 90, "Slow": 60}
    assert "win" not in report and not list(tmp_path.glob("*.html"))


def test_the_pit_reckons_the_pace_in_the_same_way():
    desk = Desk()
    meter = PaceMeter()
    for at in 0, 40, 80, 500, 540:
        meter.notice(desk.journal.event(desk.roll(56)["seq"]), at)
    meter.notice(desk.journal.event(desk.roll(34)["seq"]), 541)
    meter.notice(desk.journal.event(desk.do("void")["seq"]), 545)
    meter.update(550)
    assert meter.rolls_an_hour == 90
    meter.update(850)
    assert meter.rolls_an_hour == 0


def test_the_counted_win_leads_the_report_and_a_slip_is_mended_on_the_record(desk_in, tmp_path):
    desk = desk_in()
    desk.do("open_session", crew=["Night"])
    desk.do("count", kind="opening", denominations=[[2500, 200], [500, 1000]])
    assert desk.refused("count", kind="opening", amount=1)[0] == "not_now"
    assert desk.refused("count", kind="fill", amount=1, denominations=[[500, 2]])[0] == "invalid"
    desk.bet("pass", 10)
    desk.deal(3, every_s=40)
    slip, *_ = desk.count(fill=50_000, credit=1000)
    assert "win" not in figures("--data", tmp_path)
    desk.count(closing=9000)
    desk.do("close_session")
    desk.count(drop=8000)
    desk.do("open_session", crew=["Day"])
    mend = desk.do("count", kind="fill", amount=400_000, mends=slip["seq"])
    desk.do("count", kind="fill", amount=500_000, mends=mend["seq"])
    assert desk.state["counts"] == []

    report = figures("--data", tmp_path, "--session", 2)
    assert (report["win"], report["drop"], report["hold"]) == (300_000, 800_000, 0.375)
    said = cli("report", "--data", tmp_path, "--session", 2, "--out", tmp_path / "r.html").stdout
    assert said.startswith("win: €3000; drop: €8000; hold: 37.5%") and "house result" not in said
    assert "Fill count of €50000" in cli("journal", "list", "--data", tmp_path).stdout


def test_a_table_that_opens_no_session_can_still_be_counted_day_by_day(desk_in, tmp_path):
    desk = desk_in()
    desk.count(opening=100, drop=50, closing=70)
    desk.count(opening=70, drop=10, closing=100)
    assert figures("--data", tmp_path)["win"] == 6000


def floor(desk_in):
    for name, crew, every_s, closing in ("t1", MARKUP, 40, 900), ("t2", "Blue", 48, 100):
        desk = desk_in(f"archive/{name}")
        for _ in range(2):
            desk.do("open_session", crew=[crew])
            desk.count(opening=1000, drop=500)
            desk.deal(11, every_s)
            desk.do("limits", minimum=2500)
            desk.deal(10, every_s)
            desk.count(closing=closing)
            desk.do("close_session")
            desk.now += timedelta(days=1)


def test_several_folders_or_an_archive_are_reported_together(desk_in, tmp_path, page):
    floor(desk_in)
    archive = tmp_path / "archive"
    report = figures("--data", archive / "t1", "--data", archive / "t2", "--data", archive / "t1")
    assert report == figures("--data", archive)
    assert (report["rolls"], report["win"], report["drop"]) == (84, 0, 200_000)
    by_table = {
        name: (row["rolls_per_hour"], row["win"]) for name, row in report["by_table"].items()
    }
    assert by_table == {"t1": (90, 80_000), "t2": (75, -80_000)}
    assert [row["rolls"] for row in report["by_day"].values()] == [42, 42]
    assert report["by_limit"]["€10 to €5000"]["rolls"] == 22
    assert report["by_limit"]["several in one session"]["drop"] == 100_000

    assert cli("report", "--data", archive, "--out", tmp_path / "floor.html").exit_code == 0
    page.goto((tmp_path / "floor.html").as_uri())
    expect(page.locator("td", has_text=MARKUP)).to_be_visible()
    assert page.locator(".across .loss").count() == 2
    refused = cli("audit", "--data", archive / "t1", "--data", archive / "t2")
    assert "takes one folder" in refused.stderr


@pytest.mark.parametrize("kind", [[], ["--money"], ["--ledger"]])
def test_each_row_of_a_csv_says_where_it_was_and_who_was_there(desk_in, tmp_path, kind):
    desk = desk_in()
    desk.recorded.name = "t9"
    session = desk.do("open_session", crew=["Red", "Green"])["seq"]
    desk.do("seat", players=[3, 5])
    desk.bet("pass", 10, player=3)
    desk.roll(22, 34)
    exported = cli("journal", "export", *kind, "--data", tmp_path).stdout
    *_, row = csv.DictReader(io.StringIO(exported))
    who = [row[key] for key in ("table", "session", "crew", "shooter")]
    assert who == ["t9", str(session), "Red, Green", "3"]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("it", ["Rapporto di turno", "-1234,50 €", "incasso", "-246,9%", "la squadra è ora Blue"]),
        ("fr", ["Rapport de service", "-1234,50 €", "produit", "-246,9%", "ANNULÉ, 3-4"]),
    ],
)
def test_a_report_is_in_the_houses_language(desk_in, tmp_path, page, language, words):
    desk = desk_in("t1")
    desk.do("open_session", crew=[MARKUP])
    desk.count(opening=2000, drop=500)
    desk.deal(3, every_s=40)
    desk.do("change_crew", crew=["Blue"])
    desk.roll(56, 34)
    desk.do("void")
    desk.do("count", kind="closing", amount=26_550)
    config = tmp_path / "table.toml"
    config.write_text(f'[station]\nlanguage = "{language}"\n')
    out = tmp_path / "report.html"
    result = cli("report", "--config", config, "--data", tmp_path / "t1", "--out", out)
    assert result.stdout.startswith("win: -€1234.50"), result.output
    page.goto(out.as_uri())
    expect(page.locator("html")).to_have_attribute("lang", language)
    for word in [*words, MARKUP]:
        expect(page.locator("body")).to_contain_text(word)


def test_the_floors_report_is_in_the_language_asked_for_and_its_json_is_not(desk_in, tmp_path):
    floor(desk_in)
    out = tmp_path / "floor.html"
    report = figures("--data", tmp_path / "archive", "--language", "IT", "--out", out)
    assert report == figures("--data", tmp_path / "archive")
    assert "da 10\N{NO-BREAK SPACE}€ a 5000\N{NO-BREAK SPACE}€" in out.read_text("utf-8")
