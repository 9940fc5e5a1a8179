"""A failing disk loses no throw, and a restore doubles none."""

import pytest

from tablectl.controller.restoring import record_restore
from tablectl.controller.throw_recorder import ThrowRecorder
from tablectl.records.history.span import whole
from tablectl.records.shifts.shift import shift_of
from tablectl.table.throws.agreement import Agreement
from tablectl.table.throws.observe import MOST_WAITING, Accept, Policy
from tablectl.table.throws.readings import Reading
from tablectl.table.throws.same_throw import AnsweredThrows
from tests.support.tables import Desk


class Filling:
    """SQLite refuses each write, as it does when the disk is full."""

    def __init__(self, policy):
        self.desk = Desk()
        self.throws = ThrowRecorder(
            self.desk.recorded, policy, Agreement(["serial"]), AnsweredThrows(), started_at=0
        )
        self.desk.journal._db.execute("PRAGMA query_only = ON")

    def throw(self, *faces, saw_throw=True):
        self.throws.add(Reading("serial", faces, 1, 2, saw_throw=saw_throw), 2)
        self.throws.record_due(2, announce=lambda _: None)

    def free_the_disk(self):
        self.desk.journal._db.execute("PRAGMA query_only = OFF")
        self.throws.record_due(3, announce=lambda _: None)


@pytest.mark.parametrize("policy", [Policy(Accept.AUTO), Policy(only_when_out=True)])
def test_every_throw_comes_back_unsure_and_in_order(policy, caplog):
    table = Filling(policy)
    thrown = [(1 + count % 6, 1 + count // 6) for count in range(MOST_WAITING + 5)]
    for faces in thrown:
        table.throw(*faces, saw_throw=not policy.only_when_out)
    assert len(caplog.records) == len(thrown)
    table.free_the_disk()
    table.throw(6, 6)
    *held, newest = table.desk.table.waiting
    assert [throw.sighting.guess for throw in held] == thrown
    assert newest.sighting.dice == (6, 6)


def test_past_the_limit_each_lost_throw_is_logged(caplog, monkeypatch):
    monkeypatch.setattr("tablectl.controller.throw_recorder.MOST_HELD", 1)
    table = Filling(Policy())
    table.throw(1, 2)
    table.throw(3, 4)
    assert caplog.messages[-1] == "too many throws wait for the journal; lost: serial reads 3-4"


def test_a_restore_revives_no_throw_and_no_sums():
    desk = Desk()
    desk.bet("field", 10)
    desk.roll(66)
    record_restore(desk.recorded, desk.table.seq + 10)
    assert (desk.state["sheet"], desk.state["dues"]) == (None, [])

    desk.bet("field", 10)
    proposal = desk.see(6, 6)["seq"]
    record_restore(desk.recorded, desk.table.seq + 10)
    assert desk.state["proposal"] is None
    assert desk.refused("confirm", proposal=proposal)[0] == "stale"


def test_the_throw_that_was_waiting_is_not_held_against_its_sensor():
    desk = Desk(clock=lambda: "2026-12-24T20:00:00+00:00")
    desk.see(6, 6)
    record_restore(desk.recorded, desk.table.seq + 10)
    desk.do("confirm", proposal=desk.see(1, 2)["seq"])
    assert [throw.score for throw in shift_of(desk.journal, whole(desk.journal)).scores] == ["read"]
