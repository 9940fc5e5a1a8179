"""The table's pulse. A command quotes the last beat that its sender heard, and so has an age."""

import secrets

from tablectl.rules.refusal import Refusal

EVERY_S = 1.0
LIFE_S = 4.0  # of a command, from its beat; the station's page waits this long for a reply


class Heartbeat:
    def __init__(self) -> None:
        self._base = secrets.randbits(50)  # so that an earlier run's beats are of no use
        self._due = -float("inf")
        self.beat = 0

    def ticks(self, now: float) -> bool:
        if now < self._due:
            return False
        self._due, self.beat = now + EVERY_S, self._base + round(now * 1000)
        return True

    def check(self, beat: int, now: float) -> None:
        if not -0.001 <= now - (beat - self._base) / 1000 <= LIFE_S:
            raise Refusal("expired", "Not done: this was held up on its way to the table.")
