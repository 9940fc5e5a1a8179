"""The finder's batches: windows on the pictures, with what it should say of each cell."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from tablectl.sim.paint import Floats
from tablectl.vision.reading import nets
from tablectl_calibration.training.examples import (
    GONE_FROM,
    Example,
    Source,
    has_pips,
    moved_by_cut,
)
from tablectl_calibration.training.photograph import photograph
from tablectl_calibration.training.records import SIDE, Kind, Label
from tablectl_calibration.training.viewpoint import between

WINDOW = 112
SHARES = {Source.TRACED: 0.7, Source.PHOTOGRAPHED: 0.15, Source.BARE: 0.15}
_MIDDLES = (np.arange(WINDOW // nets.STRIDE) + 0.5) * nets.STRIDE - 0.5
_CELLS = np.stack(np.meshgrid(_MIDDLES, _MIDDLES))


class Windows(NamedTuple):
    pictures: Floats
    die: Floats  # In each cell, this is the number of the die that it should mark, or else 0.
    counts: Floats  # Cells near a die's middle may say what they like.
    geometry: Floats  # This is the way to the die's middle, and the log of its size.


class WindowCutter:
    def __init__(self, examples: Sequence[Example]) -> None:
        self._examples = defaultdict[Source, list[Example]](list)
        for example in examples:
            self._examples[example.source].append(example)

    def batch(self, rng: Generator, size: int) -> Windows:
        windows = [self._window(rng) for _ in range(size)]
        pictures, *truths = (np.array(part) for part in zip(*windows, strict=True))
        return Windows(nets.finder_input(pictures), *(one.astype(np.float32) for one in truths))

    def _window(self, rng: Generator) -> Windows:
        sources = list(self._examples)
        shares = np.array([SHARES[source] for source in sources])
        examples = self._examples[sources[rng.choice(len(sources), p=shares / shares.sum())]]
        example = examples[rng.integers(len(examples))]
        if example.source is Source.PHOTOGRAPHED:
            label = example.labels[rng.integers(len(example.labels))]
            scale = float(np.clip(between(rng, 12, 42) / label[Label.EDGE], 0.18, 1.2))
            x, y = label[Label.X : Label.Y + 1] + rng.uniform(-0.4, 0.4, 2) * WINDOW / scale
        else:
            scale = min(1, rng.uniform(WINDOW / SIDE, 1.05))
            x, y = SIDE / 2 + rng.uniform(-0.5, 0.5, 2) * (SIDE - WINDOW / scale)
        dice = example.labels[has_pips(example.labels)]
        spots = moved_by_cut(dice[:, Label.X : Label.EDGE + 1], x, y, scale, WINDOW)
        light = example.cut(x, y, scale, WINDOW)
        if rng.random() < 0.5:
            light = np.ascontiguousarray(light[:, ::-1])
            spots[:, 0] = WINDOW - 1 - spots[:, 0]
        edge = float(np.median(spots[:, 2])) if len(spots) else nets.FINDER_EDGE
        return Windows(photograph(rng, light, edge), *_truth(dice, spots))


def _truth(dice: Floats, spots: Floats) -> tuple[Floats, Floats, Floats]:
    cells = _CELLS.shape[1:]
    die = np.zeros(cells)
    excused = np.zeros(cells, bool)
    geometry = np.zeros((3, *cells))
    nearest = np.full(cells, np.inf)
    for number, (label, (x, y, edge)) in enumerate(zip(dice, spots.tolist(), strict=True), 1):
        if edge > 2.7 * nets.FINDER_EDGE:
            continue
        way = np.array([x, y])[:, None, None] - _CELLS
        reach = np.hypot(*way)
        excused |= reach < max(9, 0.42 * edge)
        is_sized = 0.5 <= edge / nets.FINDER_EDGE <= 2
        is_in_view = min(x, y) > 0 and max(x, y) < WINDOW
        is_solid = label[Label.KIND] != Kind.PRINTED_DIE
        if is_sized and is_in_view and is_solid and label[Label.HIDDEN] < GONE_FROM:
            own = reach < np.minimum(nearest, max(5.8, 0.22 * edge))
            nearest[own] = reach[own]
            die[own] = number
            geometry[:2, own] = way[:, own] / nets.STRIDE
            geometry[2, own] = np.log(edge / nets.FINDER_EDGE)
    return die, (die > 0) | ~excused, geometry
