"""Notices when a running camera's profile has been written again."""

import logging
import math
from collections.abc import Callable

from tablectl.vision.view.profile import Profile

CHECK_EVERY_S = 1.0
log = logging.getLogger(__name__)


class ProfileWatch:
    """`stamp` is quick, and gives a value that changes whenever the profile does."""

    def __init__(self, load: Callable[[], Profile], stamp: Callable[[], object]) -> None:
        self._load = load
        self._stamp = stamp
        self._loaded_stamp: object = None
        self._due = -math.inf

    def load(self) -> Profile:
        # The stamp is taken first, so that a change during the loading is not missed.
        self._loaded_stamp = self._stamp()
        return self._load()

    def changed(self, now: float) -> Profile | None:
        """The new profile, if there is one that can be used."""
        if now < self._due:
            return None
        self._due = now + CHECK_EVERY_S
        if self._stamp() == self._loaded_stamp:
            return None
        try:
            profile = self.load()
        except OSError as error:
            log.warning("the camera keeps the profile that it has: %s", error)
            return None
        log.info("the camera's profile has changed, and is now in use")
        return profile
