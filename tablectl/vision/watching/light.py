"""Takes out changes of light that touch the whole view, so that pictures can be compared."""

import cv2
import numpy as np
from numpy.typing import NDArray

from tablectl.vision.pictures.frames import size_of
from tablectl.vision.pictures.picture import Picture

SAMPLES = (36, 24)  # So many are taken across and down the picture.
BLACK_LEVEL = 4  # It is added to both sides of a ratio, since ratios of near blacks are noise.
UNNOTICED = 0.03  # A smaller change of gain is not worth correcting.
DEEPEST_BAND = 1.3


def in_the_light_of(reference: Picture, picture: Picture) -> Picture:
    """The picture with each colour scaled to match the reference overall."""
    ratios = _ratios(reference, picture).reshape(-1, 3)
    gains = np.sort(ratios.T)[:, len(ratios) // 2]
    if all(abs(gain - 1) < UNNOTICED for gain in gains.tolist()):
        return picture
    return cv2.transform(picture, np.diag(gains))


def without_bands(picture: Picture, reference: Picture) -> Picture:
    """Mains flicker lays bands across a picture, or down it if the camera is on its side."""
    ratios = cv2.cvtColor(_ratios(reference, picture), cv2.COLOR_BGR2GRAY)
    ratios = ratios / np.sort(ratios, axis=None)[ratios.size // 2]
    rows = _common_gains(ratios)[:, None]
    columns = _common_gains(ratios.T)[None, :]
    bands = max(rows, columns, key=_depth)
    if _depth(bands) < UNNOTICED / 2:
        return picture
    gains = bands.clip(1 / DEEPEST_BAND, DEEPEST_BAND)
    in_128ths = cv2.resize(np.round(gains * 128).astype(np.uint8), size_of(picture))
    return cv2.multiply(picture, cv2.cvtColor(in_128ths, cv2.COLOR_GRAY2BGR), scale=1 / 128)


def _common_gains(lines: Picture) -> NDArray[np.float32]:
    """The gain that nearly all of each line has. An arm or a shadow takes only part of a line."""
    ordered = np.sort(lines)
    outliers = lines.shape[1] // 6
    least = ordered[:, outliers]
    most = ordered[:, -1 - outliers]
    gains = np.minimum(np.maximum(least, 1), most)
    # A band is broad. One odd line is a printed line that has shifted.
    return np.asarray(cv2.medianBlur(gains[:, None], 3)[:, 0], np.float32)


def _depth(gains: NDArray[np.float32]) -> float:
    return cv2.norm(gains - 1, cv2.NORM_L1) / gains.size


def _ratios(one: Picture, other: Picture) -> NDArray[np.float32]:
    above = cv2.resize(one, SAMPLES) + np.float32(BLACK_LEVEL)
    below = cv2.resize(other, SAMPLES) + np.float32(BLACK_LEVEL)
    return np.asarray(above / below, np.float32)
