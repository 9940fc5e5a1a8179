"""The simulated table, as an installer and a throw detector meet it."""

from itertools import chain

import numpy as np

from tablectl.calibration.survey import SampleThrow, Survey, work_out
from tablectl.sim.stage import FPS
from tablectl.vision.detector import ThrowDetector
from tablectl.vision.pictures.frames import PlainFrame
from tablectl.vision.reading.recogniser import Recogniser

TRIALS = {  # faces, and where they lie as shares of the view
    (1, 4): [(0.1, 0.3), (0.7, 0.7)],
    (2, 6): [(0.68, 0.1), (0.2, 0.7)],
    (3, 3): [(0.3, 0.12), (0.55, 0.68)],
    (4, 5): [(0.25, 0.4), (0.65, 0.45)],
    (2, 5): [(0.09, 0.8), (0.45, 0.1)],
}


def trial_pictures(film):
    """The bare table, and each trial's picture. The chips are put back afterwards."""
    size, chips = (film.setting.width, film.setting.height), film.stage.chips
    film.stage.chips = []
    trials = {faces: film.lay(faces, list(np.multiply(at, size))) for faces, at in TRIALS.items()}
    empty = film.lay([])
    film.stage.chips = chips
    return empty, trials


def calibrated(film):
    empty, trials = trial_pictures(film)
    survey = Survey(
        empty, trials=[SampleThrow("", picture, faces) for faces, picture in trials.items()]
    )
    return work_out(survey).profile


def watch(film, *acts, wanted=2, end=1.2, camera=lambda frames: frames, profile=None, side=None):
    """Each throw's faces, or its doubt. `camera` may spoil the numbered frames."""
    detector = ThrowDetector(Recogniser(profile))
    frames = camera(enumerate(chain(film.wait(0.3), *acts, film.wait(end))))
    throws = (
        detector.watch(index / FPS, PlainFrame(frame), wanted, side) for index, frame in frames
    )
    return [throw.sighting.doubt or throw.sighting.faces for throw in throws if throw]
