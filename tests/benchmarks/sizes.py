"""How well small dice are read: python -m tests.benchmarks.sizes.

Each throw is one still of a 720p table with chips on it, as JPEG, read against the empty table.
"""

from collections import Counter

import cv2
import numpy as np

from tablectl.sim.film import SimulatedPlay
from tablectl.sim.setting import Setting
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.view.profile import Profile
from tablectl_calibration.films.video import through_jpeg

EDGES = 12, 14, 16, 18, 20, 24
TABLES, THROWS = 5, 12


def as_a_webcam_sends(picture):
    return through_jpeg(cv2.GaussianBlur(picture, (0, 0), 0.8), 80)


def score(edge):
    results = Counter()
    for seed in range(TABLES):
        film = SimulatedPlay(seed, Setting(edge=edge, grain=2.5))
        recogniser = Recogniser(Profile(as_a_webcam_sends(film.lay([]))))
        for faces in np.random.default_rng(seed).integers(1, 7, (THROWS, 2)).tolist():
            sighting = recogniser.read(as_a_webcam_sends(film.lay(faces)))
            if sighting.doubt or len(sighting.dice) != len(faces):
                results["unsure"] += 1
            else:
                results["right" if list(sighting.faces) == sorted(faces) else "wrong"] += 1
    return results


if __name__ == "__main__":
    for edge in EDGES:
        print(f"{edge} px:", dict(score(edge)))
