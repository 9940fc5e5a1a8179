"""Scores the camera on simulated play: python -m tests.benchmarks.throws [THROWS [FIRST_SEED]].

Each table has its own cloth, dice, light and lens, and every other one is calibrated.
"""

import sys
from collections import Counter
from multiprocessing import Pool

import cv2
import numpy as np
from tqdm import tqdm

from tablectl.sim.cloth import LAMP_ROWS
from tablectl.sim.film import Film
from tablectl.sim.setting import any_setting
from tablectl.sim.stage import FPS
from tablectl.vision.frames import PlainFrame
from tablectl.vision.recogniser import Recogniser
from tablectl.vision.throws import ThrowDetector
from tests.support.cameras import calibrated

THROWS_A_TABLE = 20
FIRST_SEED = 30_000  # clear of every table that was looked at in development


class Night:
    def __init__(self, seed):
        self.seed, self.rng = seed, np.random.default_rng([seed, 1])
        self.film = film = Film(seed, any_setting(self.rng))
        self.detector = ThrowDetector(Recogniser(calibrated(film) if seed % 2 else None))
        self.by_hand, self.losses = self.rng.random() < 0.25, self.rng.choice([0, 0, 0.1, 0.25])
        if self.rng.random() < 0.2:
            film.stage.idle_hand = np.array([0.66 * film.setting.width, 0.9 * film.setting.height])
        self.at, self.last, self.score, self.delays = 0.0, None, Counter(), []

    def watch(self, *acts):
        """Some cameras drop frames, and some send one twice."""
        seen = []
        for frame in (frame for act in acts for frame in act):
            self.at, luck = self.at + 1 / FPS, self.rng.random()
            self.last = frame if luck >= self.losses or self.last is None else self.last
            if luck >= self.losses / 2 and (
                throw := self.detector.watch(self.at, PlainFrame(self.last), 2)
            ):
                seen.append((self.at, throw.sighting))
        return seen

    def throw(self, cocked=False):
        film, faces = self.film, tuple(sorted(self.rng.integers(1, 7, 2).tolist()))
        act = film.cast(faces) if self.by_hand and not cocked else film.throw(faces, cocked=cocked)
        seen, rested = [], self.at
        for frame in act:
            seen += self.watch([frame])
            rested = self.at if any(die.speed is not None for die in film.stage.dice) else rested
        while not seen and self.at - rested < 2.5:
            seen += self.watch(film.wait(0.1))
        seen += self.watch(film.wait(self.rng.choice([0, 0.2, 1.6], p=[0.6, 0.3, 0.1])))
        if len(seen) != 1:
            verdict = "DOUBLED" if seen else "missed"
        elif seen[0][1].doubt:
            verdict = "unsure"
        else:
            verdict = "right" if seen[0][1].faces == faces and not cocked else "WRONG"
            self.delays.append(seen[0][0] - rested)
        self.note(f"{'cocked' if cocked else 'flat'}: {verdict}", faces, seen)

    def handle(self):
        film, rng, faces = self.film, self.rng, self.rng.integers(1, 7, 2).tolist()
        rows = rng.choice(len(LAMP_ROWS), rng.integers(3), replace=False).tolist()
        film.stage.lamps = {row: rng.random() < 0.3 for row in rows}
        extra = rng.choice(["", "cover", "chips", "push", "slide", "place"], p=[0.6] + [0.08] * 5)
        acts = {
            "cover": [film.cover()],
            "chips": [film.take(), film.toss() if rng.random() < 0.5 else film.bet()],
            "push": [film.rake(), film.push(faces), film.wait(0.7)],
            "slide": [film.rake(), film.push(faces, rng.uniform(0.5, 2)), film.wait(0.7)],
            "place": [film.rake(), film.place(faces), film.wait(0.7)],
        }.get(extra, [])
        for seen in self.watch(*acts, film.rake(), film.wait(rng.uniform(0.1, 0.3))):
            self.note("INVENTED", extra, [seen])

    def note(self, verdict, what, seen):
        self.score[verdict] += 1
        if verdict not in ("flat: right", "cocked: unsure"):
            said = [sighting.doubt or sighting.faces for _, sighting in seen]
            tqdm.write(f"table {self.seed} at {self.at:.1f} s: {verdict}, {what}: {said}")


def one_table(seed):
    cv2.setNumThreads(0)
    night = Night(seed)
    night.watch(night.film.wait(0.3))
    for cocked in [False] * THROWS_A_TABLE + [True]:
        night.throw(cocked)
        night.handle()
    return night.score, night.delays


if __name__ == "__main__":
    throws, first = [*map(int, sys.argv[1:]), *(3000, FIRST_SEED)[len(sys.argv) - 1 :]]
    seeds = range(first, first + throws // THROWS_A_TABLE)
    with Pool() as pool:
        nights = list(tqdm(pool.imap(one_table, seeds), "tables", len(seeds), disable=None))
    total = sum((score for score, _ in nights), Counter())
    print(*(f"{n:5} {name}" for name, n in sorted(({"INVENTED": 0} | total).items())), sep="\n")
    usual, slow = np.percentile([delay for _, delays in nights for delay in delays], (50, 99))
    print(f"Read {usual:.2f} s after rest at the median, and {slow:.2f} s at the 99th percentile")
