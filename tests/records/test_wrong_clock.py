"""A Pi has no battery clock."""

import random
from datetime import datetime, timedelta

import pytest

from tablectl.journal import index
from tablectl.journal.data_folder import open_journal
from tablectl.records.history import span
from tablectl.records.history.replay import events_in
from tablectl.table.events import ClockStepped
from tests.support.evidence import DAY_S, Calendar
from tests.support.tables import Desk, cli

EVENING = datetime(2026, 12, 24, 20)


@pytest.mark.parametrize("steps_recorded", [True, False], ids=["today", "as released"])
def test_a_report_by_time_has_every_roll_in_that_time_and_tells_of_the_step(
    steps_recorded, tmp_path, stack
):
    calendar = Calendar(EVENING, tick_s=15)
    desk = Desk(journal=stack.enter_context(open_journal(tmp_path)), clock=calendar)
    for rolls, step in (10, 0), (12, -2 * DAY_S), (5, 2 * DAY_S):
        calendar.time += step
        if step and steps_recorded:
            desk.recorded.record(ClockStepped(by_s=step))
        for _ in range(rolls):
            desk.bet("field", 10)
            desk.roll(34)

    def report(*flags):
        return cli("report", "--data", tmp_path, "--out", tmp_path / "r.html", *flags).stdout

    said = report("--since", "2026-12-24 19:00")
    assert "rolls: 15;" in said
    assert "€150" in said
    assert "the clock went back by 4" in said
    assert "events in between are left out" in (tmp_path / "r.html").read_text()
    assert "rolls: 12;" in report("--until", "2026-12-24 19:00")
    if steps_recorded:
        assert "rolls: 27; rolls an hour: 120;" in report()


def test_a_step_that_cuts_a_report_short_is_told_too(tmp_path, stack):
    calendar = Calendar(EVENING, tick_s=15)
    desk = Desk(journal=stack.enter_context(open_journal(tmp_path)), clock=calendar)
    desk.roll(34, 34)
    calendar.time -= DAY_S
    desk.roll(34)
    said = cli("report", "--data", tmp_path, "--out", tmp_path / "r.html", "--since", "2026-12-24")
    assert "the clock went back" in said.stdout
    assert "rolls: 2;" in said.stdout


def test_a_search_by_time_agrees_with_reading_everything(monkeypatch):
    for module in index, span:
        monkeypatch.setattr(module, "EVENTS_IN_A_BLOCK", 7)
    rng = random.Random(1)
    calendar = Calendar(EVENING, tick_s=60)
    desk = Desk(clock=calendar)
    for _ in range(200):
        calendar.time += rng.choice([0] * 20 + [-5000, 4000])
        desk.do("dice_out")
    times = {event["seq"]: datetime.fromisoformat(event["at"]) for event in desk.events()}
    for _ in range(30):
        since = rng.choice(list(times.values()))
        until = since + timedelta(minutes=rng.randint(1, 200))
        found = events_in(desk.journal, span.chosen(desk.journal, None, since, until))
        assert [event.seq for event in found] == [
            seq for seq, time in times.items() if since <= time < until
        ]
