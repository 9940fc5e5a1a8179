"""Chooses a whole film from its seed alone, so that a run of seeds holds some of everything."""

import numpy as np

from tablectl_calibration.films.film import Film, acts_of
from tablectl_calibration.films.scene import SIDES, TableKind
from tablectl_calibration.films.throws import BY_THE_MIRROR, THROWS

KINDS = (TableKind.CRAPS, TableKind.CRAPS, TableKind.TRAY, TableKind.CRAPS, TableKind.CLOTH)
RATES = (30, 15, 30, 25, 8, 30, 60)
SIZES = ((1280, 720),) * 4 + ((1920, 1080),)
WEBCAM = (640, 480)
THROWS_A_FILM = 3
RARE, CLEARING = ("cocked", "one-die"), ("raked", "picked-up")
STAGED = ("slide", BY_THE_MIRROR)  # These need many takes, so they are played only by name.


def any_film(seed: int) -> Film:
    rng = np.random.default_rng(seed)
    kind = KINDS[seed % len(KINDS)]
    sizes = SIZES if kind is TableKind.CRAPS else (*SIZES, WEBCAM, WEBCAM)
    throws = [act for act in acts_of(kind) if act in THROWS and act not in STAGED]
    weights = np.array([0.5 if act in RARE else 1 for act in throws])
    handlings = [act for act in acts_of(kind) if act not in (*THROWS, *CLEARING)]
    acts = [
        *rng.choice(throws, THROWS_A_FILM, replace=False, p=weights / weights.sum()).tolist(),
        *rng.choice(handlings, 3 if kind is TableKind.CRAPS else 1, replace=False).tolist(),
    ]
    rng.shuffle(acts)
    size = sizes[rng.integers(len(sizes))]
    return Film(seed, acts, kind, size, RATES[seed % len(RATES)], SIDES[seed % len(SIDES)])
