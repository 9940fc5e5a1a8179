"""Modelled Pixels dice, through the firmware and the host, to the table's decision."""

import random

import pytest

from firmware_bridge import pixels
from firmware_bridge.bridge import Bridge
from firmware_bridge.radio import Radio
from tablectl.devices.dice.batteries import Batteries
from tablectl.devices.dice.serial_host import SerialHost
from tablectl.table.state import Table
from tablectl.table.throws.observe import Accept, Policy, observe
from tablectl.table.throws.readings import Expected
from tests.bridge.air import Air, Die
from tests.bridge.detector import Detector, flying, held, leaning, lying, shaken

STEP_S = 0.04


class Cloth:
    def __init__(self, seed, count=2, *, unwatched=False, earlier_firmware=False):
        self.rng, self.now, self.readings = random.Random(seed), 0.0, []
        dice = [Die(0xA1 + number) for number in range(count)]
        for die in dice:
            # The bridge of the first release sends the same reports, but for `flat`.
            die.has_telemetry = not earlier_firmware
        self.dice = [Detector(die, self.rng) for die in dice]
        self.air, self.host = Air(*dice), SerialHost()
        self.bridge = Bridge("b0", Radio(self.air, pixels.SERVICES))
        self._names, self._unwatched = tuple(die.name for die in dice), unwatched
        self._down, self._steps, self._recorded = b"", 0, {}
        self.run(4)

    def run(self, seconds):
        end = self.now + seconds
        while self.now < end:
            self.now, self._steps = self.now + STEP_S, self._steps + 1
            for die in self.dice:
                die.run_until(self.now)
            self.air.tick(advertise=self._steps % 5 == 0)
            up = self.bridge.step(round(self.now * 1000), self._down)
            expected = Expected(enrolled=self._names, resume_points=self._recorded)
            heard, self._down = self.host.exchange(up, self.now, expected, self._unwatched)
            self.readings += heard
            self._recorded = heard[-1].resume_points if heard else self._recorded

    def act(self, dice, how, seconds):
        for die in dice:
            die.feel = how(self.rng)
        self.run(seconds)

    def land(self, dice, lie_s=3):
        faces = []
        for die in dice:
            faces.append(self.rng.randint(1, 6))
            die.feel = lying(self.rng, faces[-1])
            self.run(self.rng.uniform(0, 0.4))
        self.run(lie_s)
        return tuple(sorted(faces))

    def throw(self, dice, shake_s=1, lie_s=3):
        self.act(dice, shaken, shake_s)
        self.act(dice, flying, self.rng.uniform(0.3, 0.9))
        self.act(dice, shaken, self.rng.uniform(0.6, 1.2))
        return self.land(dice, lie_s)

    def taken(self):
        readings, self.readings = self.readings, []
        return readings


def under_auto(reading):
    return observe(Table(dice_out=True), reading, Policy(Accept.AUTO), None, 0).type


@pytest.mark.parametrize("earlier_firmware", [False, True])
@pytest.mark.parametrize("unwatched", [False, True])
def test_dice_that_report_a_roll_in_flight_are_read_where_they_land(unwatched, earlier_firmware):
    cloth = Cloth(1, unwatched=unwatched, earlier_firmware=earlier_firmware)
    thrown = [(cloth.throw(cloth.dice), None) for _ in range(30)]
    assert [(reading.faces, reading.doubt) for reading in cloth.readings] == thrown
    assert set(map(under_auto, cloth.readings)) == {"proposal" if earlier_firmware else "roll"}


@pytest.mark.parametrize("earlier_firmware", [False, True])
def test_dice_that_are_shaken_and_held_still_make_no_roll(earlier_firmware):
    cloth = Cloth(2, unwatched=True, earlier_firmware=earlier_firmware)
    for _ in range(30):
        cloth.act(cloth.dice, shaken, 1)
        cloth.act(cloth.dice, held, 3)
    assert set(map(under_auto, cloth.readings)) == {"proposal"}
    sure = sum(not reading.doubt for reading in cloth.readings)
    assert sure > 20 if earlier_firmware else sure == 0


def test_a_die_that_was_measured_as_not_flat_is_unsure():
    cloth = Cloth(6)
    cloth.act(cloth.dice, shaken, 1)
    cloth.dice[0].feel = leaning(cloth.rng)
    cloth.land(cloth.dice[1:])
    assert [reading.doubt.code for reading in cloth.readings] == ["doubts.die_cocked"]


def test_a_fresh_pair_from_five_is_read_every_time():
    cloth = Cloth(7, 5)
    thrown = [(cloth.throw(cloth.rng.sample(cloth.dice, 2), shake_s=2), None) for _ in range(40)]
    assert [(reading.faces, reading.doubt) for reading in cloth.readings] == thrown


def test_a_throw_that_is_snatched_up_and_thrown_again_goes_to_the_crew():
    cloth = Cloth(3, unwatched=True)
    for _ in range(10):
        cloth.throw(cloth.dice, lie_s=1.1)
        cloth.throw(cloth.dice)
        assert cloth.taken()[0].doubt.code == "doubts.die_moved_again"


@pytest.mark.parametrize("count", [5, 8])
def test_whichever_two_the_shooter_picks_are_read(count):
    cloth = Cloth(4, count)
    for _ in range(8):
        pair = cloth.rng.sample(cloth.dice, 2)
        for _ in range(2):
            faces = cloth.throw(pair, shake_s=2)
            assert [(reading.faces, reading.doubt) for reading in cloth.taken()] == [(faces, None)]


@pytest.mark.parametrize("seed", range(5, 15))
def test_a_throw_made_before_its_dice_have_links_goes_to_the_crew(seed):
    cloth = Cloth(seed, 5)
    spares = [die for die in cloth.dice if die.die.link is None]
    for die in spares:
        die.die.deaf = True
    cloth.throw(spares, shake_s=0.3, lie_s=12)
    assert [reading.doubt.code for reading in cloth.readings] == ["doubts.die_lost_link"]


def test_a_worn_battery_is_timed_by_how_fast_it_has_drained():
    batteries = Batteries()
    batteries.note("sound", 40, now=0)
    for minute in range(21):
        batteries.note("worn", 60 - minute + minute % 2, now=60 * minute)
    assert (batteries.minutes_left("sound"), batteries.minutes_left("worn")) == (120, 40)
    batteries.note("worn", 100, now=9000)
    assert (batteries.minutes_left("worn"), batteries.minutes_left("unheard")) == (300, None)
