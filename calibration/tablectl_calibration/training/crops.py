"""The reader's batches: crops of dice and of what is taken for dice, with what it should say."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from tablectl.sim.paint import Floats
from tablectl.vision.pictures.picture import Picture, Spot, turned_axes
from tablectl.vision.reading import nets
from tablectl_calibration.training.examples import (
    CLEAR_UP_TO,
    COVERED_FROM,
    FLAT_UP_TO,
    GONE_FROM,
    Example,
    Source,
    has_pips,
    moved_by_cut,
    spot_of,
)
from tablectl_calibration.training.photograph import photograph
from tablectl_calibration.training.records import Kind, Label
from tablectl_calibration.training.viewpoint import between

SMALLEST_EDGE = 12.5
LARGEST_EDGE = 56.0
LEGIBLE_CONTRAST = 30  # A top face must span this many levels, or its pips cannot be seen.
SHARES = {
    "flat": 0.49,
    "leaning": 0.12,
    "covered": 0.035,
    "printed": 0.005,
    "photographed": 0.07,
    "lures": 0.1,
    "photographed lures": 0.03,
    "bare lures": 0.08,
    "near misses": 0.07,
}


class Crops(NamedTuple):
    """Each array has a row for each crop. What is not known of a crop is NaN."""

    pictures: Floats
    kind: Floats  # This is one of the reader's classes.
    tilt: Floats
    aim: Floats  # This is the way to the die's middle, and the log of its size.
    yaw: Floats
    lean: Floats


class _Crop(NamedTuple):
    picture: Picture
    kind: int
    tilt: Sequence[float] = (math.nan, math.nan)
    aim: Sequence[float] = (math.nan, math.nan, math.nan)
    yaw: Sequence[float] = (math.nan, math.nan)
    lean: float = math.nan


class Cropper:
    def __init__(self, examples: Sequence[Example]) -> None:
        self._examples = examples
        self._labels = np.concatenate([example.labels for example in examples])
        counts = [len(example.labels) for example in examples]
        self._owners = np.repeat(np.arange(len(examples)), counts)
        sources = np.repeat([example.source for example in examples], counts)
        sides = np.repeat([len(example.light) for example in examples], counts)
        groups = _groups(self._labels, sides, sources)
        self._groups = {
            name: np.flatnonzero(group) for name, group in groups.items() if group.any()
        }

    def batch(self, rng: Generator, size: int) -> Crops:
        names = list(self._groups)
        shares = np.array([SHARES[name] for name in names])
        crops: list[_Crop] = []
        while len(crops) < size:
            name = names[rng.choice(len(names), p=shares / shares.sum())]
            row = self._groups[name][rng.integers(len(self._groups[name]))]
            if crop := _crop(rng, name, self._examples[self._owners[row]], self._labels[row]):
                crops.append(crop)
        pictures, *truths = zip(*crops, strict=True)
        arrays = (np.array(truth, np.float32) for truth in truths)
        return Crops(nets.reader_input(np.array(pictures)), *arrays)


def _groups(labels: Floats, sides: Floats, sources: Floats) -> dict[str, Floats]:
    kind = labels[:, Label.KIND]
    hidden = labels[:, Label.HIDDEN]
    edge = labels[:, Label.EDGE]
    places = labels[:, Label.X : Label.Y + 1]
    is_photograph = sources == Source.PHOTOGRAPHED
    in_view = (places.min(1) > edge / 2) & (places.max(1) < sides - edge / 2)
    usable = in_view & (edge > SMALLEST_EDGE) & (is_photograph | (edge < 70))
    is_die = usable & (kind == Kind.DIE)
    is_flat = labels[:, Label.LEAN] < FLAT_UP_TO
    is_lure = kind == Kind.LURE
    return {
        "flat": is_die & (hidden <= CLEAR_UP_TO) & is_flat,
        "leaning": is_die & (hidden <= CLEAR_UP_TO) & ~is_flat,
        "covered": is_die & (hidden >= COVERED_FROM) & (hidden < GONE_FROM),
        "printed": usable & (kind == Kind.PRINTED_DIE) & (hidden <= CLEAR_UP_TO),
        "photographed": usable & (kind == Kind.PHOTOGRAPHED_DIE) & (hidden == 0),
        "lures": is_lure & (sources == Source.TRACED),
        "photographed lures": is_lure & is_photograph,
        "bare lures": is_lure & (sources == Source.BARE),
        "near misses": in_view & ~is_lure & (edge > 4) & (edge < 300),
    }


def _crop(rng: Generator, group: str, example: Example, label: Floats) -> _Crop | None:
    if label[Label.KIND] == Kind.LURE:
        return _no_die(rng, example, _moved(spot_of(label), rng.normal(0, 0.07, 3)))
    if group == "near misses":
        astray = 1 if has_pips(label) else 0.25
        aim = np.array([*rng.normal(0, 0.45, 2), rng.uniform(-1.3, 1)]) * astray
        return _no_die(rng, example, _moved(spot_of(label), aim))
    return _die(rng, example, label)


def _moved(spot: Spot, by: Floats) -> Spot:
    """`by` is a way in the new spot's edges, and the log of a change of size."""
    across, down, grown = by.tolist()
    edge = spot.edge * math.exp(grown)
    return Spot(spot.x + across * edge, spot.y + down * edge, edge)


