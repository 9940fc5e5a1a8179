"""The scenes that the networks learn from. Their labels are all the truth that training has."""

import math
import shutil

import numpy as np
import pytest

from tablectl.vision.reading import nets
from tablectl.vision.reading.reader import NetReader
from tablectl_calibration.training import stock
from tablectl_calibration.training.crops import Cropper
from tablectl_calibration.training.examples import Example, spot_of
from tablectl_calibration.training.limits import set_limits
from tablectl_calibration.training.photograph import exposed, photograph, stored
from tablectl_calibration.training.records import SIDE, Kind, Label
from tablectl_calibration.training.scenes import scene
from tablectl_calibration.training.tracing import Tracer
from tablectl_calibration.training.windows import WindowCutter

SEED = 999  # Training does not use it.


@pytest.fixture(scope="module")
def catalogue():
    return stock.catalogue(SEED, 10)


@pytest.fixture(scope="module")
def drawn(catalogue):
    supplies = stock.stock(SEED, catalogue)
    tracer = Tracer()
    rng = np.random.default_rng(SEED)
    pairs = (tracer.draw(supplies, scene(rng, catalogue)) for _ in range(50))
    return [Example(stored(exposed(rng, light)), labels) for light, labels in pairs]


def test_scenes_are_seeded(catalogue):
    one, again, other = (scene(np.random.default_rng(n), catalogue).tobytes() for n in (1, 1, 2))
    assert one == again != other


def test_every_face_comes_up_and_some_dice_are_cocked_or_covered(drawn):
    labels = np.stack([example.labels for example in drawn])
    dice = labels[labels[..., Label.KIND] == Kind.DIE]
    assert set(dice[:, Label.FACE]) == {1, 2, 3, 4, 5, 6}
    assert 0.02 < (dice[:, Label.LEAN] > 0.26).mean() < 0.3
    assert 0.03 < (dice[:, Label.HIDDEN] > 0.12).mean() < 0.6


def test_the_shipped_reader_says_of_crops_what_training_would_teach_it(drawn):
    """So labels, turns and mirrorings mean the same on both sides."""
    crops = Cropper(drawn).batch(np.random.default_rng(1), 150)
    said = nets.Net(nets.SHIPPED / "reader.onnx")(crops.pictures).reshape(150, -1)
    assert np.mean(said[:, : nets.CLASSES].argmax(1) == crops.kind) > 0.85
    assert np.nanmedian(np.abs(said[:, nets.TILT] - crops.tilt)) < 0.07
    assert np.nanmedian(np.abs(said[:, nets.OFFSET] - crops.aim[:, :2])) < 0.03
    assert np.nanmedian(np.abs(said[:, nets.YAW] - crops.yaw)) < 0.2


def test_the_shipped_finder_marks_the_cells_that_training_would_teach_it_to(drawn):
    windows = WindowCutter(drawn).batch(np.random.default_rng(1), 24)
    said = nets.Net(nets.SHIPPED / "finder.onnx")(windows.pictures)
    is_die = windows.die > 0
    assert np.mean(said[:, 0][is_die] > 0) > 0.7
    assert np.mean(said[:, 0][~is_die & (windows.counts > 0)] > 0) < 0.01
    errors = np.abs(said[:, 1:] - windows.geometry).transpose(0, 2, 3, 1)[is_die]
    assert np.median(errors, 0).max() < 0.15


@pytest.mark.parametrize("way_up", [0, 0.5])
def test_the_reader_gives_tilt_and_yaw_in_the_pictures_own_directions(drawn, way_up):
    reader = NetReader()
    rng = np.random.default_rng(1)
    tilts_off = []
    yaws_off = []
    for example in drawn[:20]:
        picture = photograph(rng, example.light, edge=10)
        for label in example.labels[example.labels[:, Label.KIND] == Kind.DIE]:
            if label[Label.HIDDEN] == 0 and 18 < label[Label.EDGE] < SIDE / 3:
                die = reader.read(picture, spot_of(label), way_up=way_up)
                tilts_off.append(
                    math.dist(die.tilt, label[Label.TILT_ACROSS : Label.TILT_DOWN + 1])
                )
                yaws_off.append(abs(math.remainder(die.yaw - label[Label.YAW], math.pi / 2)))
    assert len(tilts_off) > 20
    assert np.median(tilts_off) < 0.1
    assert np.median(yaws_off) < 0.08


def test_the_limits_are_those_of_the_validation_pictures(drawn, tmp_path):
    for name in "finder.onnx", "reader.onnx":
        shutil.copy(nets.SHIPPED / name, tmp_path)
    # With half of the labels wrong, hardly any chance is high enough to be sure of.
    mislabelled = [Example(one.light, one.labels.copy()) for one in drawn[:8]]
    for example in mislabelled[::2]:
        example.labels[:, Label.FACE] = example.labels[:, Label.FACE] % 6 + 1
    wary = set_limits(tmp_path, mislabelled)
    limits = set_limits(tmp_path, drawn[:8])
    assert limits.sure_face < 0.97 < wary.sure_face
    assert nets.ConfidenceLimits.stored_in(tmp_path) == limits
