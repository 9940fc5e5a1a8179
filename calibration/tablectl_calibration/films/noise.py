"""The noise of a camera's sensor."""

import cv2
import numpy as np

from tablectl_calibration.films.video import Picture

MID_GREY = 128
SPARE_ROWS = 256
COLOUR_SHARE = 0.5  # Demosaicing leaves less noise in colour than in brightness.


class Noise:
    """Fresh random numbers cost more than drawing a frame, so each frame takes a slice of a store.

    `deviation` is in grey levels.
    """

    def __init__(self, shape: tuple[int, ...], deviation: float, rng: np.random.Generator) -> None:
        self._rng = rng
        pixels = (shape[0] + SPARE_ROWS) * shape[1]
        brightness = rng.standard_normal((pixels, 1), np.float32)
        colour = rng.standard_normal((pixels, 3), np.float32)
        noise = (brightness + COLOUR_SHARE * colour) * (
            deviation / float(np.hypot(1, COLOUR_SHARE))
        )
        self._store = np.clip(noise + MID_GREY + 0.5, 0, 255).astype(np.uint8)

    def added_to(self, picture: Picture, gain: float = 1.0) -> Picture:
        pixels = picture.shape[0] * picture.shape[1]
        start = self._rng.integers(len(self._store) - pixels)
        noise = self._store[start : start + pixels].reshape(picture.shape)
        return cv2.addWeighted(picture, gain, noise, 1, -MID_GREY)
