import pytest

from tests.simulation.fallible import FallibleTable
from tests.simulation.people import BusyTable
from tests.simulation.wires import Crash
from tests.simulation.world import World


@pytest.mark.parametrize("seed", range(2))
def test_the_table_keeps_its_promises_through_a_storm(seed, tmp_path):
    tally = World(seed, tmp_path).run(15_000).tally
    met = "roll", "void", "crashes", "events sent again", "stale", "expired", "journal_failed"
    assert all(tally[name] for name in met), tally


def test_a_seed_replays_exactly(tmp_path_factory):
    first, again = (World(7, tmp_path_factory.mktemp("world")).run(2000) for _ in range(2))
    assert first.events == again.events != []


@pytest.mark.parametrize(
    ("guard", "broken", "caught"),
    [
        ("controller.command_handler.check_not_overtaken", lambda *_: None, "two presses"),
        ("controller.heartbeat.Heartbeat.check_age", lambda *_: None, "after its sender gave up"),
        ("controller.displays.signals", lambda *_: {"puck_off": "point"}, "wrong lamp"),
        ("mqtt.publisher.deque", lambda: Hasty(), "gap|was lost"),
    ],
)
def test_it_notices_when_a_guard_is_taken_away(guard, broken, caught, monkeypatch, tmp_path):
    monkeypatch.setattr(f"tablectl.{guard}", broken)
    with pytest.raises(AssertionError, match=caught):
        World(0, tmp_path).run(15_000)


@pytest.mark.parametrize("seed", range(8))
def test_rolls_equal_throws_however_people_answer(seed, tmp_path):
    tally = BusyTable(seed, tmp_path).run(2500).tally
    assert tally["throws"] > 15
    assert tally["second answers"] > 3


def test_without_the_same_throw_rule_people_make_two_rolls(monkeypatch, tmp_path):
    monkeypatch.setattr(
        "tablectl.table.throws.same_throw.AnsweredThrows.check", lambda *_, **__: None
    )
    with pytest.raises(Crash, match="two rolls"):
        BusyTable(0, tmp_path).run(2500)


@pytest.mark.parametrize("seed", range(3))
def test_each_barbudi_player_gets_what_he_won_whatever_the_sensor_says(seed, tmp_path):
    tally = FallibleTable(seed, tmp_path).run(8000).tally
    assert tally["rounds"] > 10
    assert tally["throwers changed"] + tally["open blanks answered by void"] > 0


@pytest.mark.parametrize(
    ("guard", "caught"),
    [
        ("table.throws.same_throw.AnsweredThrows.check", "settled twice|wrong player"),
        ("controller.command_handler.check_not_overtaken", "a second|settled twice|wrong player"),
    ],
)
def test_without_a_guard_a_barbudi_player_does_not(guard, caught, monkeypatch, tmp_path):
    monkeypatch.setattr(f"tablectl.{guard}", lambda *_, **__: None)
    with pytest.raises(Crash, match=caught):
        FallibleTable(0, tmp_path).run(8000)


class Hasty(list):
    """Takes an event for delivered as soon as it is sent."""

    def append(self, receipt):
        receipt.acknowledged = True
        super().append(receipt)

    def popleft(self):
        return self.pop(0)
