"""The camera's cost beside its baselines: python -m tests.benchmarks.camera_speed.

One thread, at 1080p, in processor time. Each frame is timed with its baseline, turn about.
"""

import time
from itertools import chain

import cv2
import numpy as np

from tablectl.sim.film import Film
from tablectl.sim.setting import Setting
from tablectl.sim.stage import FPS
from tablectl.vision.frames import PlainFrame
from tablectl.vision.recogniser import Recogniser
from tablectl.vision.throws import ThrowDetector
from tests.support.cameras import calibrated

THROWS = 6
QUALITY = [cv2.IMWRITE_JPEG_QUALITY, 85]


def timed(work, *arguments):
    began = time.process_time()
    return work(*arguments), time.process_time() - began


class Stopwatch(Recogniser):
    """So that reading is not counted as watching."""

    spent, looks = 0.0, ()

    def dice_in(self, *arguments, **more):
        dice, seconds = timed(lambda: Recogniser.dice_in(self, *arguments, **more))
        self.spent, self.looks = self.spent + seconds, (*self.looks, seconds)
        return dice


def main():
    cv2.setNumThreads(1)
    film = Film(1, Setting(1920, 1080, edge=28, grain=2.5, drift=0.05))
    profile, blobs = calibrated(film), cv2.SimpleBlobDetector_create()
    stopwatch, reader = Stopwatch(profile), Recogniser(profile)
    detector, watching, reading, count = ThrowDetector(stopwatch), {}, [], 0
    for number in range(THROWS):
        faces = (number % 6 + 1, 6)
        acts = {
            "a still table": film.wait(1),
            "a throw": chain(film.throw(faces), film.wait(0.4)),
            "a hand": chain(film.take(), film.bet()),
            "the stick": film.rake(),
        }
        for name, act in acts.items():
            for drawn in act:
                jpeg, count = cv2.imencode(".jpg", drawn, QUALITY)[1], count + 1
                frame, decoding = timed(cv2.imdecode, jpeg, cv2.IMREAD_COLOR)
                stopwatch.spent = 0
                _, watched = timed(detector.watch, count / FPS, PlainFrame(frame), 2)
                watching.setdefault(name, []).append((watched - stopwatch.spent, decoding))
            for _ in range(3 if name == "a throw" else 0):
                sighting, ours = timed(reader.read, frame)
                assert (sighting.faces, sighting.doubt) == (faces, None)
                reading.append((ours, timed(blobs.detect, frame)[1]))
    watching["all of these"] = list(chain(*watching.values()))
    for name, pairs in watching.items():
        ours, decoding = np.mean(pairs, 0) * 1000
        print(
            f"Watching {name}: {ours:.1f} ms, {ours / decoding:.2f} of a decode ({decoding:.1f} ms)"
        )
    ours, theirs = np.median(reading, 0) * 1000
    in_play = np.median(stopwatch.looks) * 1000
    for name, ms in ("settled dice in play", in_play), ("a whole still, with five chips", ours):
        print(f"Reading {name}: {ms:.1f} ms, {theirs / ms:.1f}x the blobs' {theirs:.1f} ms")


if __name__ == "__main__":
    main()
