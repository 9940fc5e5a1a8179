"""Makes a pattern's picture and its limits from the dice that were fitted to it."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from tablectl.vision.pictures.picture import Floats, Picture
from tablectl.vision.teaching.fitting import Fit
from tablectl.vision.teaching.lesson import MatchLimits

# A pattern's limits are these multiples of what is usual for it, but within these bounds.
TOLERANCE = MatchLimits(unlikeness=5, blemish=2.8, skew=3.5)
TIGHTEST = MatchLimits(unlikeness=0.05, blemish=0.35, skew=0.045)
LOOSEST = MatchLimits(unlikeness=0.16, blemish=0.6, skew=0.25)


def usual_face(fits: Sequence[Fit]) -> Floats:
    """It is the median, so that a glint or a finger in one picture leaves no trace."""
    return np.asarray(np.median([fit.face for fit in fits], 0))


def centred(fits: Sequence[Fit], tops: Sequence[Floats], scale: float = 1) -> Picture:
    """The usual face, with its middle where `tops` have it, and of the dice's usual size and shape.

    Dice lie turned every way, so the errors in `tops` cancel, and so does any foreshortening.
    """
    offsets = []
    for fit, top in zip(fits, tops, strict=True):
        offsets.append(np.linalg.solve(fit.placing[:, :2], top - fit.top))
    squared_stretch = np.median([fit.pose[:, :2].T @ fit.pose[:, :2] for fit in fits], 0)
    amounts, directions = np.linalg.eigh(squared_stretch)
    correction = np.eye(3)
    correction[:2, :2] = scale * directions @ np.diag(amounts**-0.5) @ directions.T
    correction[:2, 2] = np.median(offsets, 0)
    corrected = [replace(fit, pose=fit.pose @ correction) for fit in fits]
    return np.asarray(usual_face(corrected).round().clip(0, 255), np.uint8)


def limits_of(fits: Sequence[Fit]) -> MatchLimits:
    unlikeness = TOLERANCE.unlikeness * median(fit.unlikeness for fit in fits)
    blemish = TOLERANCE.blemish * median(fit.blemish for fit in fits)
    skew = TOLERANCE.skew * median(fit.skew for fit in fits)
    return MatchLimits(
        unlikeness=min(max(unlikeness, TIGHTEST.unlikeness), LOOSEST.unlikeness),
        blemish=min(max(blemish, TIGHTEST.blemish), LOOSEST.blemish),
        skew=min(max(skew, TIGHTEST.skew), LOOSEST.skew),
    )
