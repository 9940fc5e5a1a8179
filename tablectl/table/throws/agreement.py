"""Makes one reading of what several sensors say of a throw. Only agreement among all is sure.

Readings are of one throw if they come from different sources and all overlap in time. A source
reports a throw once, so its second reading is always taken for another throw: a needless question
costs the crew a press, but a lost throw costs money.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tablectl.language.message import Message
from tablectl.table.throws.readings import Reading

PATIENCE_S = 2.0  # The first reading of a throw waits this long for all the others.


class Agreement:
    """With one source, readings pass straight through."""

    def __init__(self, sources: Collection[str]) -> None:
        self._sources = frozenset(sources)
        self._held: list[Reading] = []
        self._due = 0.0
        # These are of the last throw that went to the crew while a source was still silent.
        self._asked: list[Reading] = []

    @property
    def is_holding(self) -> bool:
        """Whether one sensor has read a throw that waits for another's word."""
        return bool(self._held)

    def add(self, reading: Reading, now: float) -> list[Reading]:
        """Gives the throws that are now ready for the table."""
        if len(self._sources) < 2:
            return [reading]
        if _same_throw(self._held, reading):
            self._held.append(reading)
            return [] if self._silent() else self._release()
        if self._adds_nothing(reading):
            return []
        released = self._release()
        self._held = [reading]
        self._due = now + PATIENCE_S
        return released

    def tick(self, now: float) -> list[Reading]:
        """Gives the throw that has waited too long for a silent source, if there is one."""
        return self._release() if now >= self._due else []

    def _silent(self) -> tuple[str, ...]:
        return tuple(sorted(self._sources - {reading.source for reading in self._held}))

    def _adds_nothing(self, late: Reading) -> bool:
        """The crew has been asked already. Only faces that they were not shown are news."""
        shown = any(late.agrees(reading.faces) for reading in self._asked)
        return shown and _same_throw(self._asked, late)

    def _release(self) -> list[Reading]:
        if not self._held:
            return []
        throw = _joined(self._held)
        if silent := self._silent():
            doubt = Message("doubts.sources_silent", readings=_said(self._held), silent=silent)
            throw = replace(throw, doubt=doubt)
            # A film's frames take much memory.
            self._asked = [replace(reading, encode_film=None) for reading in self._held]
        self._held = []
        return [throw]


def _same_throw(others: Sequence[Reading], reading: Reading) -> bool:
    if not others:
        return False
    return all(other.source != reading.source and other.overlaps(reading) for other in others)


def _said(readings: Sequence[Reading]) -> tuple[Message, ...]:
    return tuple(reading.said() for reading in readings)


def _joined(readings: Sequence[Reading]) -> Reading:
    first = readings[0]
    if len(readings) == 1:
        return first
    agreed = all(not reading.doubt and reading.agrees(first.faces) for reading in readings)
    resume_points: dict[str, str] = {}
    for reading in readings:
        resume_points.update(reading.resume_points)
    pictures = (reading.picture for reading in readings if reading.picture)
    films = (reading.encode_film for reading in readings if reading.encode_film)
    return Reading(
        source="+".join(sorted(reading.source for reading in readings)),
        faces=first.faces if agreed else (),
        began=min(reading.began for reading in readings),
        rested=max(reading.rested for reading in readings),
        doubt=None if agreed else Message("doubts.sources_differ", readings=_said(readings)),
        late=any(reading.late for reading in readings),
        saw_throw=any(reading.saw_throw for reading in readings),
        may_be_held=all(reading.may_be_held for reading in readings),
        resume_points=resume_points,
        picture=next(pictures, b""),
        encode_film=next(films, None),
    )
