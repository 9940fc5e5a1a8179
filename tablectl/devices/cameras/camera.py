"""One camera: it gives each frame to a throw detector, and reports the throws that it finds."""

import math
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from tablectl.devices.cameras.capture import Frames
from tablectl.devices.cameras.last_sight import LastSight
from tablectl.devices.cameras.profile_watch import ProfileWatch
from tablectl.devices.cameras.read_back import ReadBack
from tablectl.devices.cameras.recorder import Recorder
from tablectl.devices.device import Device
from tablectl.devices.errors import DeviceError
from tablectl.health import Health
from tablectl.language.message import Message
from tablectl.table.throws.readings import Expected
from tablectl.vision.detector import ThrowDetector
from tablectl.vision.ends import EndReport
from tablectl.vision.pictures.frames import DamagedFrame, Frame
from tablectl.vision.pictures.picture import Picture
from tablectl.vision.reading import annotate
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.states import State
from tablectl.vision.throw import Throw
from tablectl.vision.view.profile import Profile
from tablectl.vision.view.view_check import Fault

STALLED_S = 3.0
OPENING_S = 10.0  # A camera meters and focuses before it gives a frame.
REOPEN_S = 15.0  # A live view that stays bad for this long is metered and focused again.
PREVIEW_EVERY_S = 0.12
PREVIEW_WIDTH = 800
PREVIEW_DECODED = 1200  # At this many pixels, 1080p and 720p are both decoded at half size.
PREVIEW_QUALITY = 75
MANY_DAMAGED = 10
DAMAGED_WITHIN_S = 3.0


