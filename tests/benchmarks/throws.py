"""Scores the throw detector on the simulated table: python -m tests.benchmarks.throws [TABLES]."""

import random
import sys
from collections import Counter
from itertools import chain, count
from multiprocessing import Pool

import cv2

from tablectl.sim.film import FPS, Film
from tablectl.vision.recogniser import Recogniser
from tablectl.vision.throws import ThrowDetector

THROWS_A_TABLE = 10
FIRST_SEED = 100  # clear of the tests' tables


def one_table(seed):
    cv2.setNumThreads(0)
    rng, film, detector = random.Random(seed), Film(seed), ThrowDetector(Recogniser())
    clock, score = count(), Counter()

    def watch(*acts):
        throws = [detector.watch(next(clock) / FPS, frame, 2) for frame in chain(*acts)]
        return list(filter(None, throws))

    watch(film.wait(0.3))
    for _ in range(THROWS_A_TABLE):
        faces, cocked = sorted(rng.choices(range(1, 7), k=2)), rng.random() < 0.1
        seen = watch(film.throw(faces, cocked=cocked), film.wait(rng.uniform(0.9, 2.2)))
        if len(seen) != 1:
            verdict = "doubled" if seen else "missed"
        elif seen[0].doubt:
            verdict = "unsure"
        else:
            verdict = "right" if list(seen[0].faces) == faces and not cocked else "WRONG"
        score[f"{'cocked' if cocked else 'flat'}: {verdict}"] += 1
        if verdict not in ("right", "unsure"):
            print(f"table {seed}: {faces} was {verdict}: {seen}")
        handling = [film.cover()] * (rng.random() < 0.2) + [film.rake()]
        if rng.random() < 0.3:
            handling += [rng.choice([film.push, film.place])(faces), film.wait(0.8), film.rake()]
        score["invented"] += len(watch(*handling, film.wait(rng.uniform(0, 0.5))))
    print(f"table {seed}: {dict(+score)}", flush=True)
    return score


if __name__ == "__main__":
    tables = int(sys.argv[1]) if sys.argv[1:] else 8
    with Pool() as pool:
        total = sum(pool.map(one_table, range(FIRST_SEED, FIRST_SEED + tables), 1), Counter())
    print(*(f"{n:5} {name}" for name, n in sorted(({"invented": 0} | total).items())), sep="\n")
