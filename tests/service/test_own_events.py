"""What the table records by itself."""

from datetime import datetime
from types import SimpleNamespace

import pytest

from tablectl.controller.own_events import OwnEvents
from tablectl.health import STARTING, Health
from tablectl.journal.errors import JournalError
from tablectl.language.message import verbatim
from tablectl.sim.hardware import SimulatedHardware
from tablectl.table.events import EvidenceKind, Seal
from tests.support.clients import Client, running, write_config
from tests.support.evidence import DAY_S, Calendar
from tests.support.programs import eventually
from tests.support.tables import Desk, as_json

WELL = Health(True, verbatim("watching"))
UNPLUGGED = Health(False, verbatim("it is unplugged"))


class Night:
    def __init__(self):
        self.now = 0
        self.health = WELL
        self.calendar = Calendar(datetime(2026, 12, 24, 20))
        self.desk = Desk(clock=self.calendar)
        self.start()

    def start(self):
        camera = SimpleNamespace(name="camera", health=lambda: self.health)
        self._own = OwnEvents(self.desk.recorded, [camera], lambda: self.now)

    def wait(self, seconds):
        """Gives the events that the table records meanwhile."""
        events = []
        for _ in range(seconds):
            self.now += 1
            self.calendar.time += 1
            for event in self._own.due():
                events.append(as_json(self.desk.recorded.record(event)))
                self._own.notice()
        return events


@pytest.fixture
def night():
    return Night()


def test_each_step_of_the_clock_is_recorded_once_and_a_slew_is_not(night):
    for _ in range(100):
        night.calendar.time += 0.5
        assert night.wait(1) == []
    for step in 2 * DAY_S, -3600:
        night.calendar.time += step
        assert [event["by_s"] for event in night.wait(3)] == [step]


def test_a_start_under_a_clock_that_has_gone_back_is_a_step_and_a_night_off_is_not(night):
    night.calendar.time += DAY_S
    night.start()
    assert night.wait(3) == []
    night.calendar.time -= 3 * DAY_S + 3
    night.start()
    assert [event["by_s"] for event in night.wait(3)] == [-2 * DAY_S]


def test_a_step_that_the_journal_could_not_take_is_recorded_when_it_can(night):
    def fail(*_):
        raise JournalError("the disk is full")

    night.calendar.time += 600
    night.desk.journal.append = fail
    with pytest.raises(JournalError):
        night.wait(1)
    del night.desk.journal.append
    assert [event["by_s"] for event in night.wait(2)] == [600]


def test_an_outage_is_recorded_once_across_a_restart_and_a_flicker_is_not(night):
    for night.health in [STARTING] * 5 + [UNPLUGGED, WELL] * 10:
        assert night.wait(3) == []
    night.health = UNPLUGGED
    (down,) = night.wait(60)
    assert (down["type"], down["sensor"], down["reason"]) == (
        "sensor_down",
        "camera",
        "it is unplugged",
    )
    night.start()
    assert night.wait(60) == []
    night.health = WELL
    assert [event["type"] for event in night.wait(60)] == ["sensor_up"]


def test_a_version_on_trial_records_nothing_that_would_bar_the_way_back(
    night, tmp_path, monkeypatch
):
    monkeypatch.setenv("TABLECTL_TRIAL_LINK", str(tmp_path / "fallback"))
    (tmp_path / "fallback").symlink_to("versions/0.2.0")
    night.health = UNPLUGGED
    night.calendar.time += 600
    assert night.wait(20) == []
    (tmp_path / "fallback").unlink()
    assert [event["type"] for event in night.wait(20)] == ["clock", "sensor_down"]


def test_a_seal_rides_on_the_next_event_or_else_gets_its_own(night):
    night.desk.recorded.unsealed.append(Seal(1, EvidenceKind.FILM, "ab"))
    assert night.wait(30) == []
    assert night.desk.roll(34)["seals"] == [{"seq": 1, "kind": "film", "sha256": "ab"}]
    night.desk.recorded.unsealed.append(Seal(2, EvidenceKind.FILM, "cd"))
    assert [(event["type"], len(event["seals"])) for event in night.wait(200)] == [("seal", 1)]
    assert "seals" not in night.desk.roll(34)


def test_the_service_publishes_an_outage(mosquitto, stack, tmp_path, monkeypatch):
    monkeypatch.setattr("tablectl.controller.own_events.SETTLED_S", 0.1)
    hardware = stack.enter_context(SimulatedHardware(1))
    client = Client(stack, mosquitto.broker)
    config = write_config(tmp_path, mosquitto.broker, sections='[serial]\nport = "x"')
    stack.enter_context(running(config, hardware))
    client.device("serial", ok=True)
    hardware.set_plugged("serial", False)
    assert eventually(lambda: client.events("sensor_down"))[-1]["sensor"] == "serial"
    hardware.set_plugged("serial", True)
    eventually(lambda: client.events("sensor_up"))
