import numpy as np

from tablectl.vision import nets
from tablectl_calibration.training import batches
from tablectl_calibration.training.scenes import scene

SCENES = [scene(999, number) for number in range(120)]  # a seed that training does not use


def test_scenes_are_seeded():
    assert np.array_equal(scene(999, 7).picture, SCENES[7].picture)
    assert not np.array_equal(scene(998, 7).picture, SCENES[7].picture)


def test_the_shipped_reader_agrees_with_the_generators_labels():
    crops, targets = batches.reader_batch(np.random.default_rng(0), SCENES, 300)
    said = nets.Net("reader")(crops).reshape(300, -1)
    assert (said[:, : nets.CLASSES].argmax(1) == targets[:, 0]).mean() > 0.9


def test_the_shipped_finder_agrees_with_the_generators_labels():
    for seed in range(4):  # batches are mirrored at random
        pictures, targets = batches.finder_batch(np.random.default_rng(seed), SCENES, 20)
        said, is_die = nets.Net("finder")(pictures), targets[:, 0] > 0
        assert (said[:, 0][is_die] > 0).mean() > 0.75
        assert np.abs(said[:, 1:] - targets[:, 2:]).mean(1)[is_die].mean() < 0.2
