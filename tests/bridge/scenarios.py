"""The firmware against scripted dice. `test_firmware.py` runs each on CPython and MicroPython."""

from firmware_bridge import pixels
from firmware_bridge.bridge import Bridge
from firmware_bridge.framing import Decoder, frame
from firmware_bridge.radio import Radio
from tests.bridge.air import OLD, Air, Die, GoDie

ROLLED, HANDLED, ROLLING, CROOKED, ON_FACE = 1, 2, 3, 4, 5


class Bench:
    def __init__(self, *dice, enrolled=None):
        self.air, self.now, self.decoder = Air(*dice), 0, Decoder()
        self.bridge = Bridge("b0", Radio(self.air, pixels.SERVICES))
        self.enrolled = [die.name for die in dice] if enrolled is None else enrolled
        self.reports, self.statuses, self.got = [], {}, 0
        self.found = self.run(3000)

    def run(self, milliseconds):
        """The reports that came meanwhile, each with the last digit of its die's id."""
        before = len(self.reports)
        for _ in range(milliseconds // 50):
            self.now += 50
            self.air.tick()
            said = frame("ack", "t", "b0", self.got, self.got) + frame("dice", *self.enrolled)
            for words in self.decoder.feed(self.bridge.step(self.now, said)):
                if words[6] == "alive":
                    self.statuses[words[9]] = " ".join(words[10:])
                elif int(words[4]) == self.got + 1:
                    self.got += 1
                    self.reports.append(f"{words[6]} {words[7][-1]} {words[8]}")
        return self.reports[before:]

    def after(self, die, *states):
        for state in states:  # all between two steps, so none may overwrite another
            die.does(*(state if isinstance(state, tuple) else (state,)))
        return self.run(200)


def both_generations_are_connected_and_read():
    first, later = Die(0xA1, later=False, built=OLD, chunked=False), Die(0xB2)
    bench = Bench(first, later)
    assert sorted(bench.found) == ["found 1 1", "found 2 1"]
    assert bench.after(first, HANDLED, (ROLLING, 2), (ROLLING, 4), (ROLLED, 5)) == [
        "moving 1 0",
        "rest 1 6",
    ]
    assert bench.after(later, (ROLLING, 3), (ROLLED, 0)) == ["moving 2 0", "rest 2 1"]
    assert bench.after(later, (ROLLING, 3), (ROLLED, 0)) == ["moving 2 0", "rest 2 1"]


def a_die_that_is_set_down_is_not_rolled():
    old, new = Die(0xA1, built=OLD), Die(0xB2)
    bench = Bench(old, new)
    assert bench.after(old, HANDLED, (ROLLED, 2)) == ["moving 1 0", "placed 1 3"]
    assert bench.after(old, ROLLING, HANDLED, (ROLLED, 3)) == ["moving 1 0", "placed 1 4"]
    assert bench.after(old, (ROLLED, 4)) == ["moving 1 0", "placed 1 5"]
    assert bench.after(old, (ROLLED, 4)) == []
    assert bench.after(new, ROLLING, (ON_FACE, 1)) == ["moving 2 0", "placed 2 2"]
    assert bench.after(new, HANDLED, (ROLLED, 2)) == ["moving 2 0", "placed 2 3"]


def a_crooked_die_or_an_impossible_face_is_no_face():
    die = Die(0xA1, built=OLD)
    bench = Bench(die)
    assert bench.after(die, ROLLING, (CROOKED, 2)) == ["moving 1 0", "cocked 1 0"]
    assert bench.after(die, ROLLING, (ROLLED, 17)) == ["moving 1 0", "rest 1 0"]


def early_plain_dice_have_their_faces_out_of_order():
    for kind, built, faces in (
        (2, 1704150000, "154326"),
        (2, 1704150001, "123456"),
        (8, 1704150000, "123456"),
    ):
        die = Die(0xA1, later=False, built=built, kind=kind, chunked=False)
        bench = Bench(die)
        assert "".join(bench.after(die, ROLLING, (ROLLED, n))[1][-1] for n in range(6)) == faces


def only_enrolled_dice_are_connected():
    ours, theirs, other_make = Die(0xA1), Die(0xB2), GoDie(0xC3, later=False)
    bench = Bench(ours, theirs, other_make, enrolled=[ours.name, other_make.name])
    assert (bench.found, bench.air.calls) == (["found 1 1"], 1)
    assert bench.after(theirs, ROLLING, ROLLED) == []
    assert [bench.statuses[die.name] for die in (ours, theirs, other_make)] == [
        "linked 80",
        "near 80",
        "away -",
    ]


def a_swap_drops_one_die_and_calls_the_other():
    old, new = Die(0xA1), Die(0xB2)
    bench = Bench(old, new, enrolled=[old.name])
    bench.enrolled = [new.name]
    assert bench.run(2000) == ["lost 1 0", "found 2 1"]
    assert old.link is None


def a_d20_is_refused():
    die = Die(0xA1, kind=7)
    bench = Bench(die)
    assert (bench.found, bench.statuses[die.name], die.link) == ([], "unfit 80", None)
    assert bench.air.calls == 1


def a_lost_die_is_reported_and_found_again_with_its_face():
    die = Die(0xA1)
    bench = Bench(die)
    die.in_range = False
    assert bench.after(die, ROLLING, (ROLLED, 3)) == ["lost 1 0"]
    assert (bench.run(12_000), bench.statuses[die.name]) == ([], "away -")
    die.in_range = True
    assert bench.run(2000) == ["found 1 4"]


def a_die_that_vanishes_at_any_step_of_connecting_is_called_again():
    for steps in range(1, 12):
        die = Die(0xA1)
        bench = Bench(die, enrolled=[])
        bench.enrolled = [die.name]
        bench.run(50 * steps)
        die.in_range = False
        bench.run(300)
        die.in_range = True
        assert bench.run(6000)[-1] == "found 1 1"


def a_die_that_will_not_say_what_it_is_reports_nothing():
    die = Die(0xA1)
    die.deaf = True
    bench = Bench(die)
    assert bench.after(die, ROLLING, (ROLLED, 3)) == []
    whole = die.identity()
    for length in range(len(whole) - 8):
        die.tell(whole[:length] if length != 22 else b"")
    die.tell(b"\x02\x00\x00\x00")
    assert bench.run(200) == []
    die.deaf = False
    assert bench.run(6000) == ["found 1 4"]


def the_battery_is_asked_again():
    die = Die(0xA1)
    bench = Bench(die)
    die.battery = 9
    bench.run(31_000)
    assert bench.statuses[die.name] == "linked 9"


def a_dies_lights_are_put_out():
    die = Die(0xA1)
    bench = Bench(die)
    for state in ROLLING, ROLLED:
        bench.after(die, state)
        assert not die.lit


def only_a_die_that_is_level_and_steady_is_flat():
    die = Die(0xA1)
    bench = Bench(die)
    for forces, confidence, reports in (
        ((1, 1, 1), 0.999, ["flat 1 3"]),
        ((1, 1, 1), 0.9, ["tilted 1 3"]),  # cocked, or in a fist
        ((0.2, 0.2, 0.2), 0.999, ["tilted 1 3"]),  # in flight
        ((1, 0.92, 1), 0.999, ["tilted 1 3"]),  # on a palm
    ):
        bench.after(die, ROLLING, (ROLLED, 2))
        for force in forces:
            die.feels((0, 0, force), confidence)
        assert (bench.run(200), die.streaming) == (reports, False)


def an_idle_die_is_let_go_so_that_it_sleeps_and_is_called_when_it_moves():
    die = Die(0xA1)
    bench = Bench(die)
    bench.now += 9 * 60_000
    assert (bench.run(1000), die.subscribed) == ([], True)
    bench.now += 60_000
    assert (bench.run(1000), die.link, bench.statuses[die.name]) == ([], None, "spare 80")
    die.in_range = False
    assert (bench.run(11_000), bench.statuses[die.name]) == ([], "asleep 80")
    die.in_range = True
    die.does(ROLLING)
    assert set(bench.run(1500)) == {"moving 1 0"}
    assert bench.after(die, (ROLLED, 3)) == ["rest 1 4"]


def a_fourth_die_is_not_called_while_three_have_links():
    dice = [Die(0xA1 + number) for number in range(5)]
    bench = Bench(*dice)
    bench.run(3000)
    assert sorted(bench.statuses.values()) == ["linked 80"] * 3 + ["spare 80"] * 2
    assert bench.air.calls == 3


def a_failure_in_the_interrupt_handler_is_reported_and_outlived():
    for event, reports in (5, ["moving 1 0"]), (18, ["lost 1 0", "found 1 0", "moving 1 0"]):
        die, other = Die(0xA1), Die(0xB2)
        bench = Bench(die, other, enrolled=[die.name])
        bench.air.starves_at = event
        assert bench.after(die, ROLLING) + bench.run(2000) == reports
        assert bench.after(die, (ROLLED, 4)) == ["rest 1 5"]


def a_connection_that_the_handler_missed_is_made_again():
    die = Die(0xA1)
    bench = Bench(die, enrolled=[])
    bench.air.starves_at, bench.enrolled = 7, [die.name]
    assert bench.run(3000) == ["found 1 1"]


SCENARIOS = {
    name: value for name, value in globals().items() if name.count("_") >= 3 and callable(value)
}