def _no_die(rng: Generator, example: Example, spot: Spot) -> _Crop | None:
    if spot.edge < 10 or example.has_a_die_at(spot):
        return None
    axes = turned_axes(rng.uniform(0, 2 * math.pi), rng.random() < 0.5)
    return _Crop(_seen(rng, example, spot, axes), nets.NOT_A_DIE)


def _die(rng: Generator, example: Example, label: Floats) -> _Crop | None:
    astray = rng.normal(0, [0.06, 0.06, 0.09]) * (2 if rng.random() < 0.2 else 1)
    astray = astray.clip([-0.28, -0.28, -0.36], [0.28, 0.28, 0.36])
    axes = turned_axes(_way_up(rng, label), rng.random() < 0.5)
    picture = _seen(rng, example, _moved(spot_of(label), astray), axes)
    kind = nets.COVERED if label[Label.HIDDEN] > CLEAR_UP_TO else int(label[Label.FACE])
    tilt = label[Label.TILT_ACROSS : Label.TILT_DOWN + 1] @ axes
    aim = [*(-astray[:2] @ axes), -astray[2]]
    if not _is_legible(picture, tilt / 2 + aim[:2]):
        return None
    if label[Label.KIND] == Kind.PHOTOGRAPHED_DIE:
        return _Crop(picture, kind, lean=0)
    across, down = np.array([math.cos(label[Label.YAW]), math.sin(label[Label.YAW])]) @ axes
    yaw = 4 * math.atan2(down, across)
    return _Crop(
        picture, kind, tilt.tolist(), aim, (math.cos(yaw), math.sin(yaw)), label[Label.LEAN]
    )


def _is_legible(crop: Picture, top: Floats) -> bool:
    """To learn a die that cannot be seen is to learn to see dice in plain cloth."""
    edge = nets.CROP / nets.EDGES_IN_A_CROP
    side = round(0.65 * edge)
    face = cv2.getRectSubPix(crop, (side, side), (nets.CROP / 2 + top * edge).tolist())
    return bool(np.ptp(cv2.blur(face, (3, 3)), axis=(0, 1)).max() > LEGIBLE_CONTRAST)


def _way_up(rng: Generator, label: Floats) -> float:
    """A low view is turned roughly upright, since that is what tells a top from a side."""
    if label[Label.KIND] == Kind.PHOTOGRAPHED_DIE:
        return rng.uniform(0, 2 * math.pi) if rng.random() < 0.5 else rng.normal(0, 0.2)
    across, down = label[Label.UP_ACROSS : Label.UP_DOWN + 1].tolist()
    if math.hypot(across, down) < nets.ANY_WAY_UP and rng.random() < 0.85:
        return rng.uniform(0, 2 * math.pi)
    return math.atan2(across, -down) + rng.normal(0, 0.22)


def _seen(rng: Generator, example: Example, spot: Spot, axes: Floats) -> Picture:
    """Photographs the place with some camera, and cuts the crop just as the reader does."""
    edge = min(spot.edge, LARGEST_EDGE)
    if edge > 18 and (edge == LARGEST_EDGE or rng.random() < 0.15):
        edge = between(rng, 14, edge)
    scale = edge / spot.edge
    side = math.ceil(edge * nets.EDGES_IN_A_CROP * np.abs(axes[0]).sum()) + 4
    picture = photograph(rng, example.cut(spot.x, spot.y, scale, side), edge)
    there = moved_by_cut(np.array([spot.x, spot.y, spot.edge]), spot.x, spot.y, scale, side)
    return nets.crop(picture, Spot(*there.tolist()), axes)
