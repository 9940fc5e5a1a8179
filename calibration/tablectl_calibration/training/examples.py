"""A labelled picture to learn from, whether it was drawn or photographed."""

import math
from dataclasses import dataclass
from enum import StrEnum

import cv2
import numpy as np

from tablectl.sim.paint import Floats
from tablectl.vision.pictures.picture import Picture, Spot
from tablectl.vision.reading.dice import Candidate
from tablectl_calibration.training.records import Kind, Label

CLEAR_UP_TO = 0.05  # This and the next two are shares of a top face that are hidden.
COVERED_FROM = 0.12
GONE_FROM = 0.7
FLAT_UP_TO = math.radians(6)


class Source(StrEnum):
    TRACED = "traced"
    BARE = "bare"
    PHOTOGRAPHED = "photographed"


@dataclass(frozen=True)
class Example:
    light: Picture  # This is as `photograph.stored` gives it.
    labels: Floats  # Each row is one thing in the picture, with `records.Label` as its columns.
    source: Source = Source.TRACED

    def cut(self, x: float, y: float, scale: float, side: int) -> Picture:
        """The square round a place, once the picture is scaled, to the nearest whole pixel."""
        left, top, span = _square(x, y, scale, side)
        middle = left + (span - 1) / 2, top + (span - 1) / 2
        part = cv2.getRectSubPix(self.light, (span, span), middle)
        how = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
        return cv2.resize(part, (side, side), interpolation=how)

    def has_a_die_at(self, spot: Spot) -> bool:
        """Whether a die or a printed one is at about that place and size."""
        dice = self.labels[has_pips(self.labels)]
        apart = np.hypot(dice[:, Label.X] - spot.x, dice[:, Label.Y] - spot.y)
        near = apart < 0.42 * np.maximum(dice[:, Label.EDGE], spot.edge)
        sized = np.abs(np.log(dice[:, Label.EDGE] / spot.edge)) < 0.55
        return bool((near & sized).any())

    def lures(self, candidates: list[Candidate]) -> list[Floats]:
        """Labels for those of the finder's candidates that are mistakes."""
        return [
            label_at(Kind.LURE, one.spot) for one in candidates if not self.has_a_die_at(one.spot)
        ]


def moved_by_cut(spots: Floats, x: float, y: float, scale: float, side: int) -> Floats:
    """Where rows of x, y and edge are in what `Example.cut` gives."""
    left, top, span = _square(x, y, scale, side)
    return np.asarray((spots - (left - 0.5, top - 0.5, 0)) * side / span - (0.5, 0.5, 0))


def _square(x: float, y: float, scale: float, side: int) -> tuple[int, int, int]:
    span = round(side / scale)
    return round(x - span / 2), round(y - span / 2), span


def has_pips(labels: Floats) -> Floats:
    kind = labels[..., Label.KIND]
    return np.asarray(
        (kind == Kind.DIE) | (kind == Kind.PRINTED_DIE) | (kind == Kind.PHOTOGRAPHED_DIE)
    )


def spot_of(label: Floats) -> Spot:
    return Spot(*label[Label.X : Label.EDGE + 1].tolist())


def label_at(kind: Kind, spot: Spot) -> Floats:
    label = np.zeros(len(Label), np.float32)
    label[: Label.EDGE + 1] = kind, spot.x, spot.y, spot.edge
    return label
