"""Throws dice over a bad cable: python -m tests.benchmarks.serial_throws [THROWS [SEED]].

Scripted dice, the real firmware and the real host run on a made-up clock. Bytes are dropped,
doubled and corrupted both ways, and the bridge reboots or is unplugged at any moment.
"""

import random
import sys
from collections import Counter
from dataclasses import dataclass

from firmware_bridge import pixels
from firmware_bridge.bridge import Bridge
from firmware_bridge.radio import Radio
from tablectl.devices.dice.serial_host import SerialHost
from tablectl.table.throws.readings import Expected
from tests.bridge.air import OLD, Air, Die

STEP_S = 0.05
GARBLED = 0.15  # of the writes
FAULTS = {"reboot": 0.012, "unplug": 0.005, "cable": 0.005, "radio": 0.005}  # a second


@dataclass
class Thrown:
    began: float
    rested: float
    faces: list
    before: list


class Night:
    def __init__(self, seed, faults=1.0):
        self.rng, self.now, self.faults = random.Random(seed), 1000.0, faults
        self.dice = Die(0xA1), Die(0xB2, later=False, built=OLD, chunked=False)
        self.air, self.host, self.recorded = Air(*self.dice), SerialHost(), ""
        self.thrown, self.readings, self.count = [], [], Counter()
        self.until, self.down, self.steps = Counter(), b"", 0
        self.boot()
        self.run(4, faulty=False)

    def boot(self):
        self.bridge = Bridge(f"{self.rng.getrandbits(32):08x}", Radio(self.air, pixels.SERVICES))
        self.booted = self.now

    def garbled(self, data):
        rng = self.rng
        if not data or rng.random() > GARBLED:
            return data
        at = rng.randrange(len(data))
        byte = rng.choice([b"", data[at : at + 1] * 2, rng.randbytes(1)])
        return rng.choice([data[:at] + byte + data[at + 1 :]] * 3 + [data * 2, data[:at]])

    def mishap(self):
        for fault, rate in FAULTS.items():
            if self.rng.random() < rate * self.faults * STEP_S:
                self.count[fault] += 1
                self.until[fault] = self.now + self.rng.uniform(0.3, 1 if fault == "reboot" else 8)

    def run(self, seconds, faulty=True):
        names = [die.name for die in self.dice]
        for _ in range(round(seconds / STEP_S)):
            self.now, self.steps, up = self.now + STEP_S, self.steps + 1, b""
            if faulty:
                self.mishap()
            self.dice[0].in_range = self.now > self.until["radio"]
            if self.now < max(self.until["reboot"], self.until["unplug"]):
                self.bridge = self.air.restart() and None
            else:
                if not self.bridge:
                    self.boot()
                self.air.tick(advertise=self.steps % 4 == 0)
                up = self.bridge.step(round((self.now - self.booted) * 1000), self.down)
            cable = self.now > self.until["cable"]
            readings, down = self.host.exchange(
                self.garbled(up) * cable,
                self.now,
                Expected(enrolled=tuple(names), resume_points={"serial": self.recorded}),
            )
            self.down = self.garbled(down) * cable
            self.readings += [(self.now, reading) for reading in readings]
            self.recorded = readings[-1].resume_points["serial"] if readings else self.recorded

    def throw(self):
        rng, began, before = self.rng, self.now, [die.index + 1 for die in self.dice]
        # The dice are picked up, shaken, call themselves rolled in flight, and tumble.
        for state, seconds in (2, 0.4), (3, 0.6), (1, 0.5), (3, 1):
            for die in self.dice:
                die.does(state, rng.randrange(6))
            self.run(rng.uniform(seconds / 3, seconds))
        for die in rng.sample(self.dice, 2):
            self.run(rng.uniform(0, 0.4))
            die.does(1, rng.randrange(6))
        self.thrown.append(Thrown(began, self.now, [die.index + 1 for die in self.dice], before))
        self.run(rng.uniform(2.5, 4))


def score(night):
    """A throw counts as flagged if the crew was asked before the next sure reading."""
    count, readings, start = Counter(), night.readings, 0
    claimed, lost = set(), []
    for number, throw in enumerate(night.thrown):
        while start < len(readings) and readings[start][0] < throw.began:
            start += 1
        later = [reading for _, reading in readings[start : start + 30]]
        own = [r for r in later if throw.began - 0.5 < r.rested < throw.rested + 1.2 and r.faces]
        sure = [reading for reading in own if not reading.doubt]
        claimed.update(map(id, sure))
        if len(sure) > 1 or (sure and len(own) > 1):
            count["DOUBLED"] += 1
        elif sure:
            count["read" if sorted(throw.faces) == list(sure[0].faces) else "WRONG"] += 1
        elif own or (later and later[0].doubt):
            count["put to the crew"] += 1
        elif lost and lost[-1][-1].rested == night.thrown[number - 1].rested:
            lost[-1].append(throw)
        else:
            lost.append([throw])
    for run in lost:
        same = run[0].before == run[-1].faces
        count["lost in an outage that left the faces as they were" if same else "LOST"] += len(run)
    count["INVENTED"] = sum(not r.doubt and id(r) not in claimed for _, r in readings)
    return +count


def play(throws, seed, faults=1.0):
    night = Night(seed, faults)
    for _ in range(throws):
        night.throw()
    night.run(20, faulty=False)
    return night


if __name__ == "__main__":
    played = play(*[*map(int, sys.argv[1:]), *(10_000, 1)[len(sys.argv) - 1 :]])
    print("Faults:", dict(played.count), "and", played.host.link.noise, "garbled lines")
    print(*(f"{n:6} {what}" for what, n in score(played).most_common()), sep="\n")
