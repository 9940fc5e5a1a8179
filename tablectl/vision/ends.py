"""Makes one throw of what two cameras saw, one at each end of the table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from tablectl.language.message import Message
from tablectl.vision.pictures.frames import Frame
from tablectl.vision.reading.dice import COCKED
from tablectl.vision.reading.recogniser import wrong_number
from tablectl.vision.throw import Throw
from tablectl.vision.view.profile import Profile

SLACK_S = 0.5  # Dice cross the gap between the views in less than this.
WAIT_S = 3.0  # A report waits this long for the other camera, while that still sees movement.

Clip = tuple[tuple[float, Frame], ...]  # Each frame has its seconds before the decision.


@dataclass(frozen=True)
class EndReport:
    end: int  # It is 0 or 1.
    throw: Throw
    profile: Profile
    at: float
    clip: Clip = field(default=(), repr=False)

    def same_throw(self, other: "EndReport") -> bool:
        one = self.throw
        two = other.throw
        together = max(one.began, two.began) <= min(one.rested, two.rested) + SLACK_S
        return self.end != other.end and together


@dataclass(frozen=True)
class JointVerdict:
    faces: tuple[int, ...]
    doubt: Message | None
    reports: tuple[EndReport, ...]  # The clearest comes first.

    @classmethod
    def of(cls, report: EndReport) -> "JointVerdict":
        return cls(report.throw.sighting.faces, report.throw.sighting.doubt, (report,))


class Ends:
    def __init__(self) -> None:
        self._held: EndReport | None = None
        self._went_alone: EndReport | None = None

    def add(self, report: EndReport, wanted: int) -> list[JointVerdict]:
        held = self._held
        alone = self._went_alone
        if held and held.same_throw(report):
            self._held = None
            return [_joined(held, report, wanted)]
        if alone and alone.same_throw(report):
            late = _joined(alone, report, wanted)
            if late.doubt and not alone.throw.sighting.doubt:
                return [replace(late, doubt=Message("doubts.of_last_throw", doubt=late.doubt))]
            return []
        given_up = self._release()
        self._held = report
        return given_up

    def tick(self, now: float, in_flight: Sequence[bool]) -> list[JointVerdict]:
        if self._held and now - self._held.at >= _longest_wait(self._held, in_flight):
            return self._release()
        return []

    def _release(self) -> list[JointVerdict]:
        held = self._held
        self._held = None
        self._went_alone = held or self._went_alone
        return [JointVerdict.of(held)] if held else []


def _longest_wait(held: EndReport, in_flight: Sequence[bool]) -> float:
    if in_flight[1 - held.end]:
        return WAIT_S
    return SLACK_S if held.throw.too_few else 0


def _joined(first: EndReport, second: EndReport, wanted: int) -> JointVerdict:
    reports = sorted(
        (first, second),
        key=lambda report: (bool(report.throw.sighting.doubt), -len(report.throw.sighting.dice)),
    )
    best, other = (report.throw for report in reports)
    faces = best.sighting.faces
    doubt = best.sighting.doubt
    if not doubt:  # The other may see the same dice, or some of them, but nothing else.
        clear = Counter(die.face for die in other.sighting.dice if not die.doubt)
        if any(die.doubt == COCKED for die in other.sighting.dice):
            doubt = COCKED
        elif clear - Counter(faces) or len(other.sighting.dice) > wanted:
            doubt = Message("doubts.cameras_disagree")
    elif best.too_few and other.too_few:
        both = tuple(sorted(faces + other.sighting.faces))
        doubt = _one_in_each(first, second, len(both), wanted)
        faces = faces if doubt else both
    elif best.too_few and other.sighting.dice:
        doubt = other.sighting.doubt
    return JointVerdict(faces, doubt, tuple(reports))


def _one_in_each(first: EndReport, second: EndReport, seen: int, wanted: int) -> Message | None:
    """Why the dice of two views cannot simply be added, if they cannot."""
    if not (first.profile.plane and second.profile.plane):  # A lone die might be cocked.
        return Message("doubts.two_views_uncalibrated")
    alike = set(first.throw.sighting.faces) & set(second.throw.sighting.faces)
    apart = all(
        report.profile.sees_alone(die.spot.x, die.spot.y)
        for report in (first, second)
        for die in report.throw.sighting.dice
    )
    if alike and not apart:
        return Message("doubts.same_die_twice")
    return None if seen == wanted else wrong_number(seen, wanted)
