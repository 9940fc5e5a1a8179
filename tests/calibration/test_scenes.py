"""The scenes that the networks learn from. Their labels are all the truth that training has."""

import numpy as np
import pytest

from tablectl.vision.nets import Spot
from tablectl.vision.reader import Reader
from tablectl_calibration.training import stock
from tablectl_calibration.training.records import SIDE, Kind, Label
from tablectl_calibration.training.scenes import scenes
from tablectl_calibration.training.tracing import Tracer

SEED = 999  # Training does not use it.


@pytest.fixture(scope="module")
def catalogue():
    return stock.catalogue(SEED, 10)


@pytest.fixture(scope="module")
def drawn(catalogue):
    supplies = stock.stock(SEED, catalogue, map)
    return Tracer().draw(supplies, scenes(SEED, catalogue, range(80)), samples=4)


def test_scenes_are_seeded_one_by_one(catalogue):
    seventh = scenes(SEED, catalogue, range(10))[7].tobytes()
    assert scenes(SEED, catalogue, range(7, 8)).tobytes() == seventh
    assert scenes(SEED + 1, catalogue, range(7, 8)).tobytes() != seventh


def test_every_face_comes_up_and_some_dice_are_cocked_or_covered(drawn):
    _, labels = drawn
    dice = labels[labels[..., Label.KIND] == Kind.DIE]
    assert set(dice[:, Label.FACE]) == {1, 2, 3, 4, 5, 6}
    assert 0.02 < (dice[:, Label.LEAN] > 0.26).mean() < 0.3
    assert 0.05 < (dice[:, Label.HIDDEN] > 0.12).mean() < 0.6


def test_the_shipped_readers_agree_with_the_labels_of_plain_dice(drawn):
    reader = Reader()
    agreed = []
    for light, labels in zip(*drawn, strict=True):
        picture = (255 * (light / np.percentile(light, 99)).clip(0, 1) ** 0.45).astype(np.uint8)
        for label in labels[labels[:, Label.KIND] == Kind.DIE]:
            spot = Spot(*label[Label.X : Label.EDGE + 1].tolist())
            if label[Label.HIDDEN] == 0 and 18 < spot.edge < SIDE / 3:
                agreed.append(reader.read(picture, spot).face == label[Label.FACE])
    assert len(agreed) > 50
    assert np.mean(agreed) > 0.9
