"""A camera as a sensor, and a pair of cameras as one sensor."""

import math
import queue
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from tablectl.devices.cameras.camera import Camera
from tablectl.devices.cameras.recorder import encode_film, encode_stills
from tablectl.devices.device import Device
from tablectl.devices.sensor import Sensor
from tablectl.health import STARTING, Health
from tablectl.language.message import Message
from tablectl.table.throws.readings import Expected, Reading
from tablectl.vision.ends import EndReport, Ends, JointVerdict
from tablectl.vision.pictures.frames import DamagedFrame
from tablectl.vision.reading import annotate
from tablectl.vision.throw import Throw

POLL_S = 0.02


class SingleCamera:
    name = Camera.name

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self.cameras = (camera,)

    @property
    def moving(self) -> bool:
        return self._camera.moving

    def start(self, deliver: Callable[[Reading], None]) -> None:
        self._camera.start(lambda report: deliver(_reading(JointVerdict.of(report))))

    def stop(self) -> None:
        self._camera.stop()

    def health(self) -> Health:
        return self._camera.health()

    def expect(self, expected: Expected) -> None:
        self._camera.expect(expected)

    def electronic_dice(self) -> None:
        return None


class CameraPair(Device[Reading]):
    """There is one at each end of the table. If either fails, the other goes on alone."""

    name = Camera.name

    def __init__(self, first: Camera, second: Camera) -> None:
        super().__init__()
        self.cameras = (first, second)
        self._reports = queue.SimpleQueue[EndReport]()
        self._expected = Expected()

    @property
    def moving(self) -> bool:
        return any(camera.moving for camera in self.cameras)

    def start(self, deliver: Callable[[Reading], None]) -> None:
        super().start(deliver)
        for end, camera in enumerate(self.cameras):
            camera.start(partial(self._queue_report, end))

    def stop(self) -> None:
        for camera in self.cameras:
            camera.stop()
        super().stop()

    def health(self) -> Health:
        first, second = (camera.health() for camera in self.cameras)
        if first == second == STARTING:
            return STARTING
        detail = Message("health.camera_pair", first=first.detail, second=second.detail)
        return Health(first.ok and second.ok, detail)

    def expect(self, expected: Expected) -> None:
        self._expected = expected
        for camera in self.cameras:
            camera.expect(expected)

    def electronic_dice(self) -> None:
        return None

    def _queue_report(self, end: int, report: EndReport) -> None:
        self._reports.put(replace(report, end=end))

    def _watch(self, deliver: Callable[[Reading], None]) -> None:
        ends = Ends()
        last_round = False
        while not last_round:
            last_round = self._stopping.is_set() and self._reports.empty()
            # A camera reports its throw before it clears `in_flight`, so the queue is read second.
            in_flight = [camera.in_flight for camera in self.cameras]
            verdicts = []
            with suppress(queue.Empty):
                verdicts = ends.add(self._reports.get(timeout=POLL_S), self._expected.dice)
            if self._reports.empty():
                verdicts += ends.tick(math.inf if last_round else time.monotonic(), in_flight)
            for verdict in verdicts:
                deliver(_reading(verdict))


def film_of_missed_throw(sensors: Sequence[Sensor]) -> Callable[[], bytes] | None:
    """What the cameras saw of a roll that was keyed with no reading, to be encoded later."""
    frames = {}
    for sensor in sensors:
        if isinstance(sensor, SingleCamera | CameraPair):
            for number, camera in enumerate(sensor.cameras, 1):
                if frame := camera.frame_of_missed_throw():
                    frames[number] = frame
    return partial(encode_stills, frames) if frames else None


def _reading(verdict: JointVerdict) -> Reading:
    throws = [report.throw for report in verdict.reports]
    return Reading(
        Camera.name,
        verdict.faces,
        began=min(throw.began for throw in throws),
        rested=max(throw.rested for throw in throws),
        doubt=verdict.doubt,
        picture=_picture(throws),
        encode_film=partial(encode_film, verdict.reports),
    )


def _picture(throws: list[Throw]) -> bytes:
    """A throw must reach the crew even if its picture cannot."""
    try:
        views = [(throw.frame.whole(), throw.sighting) for throw in throws]
    except DamagedFrame:
        return b""
    return annotate.jpeg(annotate.evidence(views))