class Camera(Device[EndReport]):
    """`camera_sensors.py` makes a sensor of one of these, or of two."""

    name = "camera"

    def __init__(
        self,
        open_frames: Callable[[], Frames],
        load_profile: Callable[[], Profile] = Profile,
        preview: Callable[[bytes], object] | None = None,
        *,
        live: bool = False,
        filming: bool = False,
        read_back: ReadBack | None = None,
        profile_stamp: Callable[[], object] = lambda: None,
    ) -> None:
        super().__init__()
        self._open_frames = open_frames
        self._profile = ProfileWatch(load_profile, profile_stamp)
        self._last_sight = LastSight()
        self._preview = preview
        self._live = live
        self._filming = filming
        self._read_back = read_back or ReadBack()
        self._expected = Expected()
        self._frame_at = 0.0
        self._preview_due = 0.0
        self._damaged_at = deque([-math.inf] * MANY_DAMAGED, maxlen=MANY_DAMAGED)
        self._streaming = False
        self.moving = False
        self.in_flight = False  # While this is true, it may yet report a throw.

    def expect(self, expected: Expected) -> None:
        self._expected = expected

    def frame_of_missed_throw(self) -> Frame | None:
        """Call it when the crew keys a roll that this camera did not report."""
        return self._last_sight.take(time.monotonic())

    def health(self) -> Health:
        now = time.monotonic()
        if now - self._frame_at > self._longest_wait_for_a_frame():
            return Health(False, Message("health.stalled"))
        if now - self._damaged_at[0] < DAMAGED_WITHIN_S:
            return Health(False, Message("health.many_damaged_frames"))
        health = self._health
        differences = self._read_back.differences
        if not (health.ok and differences):
            return health
        details = (health.detail, *(difference.detail for difference in differences))
        ok = not any(difference.spoils_reading for difference in differences)
        return Health(ok, Message("health.camera_differs", details=details))

    def _longest_wait_for_a_frame(self) -> float:
        if self._health.ok:
            return STALLED_S
        return OPENING_S if self._streaming else math.inf

    @cached_property
    def _recogniser(self) -> Recogniser:
        """The networks are loaded once, and not each time that an unplugged camera is tried."""
        return Recogniser()

    def _watch(self, deliver: Callable[[EndReport], None]) -> None:
        while not self._stopping.is_set():
            ended = self._watch_stream(self._profile.load(), deliver)
            if ended:
                self._health = Health(False, Message("health.video_ended"))
                return

    def _watch_stream(self, profile: Profile, deliver: Callable[[EndReport], None]) -> bool:
        """Gives True if the stream came to its end."""
        recogniser = self._recogniser
        recogniser.use(profile)
        detector = ThrowDetector(recogniser)
        recorder = Recorder()
        at = 0.0
        lag = 0.0  # A recording's times are behind the host's clock by this much.
        good_view_at: float | None = None

        def report(throw: Throw | None) -> None:
            if throw:
                on_our_clock = replace(throw, began=throw.began + lag, rested=throw.rested + lag)
                clip = recorder.clip(at)
                deliver(EndReport(0, on_our_clock, recogniser.profile, time.monotonic(), clip))

        self._frame_at = time.monotonic()
        self._streaming = True
        try:
            with closing(self._open_frames()) as frames:
                for at, frame in frames:
                    now = time.monotonic()
                    self._frame_at = now
                    lag = 0 if self._live else now - at
                    detector = self._with_latest_profile(detector, recogniser, now)
                    self._check_size(recogniser.profile, frame, now)
                    if self._filming:
                        recorder.add(at, frame)
                    throw = self._detect(detector, recogniser.profile, at, frame)
                    # A pair counts on the report coming before `in_flight` is cleared.
                    report(throw)
                    self.moving = detector.dice_are_out
                    self.in_flight = detector.in_flight
                    self._last_sight.note(now, frame, flying=self.moving, reported=bool(throw))
                    self._health = _health_of_view(detector.fault, frame)
                    if good_view_at is None or not detector.fault:
                        good_view_at = now
                    self._send_preview(frame, now)
                    if self._stopping.is_set() or (self._live and now - good_view_at > REOPEN_S):
                        return False
            return True
        finally:
            if not self._stopping.is_set():
                report(detector.interrupted(Message("doubts.camera_stopped")))
            self.moving = False
            self.in_flight = False
            self._streaming = False

    def _with_latest_profile(
        self, detector: ThrowDetector, recogniser: Recogniser, now: float
    ) -> ThrowDetector:
        """A throw that has begun is read to its end by the profile that it began with."""
        is_between_throws = detector.state in (State.QUIET, State.BLIND)
        profile = self._profile.changed(now) if is_between_throws else None
        if profile is None:
            return detector
        same_view = _same_picture(profile.empty, recogniser.profile.empty)
        recogniser.use(profile)
        # A detector remembers the dice that it has seen, and is replaced only if it must be.
        return detector if same_view else ThrowDetector(recogniser)

    def _check_size(self, profile: Profile, frame: Frame, now: float) -> None:
        if problem := profile.size_mismatch(frame.size):
            self._send_preview(frame, now)
            raise DeviceError(Message("health.calibrate_again", problem=problem))

    def _detect(
        self, detector: ThrowDetector, profile: Profile, at: float, frame: Frame
    ) -> Throw | None:
        expected = self._expected
        side = profile.throws_from if expected.from_far_end else None
        try:
            return detector.watch(at, frame, expected.dice, side)
        except DamagedFrame:
            self._damaged_at.append(self._frame_at)
            return None

    def _send_preview(self, frame: Frame, now: float) -> None:
        if self._preview is None or now < self._preview_due:
            return
        self._preview_due = now + PREVIEW_EVERY_S
        with suppress(DamagedFrame):
            picture = frame.at_most(PREVIEW_DECODED)
            scale = PREVIEW_WIDTH / max(picture.shape)
            small = cv2.resize(picture, None, fx=scale, fy=scale)
            self._preview(annotate.jpeg(small, PREVIEW_QUALITY))


def _same_picture(one: Picture | None, other: Picture | None) -> bool:
    if one is None or other is None:
        return one is other
    return np.array_equal(one, other)


def _health_of_view(fault: Fault | None, frame: Frame) -> Health:
    if fault:
        return Health(False, fault.value)
    width, height = frame.size
    return Health(True, Message("health.watching", width=width, height=height))
