"""Sets the confidence limits, by reading the validation pictures just as the service would."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from tablectl.vision.pictures.box import Box
from tablectl.vision.pictures.frames import size_of
from tablectl.vision.reading import nets
from tablectl.vision.reading.dice import SMALLEST, Die, chance_of_a_die
from tablectl.vision.reading.finder import NetFinder, distinct
from tablectl.vision.reading.reader import NetReader
from tablectl.vision.view.geometry import TAILS
from tablectl_calibration.training.examples import CLEAR_UP_TO, FLAT_UP_TO, Example, spot_of
from tablectl_calibration.training.photograph import photograph
from tablectl_calibration.training.records import Kind, Label

# These are the shares of the dice that may be lost, and of the sure faces that may be wrong. The
# validation pictures are far harder than a table's, so at a table both are much rarer.
NOT_FOUND = 0.002
TURNED_DOWN = 0.005
WRONG = 0.005
WRONG_AT_ONE_LOOK = 0.0025
FAINTEST_TRIED = 0.005
ONE_LOOK = nets.ConfidenceLimits(
    FAINTEST_TRIED, FAINTEST_TRIED, sure_face=0, plain_face=0, tilt_scale=1
)
EVERY_LOOK = nets.ConfidenceLimits(
    FAINTEST_TRIED, FAINTEST_TRIED, sure_face=0, plain_face=1, tilt_scale=1
)


class _Trial(NamedTuple):
    face: int
    tilt: Sequence[float]
    strength: float  # This is 0 if the finder missed the die.
    at_one_look: Die
    die: Die


def set_limits(folder: Path, validation: Sequence[Example]) -> nets.ConfidenceLimits:
    trials = list(_trials(folder, validation))
    sure_face = _least_chance([(one.die, one.face) for one in trials], WRONG)
    plain_face = _least_chance([(one.at_one_look, one.face) for one in trials], WRONG_AT_ONE_LOOK)
    # A die is worth finding if the reader, once it is shown it, takes it for what it is.
    legible = [one for one in trials if one.die.face == one.face]
    strengths = [one.strength for one in legible if one.strength]
    chances = [chance_of_a_die(one.die, one.strength) for one in legible if one.strength]
    limits = nets.ConfidenceLimits(
        faintest=round(float(np.quantile(strengths, NOT_FOUND)), 4),
        least_dieness=round(float(np.quantile(chances, TURNED_DOWN)), 4),
        sure_face=sure_face,
        plain_face=max(plain_face, sure_face),
        tilt_scale=_tilt_scale(legible),
    )
    (folder / "limits.json").write_text(json.dumps(asdict(limits), indent=2) + "\n")
    found = np.mean([one.strength >= limits.faintest for one in trials])
    sure = np.mean([one.die.sureness >= sure_face for one in trials])
    print(f"Of {len(trials)} dice, {found:.1%} are found and {sure:.1%} are sure. {limits}")
    return limits


def _tilt_scale(trials: Sequence[_Trial]) -> float:
    """Makes the median error of tilt the one that `Geometry` expects."""
    dice = [(one.at_one_look, one.tilt) for one in trials]
    ratios = [math.dist(die.tilt, tilt) / die.tilt_error for die, tilt in dice]
    expected = math.sqrt(TAILS * (2 ** (2 / TAILS) - 1))
    return round(float(np.median(ratios)) / expected, 3)


def _least_chance(readings: Sequence[tuple[Die, int]], share: float) -> float:
    """The least chance above which no more than this share of the faces is wrong."""
    ordered = sorted(readings, key=lambda reading: -reading[0].sureness)
    wrong = np.cumsum([die.face != face for die, face in ordered])
    allowed = np.flatnonzero(wrong <= share * np.arange(1, len(ordered) + 1))
    return round(ordered[allowed[-1]][0].sureness, 4) if len(allowed) else 1.0


def _trials(folder: Path, validation: Sequence[Example]) -> Iterator[_Trial]:
    """Each die that lies flat and in plain view. Photographs are left out, as some labels err."""
    rng = np.random.default_rng(0)
    finder = NetFinder(folder, FAINTEST_TRIED)
    readers = NetReader(folder, ONE_LOOK), NetReader(folder, EVERY_LOOK)
    for example in tqdm(validation, "setting limits", mininterval=10):
        labels = example.labels
        is_flat = (labels[:, Label.KIND] == Kind.DIE) & (labels[:, Label.LEAN] < FLAT_UP_TO)
        is_sized = (labels[:, Label.EDGE] > SMALLEST) & (
            labels[:, Label.EDGE] < 2 * nets.FINDER_EDGE
        )
        dice = labels[is_flat & is_sized & (labels[:, Label.HIDDEN] <= CLEAR_UP_TO)]
        if not len(dice):
            continue
        picture = photograph(rng, example.light, float(np.median(dice[:, Label.EDGE])))
        candidates = distinct(finder.search(picture, Box(0, 0, *size_of(picture)), None))
        for label in dice:
            spot = spot_of(label)
            near = (one for one in candidates if one.spot.apart(spot) < 0.35)
            spot, strength = next(near, (spot, 0.0))
            first, last = (reader.read(picture, spot) for reader in readers)
            tilt = label[Label.TILT_ACROSS : Label.TILT_DOWN + 1].tolist()
            yield _Trial(int(label[Label.FACE]), tilt, strength, first, last)
