"""Buttons and keypad, from bouncing contacts to commands."""

import json
import random

import pytest

from tablectl.devices.inputs.buttons import Debouncer
from tablectl.devices.inputs.console import Console
from tablectl.devices.sensor import Press
from tablectl.rules.refusal import Refusal
from tablectl.table.showing.view import Conditions, signals
from tablectl.table.throws.same_throw import AnsweredThrows, PressOrigin, ThrowAnswer
from tablectl.vision.reading.dice import COCKED
from tablectl.wire.commands import to_message
from tests.support.tables import Desk, barbudi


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
    """The console's modes at human speed. `tests/service` has it at a running table."""

    def __init__(self, **options):
        self.desk = Desk()
        self.console = Console(**options)
        self.answered = AnsweredThrows()
        self.now = 0.0

    def send(self, station="box", **command):
        payload = json.dumps(command | {"id": self.desk.table.seq}).encode()
        reply = self.desk.answer(payload, station)
        if reply["ok"]:
            self.answered.notice(self.desk.journal.event(self.desk.table.seq), self.now, self.now)

    def press(self, *keys, after=1.0, source="keypad"):
        """The types of the events that came of it."""
        before = self.desk.table.seq
        for key in keys:
            self.now += after
            keyed = self.console.press(Press(source, key, self.now), self.desk.table)
            if keyed:
                self._carry_out(keyed, source)
        return [event["type"] for event in self.desk.events(before)]

    def _carry_out(self, keyed, source):
        self.last_keyed = keyed
        command = keyed.request.command
        follows = keyed.request.envelope.follows
        try:
            if isinstance(command, ThrowAnswer):
                self.answered.check(
                    self.desk.table, command, PressOrigin(source), keyed.began, follows
                )
        except Refusal as refusal:
            self.console.refused(source, keyed, refusal, self.now)
        else:
            self.send(source, **to_message(keyed.request, "any"))
            self.console.accepted(source)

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


def test_a_double_press_does_not_take_the_throw_that_waits_behind(crew):
    crew.sees(2, 4)
    crew.sees(1, 1)
    assert crew.press("confirm", "confirm", after=0.2) == ["roll"]
    assert "refused" in crew.lamps()
    assert crew.press("no_roll") == ["no_roll"]


def test_an_unsure_throw_is_keyed(crew):
    crew.sees(2, 4, doubt=COCKED)
    assert crew.lamps() == {"unsure": "waiting"}
    assert crew.press("confirm", "5") == []
    assert crew.lamps()["first_5"] == "waiting"
    assert crew.press("5") == ["roll"]
    assert (crew.desk.state["point"], crew.desk.state["waiting"]) == (10, 0)


def test_half_a_roll_is_forgotten(crew):
    assert crew.press("3", "clear", "4") == []
    assert crew.press("4", after=9) == []


def test_a_different_answer_blinks_until_it_is_dealt_with(crew):
    crew.press("3", "4", "2", "5")
    crew.now += 3
    assert crew.lamps() == dict.fromkeys(["refused", "first_2", "second_5"], "waiting")
    assert crew.press("go_on") == ["roll"]


def test_a_digit_that_was_abandoned_is_never_paired_into_a_roll(crew):
    crew.press("5")
    crew.send(cmd="roll", dice=[5, 4])
    assert crew.press("2", after=7) == []
    assert crew.press("6", after=0.5) == []
    assert crew.press("1", after=7) == []
    assert crew.press("1", after=0.5) == ["roll"]
    assert crew.desk.state["last"]["dice"] == [1, 1]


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
    assert crew.press("5", "6", after=3) == ["roll"]
    assert crew.lamps()["fader_throws"] == "waiting"
    assert crew.press("stop") == ["second_shot"]


def test_a_pin_goes_between_the_two_keys_of_a_void_whatever_the_buttons_do():
    crew = Crew(supervised=True)
    crew.press("2", "2")
    assert crew.press("void", "9", "no_roll", "no_roll", after=20) == []
    assert crew.press("confirm", "dice_out", source="buttons") == ["dice_out"]
    assert crew.press("3", "3", "7", "confirm") == ["void"]
    assert crew.last_keyed.request.envelope.pin == "900337"


def test_clear_gives_up_a_void_that_awaits_its_pin():
    crew = Crew(supervised=True)
    assert crew.press("void", "3", "4", "clear", "clear", "3", "4") == ["roll"]


def test_a_key_that_was_pressed_before_the_lamps_changed_does_not_act_on_the_change():
    desk = barbudi()
    console = Console()
    before = desk.table.seq
    console.notice(desk.see(1, 3)["seq"], now=10.0)
    console.notice(desk.see(6, 6)["seq"], now=10.0)
    assert console.press(Press("keypad", "confirm", 9.9), desk.table) is None
    console.press(Press("keypad", "9", 10.2), desk.table)
    change = console.press(Press("keypad", "confirm", 10.5), desk.table)
    assert change.request.envelope.seen == before
