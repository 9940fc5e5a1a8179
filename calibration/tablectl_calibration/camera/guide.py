"""Takes an installer through the survey at a live camera, in words alone."""

from collections.abc import Callable, Iterator
from itertools import islice

import cv2
import numpy as np

from tablectl.vision.frames import Frame
from tablectl.vision.nets import Picture
from tablectl.vision.profile import Zone
from tablectl.vision.recogniser import Recogniser, Sighting
from tablectl.vision.throws import ThrowDetector
from tablectl_calibration.camera.survey import Survey, Trial, typed_faces
from tablectl_calibration.camera.target import TargetView, find_target
from tablectl_calibration.camera.zones import marked_zone

EMPTY_FRAMES = 15
THROW_S = 30
TARGET_PLACES = (
    *("the middle", "the top left corner", "the top right corner", "the bottom right corner"),
    *("the bottom left corner", "the middle of the left side", "the middle of the right side"),
)


class Guide:
    def __init__(
        self,
        frames: Iterator[tuple[float, Frame]],
        ask: Callable[[str], str],
        say: Callable[[str], object],
    ) -> None:
        self._frames, self._ask, self._say = frames, ask, say

    def empty_table(self) -> Survey:
        self._ask("Clear the cloth of dice, chips and hands, light it as for play, and press Enter")
        times, taken = zip(*(self._next() for _ in range(EMPTY_FRAMES)), strict=True)
        frames = [frame.whole() for frame in taken]
        levels = [sum(cv2.mean(frame)) for frame in frames]
        return Survey(
            np.asarray(np.mean(frames, 0, np.float32).round(), np.uint8),
            fps=1 / max(float(np.median(np.diff(times))), 1e-3),
            flicker=float(np.ptp(levels) / (np.mean(levels) + 1e-3)),
        )

    def target(self) -> list[TargetView]:
        views = []
        for place in TARGET_PLACES:
            question = f"Lay the target flat in {place} of the view, and press Enter"
            while self._ask(question).strip().lower() != "skip":
                if view := find_target(self._next()[1].whole()):
                    views.append(view)
                    break
                question = "It is not all in view. Move it inwards and press Enter, or type skip"
        return views

    def zone(self, what: str, otherwise: str, empty: Picture) -> Zone | None:
        while True:
            self._ask(f"Lay a die at each corner of {what}, or none {otherwise}, and press Enter")
            try:
                zone = marked_zone(self._next()[1].whole(), empty)
            except ValueError as error:
                self._say(f"  Again: {error}.")
                continue
            self._say("  Marked." if zone else "  No dice are in view.")
            return zone

    def zones(self, what: str, empty: Picture) -> list[Zone]:
        return list(iter(lambda: self.zone(what, "to go on", empty), None))

    def trials(self, survey: Survey, count: int) -> list[Trial]:
        recogniser, trials = Recogniser(survey.draft()), []
        self._say(f"Now {count} trial throws of two dice. Spread them over the whole playing area.")
        for number in range(1, count + 1):
            self._say(f"Throw {number}: take the dice away, and throw.")
            picture, sighting = self._throw(ThrowDetector(recogniser))
            trials.append(Trial(f"throw {number}", picture, self._truth(sighting), sighting))
        return trials

    def _throw(self, detector: ThrowDetector) -> tuple[Picture, Sighting]:
        at, frame = self._next()
        began = at
        while at - began < THROW_S:
            if throw := detector.watch(at, frame, 2):
                return throw.frame.whole(), throw.sighting
            at, frame = self._next()
        fault = detector.fault
        return frame.whole(), Sighting(
            (), fault.value if fault else f"no throw was seen in {THROW_S} s"
        )

    def _truth(self, sighting: Sighting) -> tuple[int, ...] | None:
        if sighting.doubt:
            self._say(f"  Unsure: {sighting.doubt}.")
            return None
        question = (
            f"  Read {'-'.join(map(str, sighting.faces))}. Press Enter, or type the true faces"
        )
        while True:
            try:
                return (
                    typed_faces(typed) if (typed := self._ask(question).strip()) else sighting.faces
                )
            except ValueError as error:
                self._say(f"  Again: {error}.")

    def _next(self) -> tuple[float, Frame]:
        for frame in islice(self._frames, 1):
            return frame
        raise OSError("the video ended before the calibration did")
