"""Real photographs of dice, from a folder whose `dice.csv` gives each die's face and box."""

import csv
import math
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from tablectl.sim.paint import Floats
from tablectl.vision.pictures.box import Box
from tablectl.vision.pictures.picture import Picture, Spot
from tablectl.vision.reading.dice import Candidate
from tablectl.vision.reading.finder import NetFinder, distinct
from tablectl_calibration.training import photograph
from tablectl_calibration.training.examples import Example, Source, label_at
from tablectl_calibration.training.records import Kind, Label

USUAL_BOX = 1.7  # People draw a box about this many edges wide.
LEGIBLE_EDGE = 14
LEGIBLE_CONTRAST = 40  # A top face must span this many grey levels.
UNLABELLED_DIE = 0.8  # Where the finder is surer than this, the labels may have left a die out.


def photographed_examples(folder: Path, cache: Path) -> list[Example]:
    """`cache` keeps the labels, which take a minute to work out."""
    rows = defaultdict(list)
    with (folder / "dice.csv").open(newline="", encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            rows[row["file"]].append(row)
    pictures = [np.asarray(cv2.imread(str(folder / name))) for name in rows]
    if not cache.exists():
        finder = NetFinder()
        labelled = tqdm(zip(pictures, rows.values(), strict=True), "photographs", len(rows))
        np.savez(cache, *(_labels(finder, picture, dice) for picture, dice in labelled))
    levels = photograph.stored(photograph.light_of(np.arange(256, dtype=np.uint8)))
    with np.load(cache) as labels:
        pairs = zip(pictures, labels.values(), strict=True)
        return [
            Example(cv2.LUT(picture, levels), own, Source.PHOTOGRAPHED) for picture, own in pairs
        ]


def _labels(finder: NetFinder, picture: Picture, rows: list[dict[str, str]]) -> Floats:
    height, width = picture.shape[:2]
    candidates = distinct(finder.search(picture, Box(0, 0, width, height), None))
    dice = [_die(picture, row, candidates) for row in rows]
    faint = [one for one in candidates if one.strength < UNLABELLED_DIE]
    return np.array([*dice, *Example(picture, np.array(dice)).lures(faint)])


def _die(picture: Picture, row: dict[str, str], candidates: list[Candidate]) -> Floats:
    """The boxes are loose and uneven, so the shipped finder says just where each die is."""
    height, width = picture.shape[:2]
    box = math.sqrt(float(row["width"]) * width * float(row["height"]) * height)
    boxed = Spot(float(row["x"]) * width, float(row["y"]) * height, box / USUAL_BOX)
    sights = (one.spot for one in candidates if 0.35 < one.spot.edge / box < 1.3)
    spot = next((sight for sight in sights if sight.apart(boxed) < 0.45), boxed)
    label = label_at(Kind.PHOTOGRAPHED_DIE, spot)
    side = max(2, round(0.7 * spot.edge))
    top = cv2.cvtColor(
        cv2.getRectSubPix(picture, (side, side), (spot.x, spot.y)), cv2.COLOR_BGR2GRAY
    )
    # To learn a face that cannot be seen is to learn to guess.
    is_legible = spot.edge >= LEGIBLE_EDGE and np.ptp(top) >= LEGIBLE_CONTRAST
    label[Label.FACE] = int(row["face"])
    label[Label.HIDDEN] = not is_legible
    return label
