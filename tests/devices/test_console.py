"""Buttons and keypad, from bouncing contacts to commands."""

import random

import pytest

from tablectl.devices.buttons import Debouncer
from tablectl.devices.console import Console
from tablectl.devices.sensor import Press
from tablectl.language.message import Message
from tablectl.table.showing.view import Conditions, signals
from tablectl.wire.commands import to_message
from tests.support.tables import Desk


def presses(levels):
    """A level for each 5 ms."""
    button = Debouncer(0)
    return sum(button.pressed(level == "#", n / 200) for n, level in enumerate(levels))


def test_a_bouncing_press_counts_once_and_a_spike_not_at_all():
    rng, up = random.Random(1), "." * 20

    def bounce():
        return "".join(rng.choice("#.") for _ in range(5))

    assert presses(up + "".join(bounce() + "#" * 15 + bounce() + up for _ in range(200))) == 200
    assert presses(up + "".join("#" * rng.randint(1, 4) + up for _ in range(200))) == 0
    assert presses("#" * 500) == 0


class Crew:
    def __init__(self):
        self.desk = Desk()
        self.console = Console()
        self.now = 0.0

    def wait(self, seconds):
        self.console.follow(self.desk.table, self.now)
        self.now += seconds
        self.console.follow(self.desk.table, self.now)

    def send(self, **command):
        return self.desk.ask(**command)

    def press(self, *keys, after=1.0):
        """The types of the events that came of it."""
        before = self.desk.table.seq
        for key in keys:
            self.wait(after)
            request = self.console.press(Press("keypad", key, self.now), self.desk.table)
            if request:
                self.send(**to_message(request, "any"))
        return [event["type"] for event in self.desk.events(before)]

    def sees(self, *faces, doubt=None):
        self.desk.see(*faces, doubt=doubt)

    def lamps(self):
        shown = self.console.with_keying(signals(self.desk.table, Conditions()), self.now)
        return {lamp: s for lamp, s in shown.items() if s == "waiting" or lamp.startswith("first")}


@pytest.fixture
def crew():
    return Crew()


def test_the_lamps_show_a_reading_before_it_is_confirmed(crew):
    crew.sees(2, 4)
    assert crew.lamps() == dict.fromkeys(["waiting", "first_2", "second_4"], "waiting")
    assert crew.press("confirm") == ["roll"]
    assert crew.lamps() == {"first_2": "point"}


def test_a_double_or_early_press_does_not_take_the_next_throw(crew):
    crew.sees(2, 4)
    crew.sees(1, 1)
    assert crew.press("confirm") == ["roll"]
    assert crew.press("confirm", "confirm", after=0.2) == []
    assert crew.press("no_roll") == ["no_roll"]
    crew.sees(6, 6)
    assert crew.press("confirm", after=0.1) == []
    assert "refused" in crew.lamps()


def test_an_unsure_throw_is_keyed(crew):
    crew.sees(2, 4, doubt=Message("doubts.cocked"))
    assert crew.lamps() == {"unsure": "waiting"}
    assert crew.press("confirm", "5") == []
    assert crew.lamps()["first_5"] == "waiting"
    assert crew.press("5") == ["roll"]
    assert (crew.desk.table.game.state.hand.point, crew.desk.table.waiting) == (10, ())


def test_half_a_roll_is_forgotten(crew):
    assert crew.press("3", "clear", "4") == []
    assert crew.press("4", after=9) == []
    crew.send(cmd="roll", dice=[2, 2])
    assert crew.press("3") == []


def test_a_void_takes_two_keys(crew):
    assert crew.press("2", "2", "void", "clear", "confirm") == ["roll"]
    assert crew.press("void", "confirm") == ["void"]


def test_barbudi(crew):
    crew.send(cmd="change", game="barbudi")
    crew.send(cmd="seat", players=[3, 7])
    assert crew.lamps() == {"seat_3": "waiting"}
    assert crew.press("2", "5") == ["draw", "draw"]
    crew.send(cmd="stake", amount=10000, two_shot=True)
    crew.send(cmd="cover", player=7, amount=10000)
    assert crew.press("5", "6") == ["roll"]
    assert crew.lamps()["fader_throws"] == "waiting"
    assert crew.press("stop") == ["second_shot"]


def test_a_supervisors_pin_goes_between_the_two_keys_of_a_void(crew):
    crew.press("2", "2")
    crew.console = Console(supervised=True)
    assert crew.press("void", "9", "no_roll", "no_roll", "3", "3", "7", after=0.2) == []
    request = crew.console.press(Press("keypad", "confirm", crew.now + 0.2), crew.desk.table)
    assert (request.command.cmd, request.envelope.pin) == ("void", "900337")
