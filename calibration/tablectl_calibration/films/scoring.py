"""Judges what a detector said of a film against its labels."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from tablectl_calibration.films.labels import Case, FilmLabel

SOON_S = 0.3  # A throw should be read this soon after it has come to rest.
EARLY_S = 0.25  # A die's last rocking cannot change its face, but a sooner answer is a guess.


class DetectorAnswer(NamedTuple):
    at: float
    faces: tuple[int, ...]
    sure: bool


class Grade(StrEnum):
    IN_TIME = "in time"
    LATE = "late"
    UNSURE = "unsure"
    MISSED = "missed"
    TWICE = "twice"
    WRONG = "wrong"
    ASKED = "asked"  # A cocked, slid or lost die was put to the crew, as it should be.
    PASSED = "passed"  # It was not, though the faces were right.
    QUIET = "quiet"
    TROUBLED = "troubled"  # The crew were asked about a handling.
    INVENTED = "invented"


def judge(
    labels: Sequence[FilmLabel], answers: Sequence[DetectorAnswer]
) -> list[tuple[Grade, list[DetectorAnswer]]]:
    """A verdict for each label, on the answers that came before the next act began."""
    ends = [label.from_s for label in labels[1:]] + [float("inf")]
    shares = [
        [answer for answer in answers if start <= answer.at < end]
        for start, end in zip([0, *ends], ends, strict=False)
    ]
    return [(_verdict(label, own), own) for label, own in zip(labels, shares, strict=True)]


def _verdict(label: FilmLabel, answers: list[DetectorAnswer]) -> Grade:
    sure = [answer for answer in answers if answer.sure]
    if label.case is Case.HANDLING:
        if sure:
            return Grade.INVENTED
        return Grade.TROUBLED if answers else Grade.QUIET
    if len(sure) > 1 or any(_mistaken(label, answer) for answer in sure):
        return Grade.WRONG
    if len(answers) != 1:
        return Grade.TWICE if answers else Grade.MISSED
    if label.case is not Case.THROW:
        return Grade.PASSED if sure else Grade.ASKED
    if not sure:
        return Grade.UNSURE
    return Grade.LATE if sure[0].at > label.rest_s + SOON_S else Grade.IN_TIME


def _mistaken(label: FilmLabel, answer: DetectorAnswer) -> bool:
    return tuple(sorted(answer.faces)) != label.faces or answer.at < label.rest_s - EARLY_S
