"""What `tablectl teach` prints. Its JSON has the same keys whatever was asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from tablectl.vision.teaching.lesson import Lesson, Teaching
from tablectl.vision.teaching.trial import LEAST_THROWS, LessonTrial, LessonVerdict, Tally


class TeachAction(StrEnum):
    TEACH = "teach"
    STATUS = "status"
    UNDO = "undo"
    FORGET = "forget"


@dataclass(frozen=True)
class CameraReport:
    camera: int
    profile: Path
    teaching: Teaching  # This is as the command leaves it.
    reason: str
    words: str = ""
    trial: LessonTrial | None = None
    changed: bool = False

    @property
    def message(self) -> str:
        return f"{self.words} {_lesson_in_words(self.teaching.lesson)}".strip()


def summary(action: TeachAction, reports: Sequence[CameraReport]) -> dict[str, object]:
    """The figures at the top are the sums of the cameras'."""
    message = " ".join(f"Camera {report.camera}: {report.message}" for report in reports)
    return {
        "action": action,
        **_figures(reports),
        "message": message if len(reports) > 1 else reports[0].message,
        "cameras": [_camera(report) for report in reports],
    }


def trial_in_words(trial: LessonTrial) -> str:
    match trial.verdict:
        case LessonVerdict.TOO_FEW_THROWS:
            return (
                f"There are too few throws to learn from: {trial.usable} with a picture and the "
                f"crew's faces. It takes at least {LEAST_THROWS}, and usually 40 to 60."
            )
        case LessonVerdict.ALL_READ:
            return "Every throw that was kept aside is read already, so there is nothing to learn."
        case LessonVerdict.FACES_MISSING:
            faces = ", ".join(map(str, trial.missing_faces))
            return (
                f"In {trial.usable} throws, these faces could not be made out: {faces}. "
                "Confirm or key more throws, before the dice are moved."
            )
        case LessonVerdict.MISREADS:
            return f"Not adopted, as it differs from the crew too much. {_comparison(trial)}"
        case LessonVerdict.NO_BETTER:
            return f"Not adopted, as it does no better. {_comparison(trial)}"
        case LessonVerdict.VIEW_LEARNT:
            return f"Adopted, as it knows where the camera is. {_comparison(trial)}"
        case LessonVerdict.BETTER:
            return f"Adopted. {_comparison(trial)}"


def _comparison(trial: LessonTrial) -> str:
    assert trial.before and trial.after
    return (
        f"Of {sum(trial.after)} throws kept aside, it reads {_tally_in_words(trial.after)}; "
        f"before, {_tally_in_words(trial.before)}."
    )


def _tally_in_words(tally: Tally) -> str:
    return f"{tally.right} right, {tally.unsure} unsure and {tally.wrong} wrong"


def _lesson_in_words(lesson: Lesson | None) -> str:
    if lesson is None:
        return "No lesson is in use."
    day = lesson.adopted_at.partition("T")[0]
    return f"Lesson {lesson.version} is in use, learnt from {lesson.throws} throws on {day}."


def _camera(report: CameraReport) -> dict[str, object]:
    teaching = report.teaching
    return {
        "camera": report.camera,
        "profile": str(report.profile),
        **_figures([report]),
        "reason": report.reason,
        "message": report.message,
        "lesson": _lesson(teaching.lesson) if teaching.lesson else None,
        "can_undo": bool(teaching.earlier),
        "paused": teaching.paused,
    }


def _lesson(lesson: Lesson) -> dict[str, object]:
    return {
        "version": lesson.version,
        "adopted_at": lesson.adopted_at,
        "throws": lesson.throws,
        "size": lesson.size,
    }


def _figures(reports: Sequence[CameraReport]) -> dict[str, object]:
    trials = [report.trial for report in reports if report.trial]
    befores = [trial.before for trial in trials if trial.before]
    return {
        "changed": any(report.changed for report in reports),
        "adopted": any(report.changed and report.trial for report in reports),
        "usable": sum(trial.usable for trial in trials),
        "kept_aside": sum(map(sum, befores)),
        "before": _total(befores),
        "after": _total([trial.after for trial in trials if trial.after]),
    }


def _total(tallies: Sequence[Tally]) -> dict[str, int] | None:
    totals = Tally(*map(sum, zip(*tallies, strict=True)))
    return totals._asdict() if tallies else None
