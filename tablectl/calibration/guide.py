"""Takes an installer through the survey at a live camera, in words alone."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import cv2
import numpy as np

from tablectl.calibration.survey import DICE_A_TRIAL, SampleThrow, Survey
from tablectl.calibration.target import TargetView, find_target
from tablectl.calibration.zones import marked_zone, share_of_view
from tablectl.language.catalogue import say
from tablectl.language.message import verbatim
from tablectl.vision.detector import ThrowDetector
from tablectl.vision.pictures.frames import DamagedFrame, Frame, PlainFrame
from tablectl.vision.pictures.picture import Picture
from tablectl.vision.reading.dice import Sighting, typed_faces
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.throw import Throw
from tablectl.vision.view.profile import Zone
from tablectl.vision.view.side import Side

EMPTY_FRAMES = 15
THROW_S = 30
TARGET_PLACES = (
    "the middle",
    "the top left corner",
    "the top right corner",
    "the bottom right corner",
    "the bottom left corner",
    "the middle of the left side",
    "the middle of the right side",
)


class Guide:
    def __init__(
        self,
        frames: Iterator[tuple[float, Frame]],
        ask: Callable[[str], str],
        say: Callable[[str], object],
    ) -> None:
        self._frames = frames
        self._ask = ask
        self._say = say

    def empty_table(self) -> Survey:
        self._ask("Clear the cloth of dice, chips and hands, light it as for play, and press Enter")
        # Decoding waits until all are taken, or it would slow the frame rate that is measured.
        taken = [self._next_frame() for _ in range(EMPTY_FRAMES)]
        times = [at for at, _ in taken]
        frames = []
        for _, frame in taken:
            with suppress(DamagedFrame):
                frames.append(frame.whole())
        if not frames:
            raise OSError("the camera sends only damaged frames")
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
                if view := find_target(self._picture()):
                    views.append(view)
                    break
                question = "It is not all in view. Move it inwards and press Enter, or type skip"
        return views

    def zone(self, what: str, otherwise: str, survey: Survey) -> Zone | None:
        while True:
            self._ask(f"Lay a die at each corner of {what}, or none {otherwise}, and press Enter")
            try:
                zone = marked_zone(self._picture(), survey.unmeasured())
            except ValueError as error:
                self._say(f"  Again: {error}.")
                continue
            if zone:
                self._say(f"  Marked: {share_of_view(zone, survey.empty):.0%} of the view.")
            else:
                self._say("  No dice are in view.")
            return zone

    def zones(self, what: str, survey: Survey) -> list[Zone]:
        zones = []
        while zone := self.zone(what, "to go on", survey):
            zones.append(zone)
        return zones

    def trials(self, survey: Survey, count: int) -> list[SampleThrow]:
        recogniser = Recogniser(survey.draft())
        trials = []
        self._say(f"Now {count} trial throws of two dice. Spread them over the whole playing area.")
        if survey.throws_from is None:
            self._say("Throw from every place that a shooter will. If all the throws fly in from")
            self._say("one side of the view, then in craps only such throws will count.")
        for number in range(1, count + 1):
            self._say(f"Throw {number}: take the dice away, and throw.")
            throw = self._watch_for_throw(ThrowDetector(recogniser), recogniser.profile.throws_from)
            picture = throw.frame.whole()
            truth = self._ask_true_faces(throw.sighting)
            trials.append(
                SampleThrow(f"throw {number}", picture, truth, throw.sighting, throw.came_from)
            )
        return trials

    def _watch_for_throw(self, detector: ThrowDetector, side: Side | None) -> Throw:
        at, frame = self._next_frame()
        began = at
        while at - began < THROW_S:
            with suppress(DamagedFrame):
                if throw := detector.watch(at, frame, DICE_A_TRIAL, side):
                    return throw
            at, frame = self._next_frame()
        wanted = f"throw from the {side}" if side else "throw"
        unseen = f"no {wanted} was seen in {THROW_S} s"
        doubt = detector.fault.value if detector.fault else verbatim(unseen)
        return Throw(Sighting((), doubt), began, at, PlainFrame(self._picture()))

    def _ask_true_faces(self, sighting: Sighting) -> tuple[int, ...] | None:
        if sighting.doubt:
            self._say(f"  Unsure: {say(sighting.doubt)}.")
            return None
        question = (
            f"  Read {'-'.join(map(str, sighting.faces))}. Press Enter, or type the true faces"
        )
        while True:
            try:
                typed = self._ask(question).strip()
                return typed_faces(typed) if typed else sighting.faces
            except ValueError as error:
                self._say(f"  Again: {error}.")

    def _picture(self) -> Picture:
        for _ in range(EMPTY_FRAMES):
            with suppress(DamagedFrame):
                return self._next_frame()[1].whole()
        raise OSError("the camera sends only damaged frames")

    def _next_frame(self) -> tuple[float, Frame]:
        timed_frame = next(self._frames, None)
        if timed_frame is None:
            raise OSError("the video ended before the calibration did")
        return timed_frame
