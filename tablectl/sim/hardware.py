"""A whole table's hardware: frames for the camera, bytes for the serial port, and mock pins."""

import queue
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import TracebackType

from tablectl.devices.cameras.capture import Frames, paced
from tablectl.sim.bridge import SimulatedBridge
from tablectl.sim.film import Act, SimulatedPlay
from tablectl.sim.pins import SimulatedPins
from tablectl.sim.stage import FPS
from tablectl.vision.pictures.frames import Frame, PlainFrame
from tablectl.vision.pictures.picture import Picture
from tablectl.vision.view.plane import Plane
from tablectl.vision.view.profile import Profile

IDLE_FRAME_S = 0.2  # A still table is filmed slowly, to spare the processor.


class SimulatedHardware:
    """It throws nothing by itself."""

    def __init__(self, seed: int) -> None:
        self.film = SimulatedPlay(seed)
        self._folder = tempfile.TemporaryDirectory(prefix="tablectl-sim-")
        self._acts: deque[tuple[Act, threading.Event]] = deque()
        self.camera_plugged = True
        self.held: Picture | None = None  # The camera sees this between acts, if not the film.
        self.profile = Profile()
        self.pins = SimulatedPins()
        self.bridge = SimulatedBridge(Path(self._folder.name) / "bridge", seed)

    def __enter__(self) -> "SimulatedHardware":
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self.bridge.close()
        self._folder.cleanup()

    def calibrate(self) -> None:
        """Says how flat dice look from this camera. Without that, a lone cocked die may pass."""
        setting = self.film.setting
        per_pixel = 1 / (setting.focal_length * setting.width)
        x, y = setting.nadir
        top_left = (-x * setting.width * per_pixel, -y * setting.height * per_pixel)
        self.profile = Profile(plane=Plane(top_left, per_pixel))

    def throw(self, faces: Sequence[int], *, cocked: bool = False) -> threading.Event:
        """One throw, as both the camera and the electronic dice know it.

        A slow machine plays the film late, so the dice go by its frames and not by the clock.
        They stop half a second after the film's, as Pixels dice do.
        """

        def together() -> Act:
            self.bridge.start_moving(len(faces))
            yield from self.film.throw(faces, cocked=cocked)
            yield from self.film.wait(0.5)
            self.bridge.come_to_rest(faces, cocked=cocked)
            yield from self.film.wait(0.3)

        return self.perform(together())

    def perform(self, act: Act) -> threading.Event:
        """Queues an act for the camera. The event is set once it has been played."""
        done = threading.Event()
        self._acts.append((act, done))
        return done

    @contextmanager
    def showing(self, patience_s: float) -> Iterator[Callable[[Picture], None]]:
        """Gives a function that hands the camera its next frame. The end waits for the last."""
        coming = queue.Queue[Picture | None](maxsize=FPS)

        def act() -> Act:
            while (picture := coming.get()) is not None:
                self.held = picture
                yield picture

        done = self.perform(act())
        try:
            # The caller may draw its next frame into the same array.
            yield lambda picture: coming.put(picture.copy(), timeout=patience_s)
        finally:
            coming.put(None, timeout=patience_s)
        if not done.wait(patience_s):
            raise TimeoutError("nothing is reading the camera")

    def set_plugged(self, part: str, plugged: bool) -> None:
        """The part is `camera` or `serial`."""
        if part == "camera":
            self.camera_plugged = plugged
        elif plugged:
            self.bridge.plug_in()
        else:
            self.bridge.unplug()

    def frames(self) -> Frames:
        return paced(self._frames())

    def _frames(self) -> Iterator[tuple[float, Frame]]:
        at = 0.0
        while self.camera_plugged:
            yield at, PlainFrame(self.film.still() if self.held is None else self.held)
            at += IDLE_FRAME_S
            while self._acts:
                act, done = self._acts.popleft()
                for frame in act:
                    if self.camera_plugged:
                        yield at, PlainFrame(frame)
                        at += 1 / FPS
                done.set()
        while self._acts:  # Play goes on unseen.
            act, done = self._acts.popleft()
            deque(act, maxlen=0)
            done.set()
        raise OSError("the simulated camera is unplugged")

    def level(self, gpio: int) -> bool:
        return bool(self.pins.pin(gpio).state)
