"""What sensors tell the table, and what the table tells them to expect."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field

from tablectl.language.message import Message
from tablectl.rules.commands import Dice


@dataclass(frozen=True)
class Reading:
    """One throw, as one or more sensors read it. Times are on the host's monotonic clock."""

    source: str
    faces: Dice  # If there is a doubt, these are only a guess.
    began: float
    rested: float
    doubt: Message | None = None
    late: bool = False
    saw_throw: bool = True  # This is False if the sensor cannot tell a throw from dice set down.
    may_be_held: bool = False  # The dice may be in a hand, so this never stands unconfirmed.
    # These are recorded with the throw, and come back to each sensor in `Expected`.
    resume_points: Mapping[str, str] = field(default_factory=dict)
    picture: bytes = field(default=b"", repr=False)  # It is a JPEG.
    # Encoding a film is slow, so this is called only after the reading is on record.
    encode_film: Callable[[], bytes] | None = field(default=None, repr=False)

    def overlaps(self, other: "Reading") -> bool:
        return self.began <= other.rested and other.began <= self.rested

    def agrees(self, faces: Collection[int]) -> bool:
        return sorted(self.faces) == sorted(faces)

    def said(self) -> Message:
        if self.doubt:
            return Message("doubts.source_unsure", source=self.source, doubt=self.doubt)
        return Message("doubts.source_reads", source=self.source, faces=self.faces)


@dataclass(frozen=True)
class Expected:
    """All that a sensor knows of the table and its game."""

    dice: int = 2
    from_far_end: bool = True  # If so, a throw must fly in from the shooter's end.
    some_throws_stand: bool = False  # If so, this game lets some throws stand unconfirmed.
    enrolled: tuple[str, ...] = ()  # These electronic dice count. With none, any may.
    # By sensor, this is the place in its stream of the last throw on record. A sensor that can
    # send throws again goes on from there after a restart, so that none is lost or doubled.
    resume_points: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class ElectronicDie:
    state: str  # It is `linked`, `spare`, `asleep`, `near`, `away` or `unfit`.
    battery: int | None  # It is in per cent.
