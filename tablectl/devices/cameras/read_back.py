"""What a camera really gave, where that is not what it was asked for."""

import logging
from collections.abc import Callable
from typing import NamedTuple

from tablectl.language.catalogue import say
from tablectl.language.message import Message

LEAST_FPS = 20  # With fewer frames than this, dice cannot be followed as they roll.
SAME_RATE = 0.02  # A rate of 29.97 is as good as one of 30.
log = logging.getLogger(__name__)


class Mismatch(NamedTuple):
    detail: Message
    spoils_reading: bool = False


# A driver calls this each time that it has opened its camera.
Told = Callable[[list[Mismatch]], None]


def difference_in_rate(given: float, asked: int) -> list[Mismatch]:
    """A camera that will not tell its rate gives zero or less."""
    if given <= 0 or abs(given / asked - 1) <= SAME_RATE:
        return []
    detail = Message("health.camera_other_rate", fps=given, asked=asked)
    return [Mismatch(detail, spoils_reading=given < min(LEAST_FPS, asked))]


class ReadBack:
    """Carries a driver's differences to whoever reports on the camera."""

    def __init__(self) -> None:
        self.differences: list[Mismatch] = []

    def tell(self, differences: list[Mismatch]) -> None:
        if differences != self.differences:
            for difference in differences:
                log.warning("camera: %s", say(difference.detail))
        self.differences = differences
