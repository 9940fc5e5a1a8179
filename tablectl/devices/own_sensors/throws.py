"""Makes one reading of each throw that a sensor sends, however often or late it arrives.

A sensor sends a throw again until it has a receipt, so a throw is known by its id. The last few
ids go into the journal as the sensor's resume point, so that they are known after a restart too.
A client may hold a message back for any time, so its age is told by the beat that it quotes.
"""

import hashlib
import math
import secrets

from tablectl.language.message import Message, verbatim
from tablectl.rules.commands import Dice
from tablectl.table.throws.readings import Reading
from tablectl.wire.sensor_messages import SentReading

BEAT_EVERY_S = 0.5
LATE_S = 3.0
SAME_THROW_S = 1.0  # Dice cannot be fetched and thrown again so soon.
REMEMBERED = 1000
IN_THE_JOURNAL = 5
# A reading that only repeats another sensor's is never recorded, so a receipt cannot wait for ever.
LONGEST_WAIT_S = 10.0


class SensorThrows:
    def __init__(self, name: str, resume_point: str, now: float) -> None:
        self._name = name
        self._started_at = now
        # The base is random, so that a beat from an earlier run is known for one.
        self._base = secrets.randbits(50) + 1
        # This has each throw's mark, oldest first, and when it came.
        self._taken_at = dict.fromkeys(resume_point.split(), -math.inf)
        self._last_rested = -math.inf

    def beat(self, now: float) -> int:
        return self._base + int((now - self._started_at) * 1000)

    def take(self, sent: SentReading, now: float) -> Reading | None:
        """Gives None for a throw that it has taken before."""
        mark = _mark_of(sent)
        if mark in self._taken_at:
            return None
        earliest, rested = self._times_of_rest(sent.beat, now)
        late = now - earliest > LATE_S
        doubt = self._doubt_of(sent, rested, late)
        self._last_rested = max(self._last_rested, rested)
        self._taken_at[mark] = now
        if len(self._taken_at) > REMEMBERED:
            del self._taken_at[next(iter(self._taken_at))]
        faces: Dice = tuple(sent.dice)
        return Reading(
            source=self._name,
            faces=faces,
            began=earliest - sent.took_s,
            rested=rested,
            doubt=doubt,
            late=late,
            saw_throw=sent.thrown,
            # With no beat it could be of any age, so it must not stand unconfirmed.
            may_be_held=sent.beat is None,
            resume_points={self._name: " ".join(list(self._taken_at)[-IN_THE_JOURNAL:])},
        )

    def may_forget(self, sent: SentReading, resume_point: str, now: float) -> bool:
        """Whether the sensor can stop sending this throw. The resume point is the journal's."""
        mark = _mark_of(sent)
        taken_at = self._taken_at.get(mark, -math.inf)
        return mark in resume_point.split() or now - taken_at > LONGEST_WAIT_S

    def _times_of_rest(self, beat: int | None, now: float) -> tuple[float, float]:
        """The earliest and the latest that the dice can have stopped."""
        if beat is None:
            return now, now
        if not self._base <= beat <= self.beat(now):
            # It must not be taken for the throw that another sensor is reading now.
            long_ago = self._started_at - 2 * LATE_S
            return long_ago, long_ago
        heard_at = self._started_at + (beat - self._base) / 1000
        if now - heard_at > LATE_S:
            return heard_at, heard_at + BEAT_EVERY_S
        return heard_at, now

    def _doubt_of(self, sent: SentReading, rested: float, late: bool) -> Message | None:
        if sent.unsure:
            doubt = verbatim(sent.unsure)
            return Message("own_sensor.late_too", doubt=doubt) if late else doubt
        if late:
            return Message("doubts.arrived_late")
        if any(mark.startswith(_hash_of_id(sent)) for mark in self._taken_at):
            return Message("own_sensor.id_used_before")
        if rested - self._last_rested < SAME_THROW_S:
            return Message("doubts.may_be_same_throw")
        return None


def _hash_of_id(sent: SentReading) -> str:
    """An id may be long, and the journal holds several with each throw."""
    return hashlib.sha256(repr(sent.id).encode()).hexdigest()[:12]


def _mark_of(sent: SentReading) -> str:
    """The faces are part of it, so that an id which is used again does not lose a throw."""
    return _hash_of_id(sent) + "".join(map(str, sorted(sent.dice)))
