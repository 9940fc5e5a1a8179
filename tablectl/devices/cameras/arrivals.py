"""Judges a live camera by the frames that arrive, whatever rate it claims to give."""

from tablectl.devices.cameras.read_back import LEAST_FPS, Mismatch, Told
from tablectl.language.message import Message

COUNTED_OVER_S = 3.0
# A rate that is counted over a few seconds may be this much under the true one.
COUNTING_ERROR = 0.1


class Arrivals:
    """It is used on the thread that takes the frames, so a slow reader does not count."""

    def __init__(self, camera: Message, asked_fps: int, told: Told) -> None:
        self.camera = camera
        self._least_fps = min(LEAST_FPS, asked_fps) * (1 - COUNTING_ERROR)
        self._told = told
        self._drivers_findings: list[Mismatch] = []
        self._fault: Message | None = None
        self._counting_since: float | None = None
        self._new_frames = 0

    def tell(self, differences: list[Mismatch]) -> None:
        """Takes what a driver has found as it opened its camera."""
        self._drivers_findings = differences
        self._told(differences)

    def count(self, now: float, *, is_new: bool) -> None:
        """A frame that only repeats the one before it shows nothing of the dice."""
        if self._counting_since is None:
            self._counting_since = now
            return
        self._new_frames += is_new
        elapsed = now - self._counting_since
        if elapsed >= COUNTED_OVER_S:
            self._judge(self._new_frames / elapsed)
            self._counting_since = now
            self._new_frames = 0

    def _judge(self, fps: float) -> None:
        fault = None
        if fps == 0:
            fault = Message("health.frozen", camera=self.camera)
        elif fps < self._least_fps:
            fault = Message("health.too_few_frames", fps=fps, least=LEAST_FPS)
        # The rate wavers, and each new figure would be another line in the log.
        if (fault and fault.code) != (self._fault and self._fault.code):
            self._fault = fault
            own = [Mismatch(fault, spoils_reading=True)] if fault else []
            self._told([*own, *self._drivers_findings])
