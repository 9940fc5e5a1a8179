"""Takes out the shake of a camera's mount, for as long as there is any."""

import math

import cv2
import numpy as np

from tablectl.vision.pictures.frames import size_of
from tablectl.vision.pictures.picture import Picture

LEAST_SHIFT = 0.3  # It is in pixels of the small picture.
GREATEST_SHIFT = 4  # More is no shake. The camera has been moved, or a hand has been matched.
LEAST_RESPONSE = 0.2  # It is the response of phase correlation, which gives less on a plain cloth.
RINGS_FOR_S = 2.0


class Steadier:
    """Measuring a shift costs nearly as much as the rest of a glance, so it waits for cause."""

    def __init__(self) -> None:
        self._until = -math.inf

    def suspect(self, at: float) -> None:
        self._until = at + RINGS_FOR_S

    def steadied(self, at: float, picture: Picture, reference: Picture) -> Picture:
        if at > self._until:
            return picture
        (across, down), response = cv2.phaseCorrelate(_grey(reference), _grey(picture))
        if response < LEAST_RESPONSE or not LEAST_SHIFT < math.hypot(across, down) < GREATEST_SHIFT:
            return picture
        self.suspect(at)
        back = np.array([[1, 0, -across], [0, 1, -down]])
        return cv2.warpAffine(picture, back, size_of(picture), borderMode=cv2.BORDER_REPLICATE)


def _grey(picture: Picture) -> Picture:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32)
