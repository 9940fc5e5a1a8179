"""A camera as a sensor, and a pair of them as one."""

import math
import queue
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial

import cv2

from tablectl.devices.capture import Frames
from tablectl.devices.recorder import Recorder, encoded
from tablectl.devices.sensor import STARTING, Health, Sensor
from tablectl.table.readings import Reading
from tablectl.table.state import Table
from tablectl.vision import annotate
from tablectl.vision.ends import Ends, Report, Verdict
from tablectl.vision.frames import DamagedFrame, Frame
from tablectl.vision.profile import Profile
from tablectl.vision.recogniser import Recogniser
from tablectl.vision.throw import Throw
from tablectl.vision.throws import ThrowDetector

STALLED_S = 3.0
OPENING_S = 10.0  # it meters and focuses first
REOPEN_S = 15.0  # a live view that stays bad is metered and focused again
PREVIEW_EVERY_S = 0.12
PREVIEW_WIDTH = 800
PREVIEW_DECODED = 1200  # pixels: 1080p and 720p are both decoded at half their size
MANY_DAMAGED = 10
DAMAGED_WITHIN_S = 3.0


class Camera(Sensor):
    name = "camera"

    def __init__(
        self,
        frames: Callable[[], Frames],
        profile: Callable[[], Profile] = Profile,
        preview: Callable[[bytes], object] | None = None,
        *,
        live: bool = False,
        filming: bool = False,
    ) -> None:
        super().__init__()
        self._frames, self._profile, self._preview, self._live = frames, profile, preview, live
        self._filming = filming
        self._frame_at = self._preview_at = 0.0
        self._damaged_at = deque([-math.inf] * MANY_DAMAGED, maxlen=MANY_DAMAGED)
        self._streaming = False
        self.in_flight = False  # it may yet report a throw
        self.on_report: Callable[[Report], object] = self._read_alone

    def health(self) -> Health:
        patience = STALLED_S if self._health.ok else OPENING_S if self._streaming else float("inf")
        if time.monotonic() - self._frame_at > patience:
            return Health(False, "stalled: no frames are coming")
        if time.monotonic() - self._damaged_at[0] < DAMAGED_WITHIN_S:
            return Health(False, "many frames are damaged; check the cable")
        return self._health

    def _watch(self) -> None:
        while not self._stopping.is_set():
            if self._watch_stream(self._profile()):
                self._health = Health(False, "the video has ended")
                return

    def _watch_stream(self, profile: Profile) -> bool:
        """True if the stream came to its end."""
        detector, recorder = ThrowDetector(Recogniser(profile)), Recorder()
        at, lag, sound_at = 0.0, 0.0, None

        def report(throw: Throw | None) -> None:
            if throw:
                on_our_clock = replace(throw, began=throw.began + lag, rested=throw.rested + lag)
                clip = recorder.clip(at)
                self.on_report(Report(0, on_our_clock, profile, time.monotonic(), clip))

        self._frame_at, self._streaming = time.monotonic(), True
        try:
            with closing(self._frames()) as frames:
                for at, frame in frames:
                    now = self._frame_at = time.monotonic()
                    lag = 0 if self._live else now - at
                    if misfit := profile.misfit(frame.size):
                        self._show(frame, now)
                        raise OSError(f"{misfit}; calibrate again at this size")
                    if self._filming:
                        recorder.add(at, frame)
                    side = profile.throws_from if self._thrown_down_the_table else None
                    try:
                        report(detector.watch(at, frame, self._dice_wanted, side))
                    except DamagedFrame:
                        self._damaged_at.append(now)
                    self.moving, self.in_flight = detector.dice_are_out, detector.in_flight
                    fault = detector.fault
                    watching = f"watching at {frame.size[0]}×{frame.size[1]}"
                    self._health = Health(not fault, fault.value if fault else watching)
                    sound_at = sound_at if fault and sound_at else now
                    self._show(frame, now)
                    if self._stopping.is_set() or (self._live and now - sound_at > REOPEN_S):
                        return False
            return True
        finally:
            if not self._stopping.is_set():
                report(detector.interrupted("the camera stopped during the throw"))
            self.moving = self.in_flight = self._streaming = False

    def _read_alone(self, report: Report) -> None:
        self._deliver(_reading(Verdict.of(report)))

    def _show(self, frame: Frame, now: float) -> None:
        if self._preview is None or now < self._preview_at:
            return
        self._preview_at = now + PREVIEW_EVERY_S
        with suppress(DamagedFrame):
            picture = frame.at_most(PREVIEW_DECODED)
            scale = PREVIEW_WIDTH / max(picture.shape)
            self._preview(annotate.jpeg(cv2.resize(picture, None, fx=scale, fy=scale), 75))


class CameraPair(Sensor):
    """One at each end of the table. If either fails, the other goes on alone."""

    name = Camera.name

    def __init__(self, first: Camera, second: Camera) -> None:
        super().__init__()
        self._cameras, self._reports = (first, second), queue.SimpleQueue[Report]()
        for end, camera in enumerate(self._cameras):
            camera.on_report = partial(self._heard, end)

    def start(self, deliver: Callable[[Reading], None]) -> None:
        super().start(deliver)
        for camera in self._cameras:
            camera.start(deliver)

    def stop(self) -> None:
        for camera in self._cameras:
            camera.stop()
        super().stop()

    def follow(self, table: Table) -> None:
        super().follow(table)
        for camera in self._cameras:
            camera.follow(table)

    def health(self) -> Health:
        first, second = (camera.health() for camera in self._cameras)
        if first == second == STARTING:
            return STARTING
        return Health(first.ok and second.ok, f"first: {first.detail} · second: {second.detail}")

    def _heard(self, end: int, report: Report) -> None:
        self._reports.put(replace(report, end=end))

    def _watch(self) -> None:
        ends, ending = Ends(), False
        while not ending:
            ending, verdicts = self._stopping.is_set() and self._reports.empty(), []
            # Before the queue is read: a camera reports its throw before it stops seeing motion.
            in_flight = [camera.in_flight for camera in self._cameras]
            self.moving = any(camera.moving for camera in self._cameras)
            with suppress(queue.Empty):
                verdicts = ends.add(self._reports.get(timeout=0.02), self._dice_wanted)
            if self._reports.empty():
                verdicts += ends.tick(float("inf") if ending else time.monotonic(), in_flight)
            for verdict in verdicts:
                self._deliver(_reading(verdict))


def _reading(verdict: Verdict) -> Reading:
    throws = [report.throw for report in verdict.reports]
    return Reading(
        Camera.name,
        verdict.faces,
        began=min(throw.began for throw in throws),
        rested=max(throw.rested for throw in throws),
        doubt=verdict.doubt,
        picture=_picture(throws),
        encode_film=partial(encoded, verdict.reports),
    )


def _picture(throws: list[Throw]) -> bytes:
    """A throw must reach the crew even if its picture cannot."""
    try:
        views = [(throw.frame.whole(), throw.sighting) for throw in throws]
    except DamagedFrame:
        return b""
    return annotate.jpeg(annotate.evidence(views))
