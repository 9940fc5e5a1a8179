"""The camera as a sensor: frames in, readings out."""

import time
from collections.abc import Callable
from contextlib import closing

import cv2

from tablectl.devices.capture import Frames
from tablectl.devices.sensor import Health, Sensor
from tablectl.table.readings import Reading
from tablectl.vision.nets import Picture
from tablectl.vision.recogniser import Recogniser
from tablectl.vision.throws import ThrowDetector

STALLED_S = 3.0
DARKEST = 10  # mean brightness, of 255
PREVIEW_EVERY_S = 0.12
PREVIEW_WIDTH = 800


class Camera(Sensor):
    name = "camera"

    def __init__(
        self, frames: Callable[[], Frames], preview: Callable[[bytes], object] | None = None
    ) -> None:
        super().__init__()
        self._frames, self._preview = frames, preview
        self._frame_at = self._preview_at = 0.0

    def health(self) -> Health:
        if self._health.ok and time.monotonic() - self._frame_at > STALLED_S:
            return Health(False, "stalled: no frames are coming")
        return self._health

    def _watch(self) -> None:
        with closing(self._frames()) as frames:
            detector = None
            for at, frame in frames:
                if self._stopping.is_set():
                    return
                now = self._frame_at = time.monotonic()
                self._show(frame, now)
                if frame[::16, ::16].mean() < DARKEST:
                    detector, self.moving = None, False
                    self._health = Health(False, "the view is dark; is the lens covered?")
                    continue
                self._health = Health(True, f"watching at {frame.shape[1]}×{frame.shape[0]}")
                detector = detector or ThrowDetector(Recogniser())
                if throw := detector.watch(at, frame, self._dice_wanted):
                    began, rested = now - (at - throw.began), now - (at - throw.rested)
                    self._deliver(Reading(self.name, throw.faces, began, rested, throw.doubt))
                self.moving = detector.in_flight
        self._health = Health(False, "the video has ended")

    def _show(self, frame: Picture, now: float) -> None:
        if self._preview and now >= self._preview_at:
            self._preview_at = now + PREVIEW_EVERY_S
            scale = PREVIEW_WIDTH / max(frame.shape)
            small = cv2.resize(frame, None, fx=scale, fy=scale)
            self._preview(cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 75])[1].tobytes())
