"""One camera's trial throws, and what the person at the table said of each. None is recorded."""

import base64
import itertools
from collections import deque
from contextlib import suppress
from dataclasses import replace

from tablectl.health import Health
from tablectl.mqtt.setup_view import Trial
from tablectl.setup.values import TrialMark
from tablectl.vision.ends import EndReport
from tablectl.vision.pictures.frames import DamagedFrame
from tablectl.vision.reading import annotate

MOST_TRIALS = 100


class Trials:
    """The camera's thread calls `add`, and the session's calls the rest."""

    def __init__(self) -> None:
        self.missed = 0
        self._trials = deque[Trial](maxlen=MOST_TRIALS)
        self._numbers = itertools.count(1)
        self._are_right: dict[int, bool] = {}

    def add(self, report: EndReport) -> None:
        throw = report.throw
        jpeg = None
        with suppress(DamagedFrame):
            picture = annotate.evidence([(throw.frame.whole(), throw.sighting)])
            jpeg = base64.b64encode(annotate.jpeg(picture)).decode()
        doubt = throw.sighting.doubt
        trial = Trial(
            number=next(self._numbers),
            dice=() if doubt else throw.sighting.faces,
            doubt=Health(False, doubt) if doubt else None,
            came_from=throw.came_from,
            jpeg=jpeg,
        )
        self._trials.append(trial)

    def mark(self, mark: TrialMark) -> None:
        if mark.verdict == "again":
            self.start_again()
        elif mark.verdict == "missed":
            self.missed += 1
        elif any(trial.number == mark.number for trial in self._trials.copy()):
            self._are_right[mark.number] = mark.verdict == "right"

    def start_again(self) -> None:
        self._trials.clear()
        self._are_right.clear()
        self.missed = 0

    def shown(self, pictured: int) -> tuple[Trial, ...]:
        """Only the last has its picture, and not if the page has those up to number `pictured`."""
        trials = self._trials.copy()
        return tuple(
            replace(
                trial,
                is_right=self._are_right.get(trial.number),
                jpeg=trial.jpeg if trial is trials[-1] and trial.number > pictured else None,
            )
            for trial in trials
        )
