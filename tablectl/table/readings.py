"""What sensors tell the table, and the rule for two of them: only agreement is sure."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

from tablectl.rules.commands import Dice

PATIENCE_S = 2.0  # how long one sensor's reading waits for the other's


@dataclass(frozen=True)
class Reading:
    """One throw. Times are the host's monotonic clock."""

    source: str
    faces: Dice  # of an unsure reading, only a guess
    began: float
    rested: float
    doubt: str | None = None
    late: bool = False
    saw_throw: bool = True  # False from a sensor that cannot tell a throw from dice set down
    marks: dict[str, str] = field(default_factory=dict)
    picture: bytes = field(default=b"", repr=False)  # a JPEG
    # Encoding a film is slow, so this is called only after the reading is on record.
    encode_film: Callable[[], bytes] | None = field(default=None, repr=False)

    def overlaps(self, other: "Reading") -> bool:
        return self.began <= other.rested and other.began <= self.rested

    def agrees(self, faces: Collection[int]) -> bool:
        return sorted(self.faces) == sorted(faces)

    def said(self) -> str:
        if self.doubt:
            return f"{self.source} is unsure ({self.doubt})"
        return f"{self.source} reads {'-'.join(map(str, self.faces))}"


class Agreement:
    """Joins two sensors' readings of one throw. With one sensor, readings pass straight through."""

    def __init__(self, sources: Collection[str]) -> None:
        self._sources = set(sources)
        self._held: Reading | None = None
        self._due = 0.0
        self._went_alone: Reading | None = None

    def add(self, reading: Reading, now: float) -> list[Reading]:
        if len(self._sources) < 2:
            return [reading]
        held, alone = self._held, self._went_alone
        if held and _same_throw(held, reading):
            self._held = None
            return [_joined(held, reading)]
        if alone and _same_throw(alone, reading) and reading.agrees(alone.faces):
            return []  # the crew was asked about this throw, and this adds nothing
        given_up = self._give_up()
        self._held, self._due = reading, now + PATIENCE_S
        return given_up

    def tick(self, now: float) -> list[Reading]:
        return self._give_up() if now >= self._due else []

    def _give_up(self) -> list[Reading]:
        held, self._held = self._held, None
        if held is None:
            return []
        self._went_alone = replace(held, encode_film=None)  # a film's frames take much memory
        silent = " and ".join(sorted(self._sources - {held.source}))
        return [replace(held, doubt=f"{held.said()}, but {silent} reported no throw")]


def _same_throw(first: Reading, second: Reading) -> bool:
    return first.source != second.source and first.overlaps(second)


def _joined(first: Reading, second: Reading) -> Reading:
    agreed = not (first.doubt or second.doubt) and first.agrees(second.faces)
    return Reading(
        source="+".join(sorted((first.source, second.source))),
        faces=first.faces if agreed else (),
        began=min(first.began, second.began),
        rested=max(first.rested, second.rested),
        doubt=None if agreed else f"{first.said()}; {second.said()}",
        late=first.late or second.late,
        saw_throw=first.saw_throw or second.saw_throw,
        marks=first.marks | second.marks,
        picture=first.picture or second.picture,
        encode_film=first.encode_film or second.encode_film,
    )
