"""A number in each status. A command quotes the last that its sender heard, and so has an age."""

import math
import secrets

from tablectl.language.message import Message
from tablectl.rules.refusal import Reason, Refusal

EVERY_S = 1.0
# The station's page waits this long for a reply, so an older command must not be obeyed.
COMMAND_LIFE_S = 4.0


class Heartbeat:
    """A beat is the time in milliseconds from a random base, so an earlier run's are of no use."""

    def __init__(self) -> None:
        self._base = secrets.randbits(50)
        self._due = -math.inf
        self.beat = 0

    def advance(self, now: float) -> bool:
        """Says whether it was time for a new beat."""
        if now < self._due:
            return False
        self._due = now + EVERY_S
        self.beat = self._base + round(now * 1000)
        return True

    def time_of(self, beat: int) -> float:
        return (beat - self._base) / 1000

    def is_ours(self, beat: object) -> bool:
        return isinstance(beat, int) and self._base <= beat <= self.beat

    def check_age(self, beat: int, now: float) -> None:
        age = now - self.time_of(beat)
        # Rounding can put the newest beat a moment into the future.
        if not -0.001 <= age <= COMMAND_LIFE_S:
            raise Refusal(Reason.EXPIRED, Message("refusals.expired"))
