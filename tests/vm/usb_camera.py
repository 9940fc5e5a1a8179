"""A USB camera that films a rendered table in MJPEG, for the guest's uvcvideo."""

import struct
from itertools import cycle

from tablectl.sim.film import SimulatedPlay
from tablectl.sim.setting import Setting
from tablectl.sim.stage import FPS as FILM_FPS
from tablectl.vision.reading.annotate import jpeg
from tests.vm.usb import DATA_IN, UsbDevice, bulk_endpoint, descriptor, interface

# An emulated processor can keep up with no more than this.
WIDTH = 640
HEIGHT = 360
FPS = 15
DEVICE = "/dev/v4l/by-id/usb-Test_camera-video-index0"
CONFIG = f"""
[camera]
device = "{DEVICE}"
width = {WIDTH}
height = {HEIGHT}
fps = {FPS}
exposure_ms = 8
throws_from = "right"
"""
# Small dice that land well apart on a bare layout are the least work to read.
DIE_PIXELS = 20
RAKING_S = 3  # This leaves the detector time to get used to the bare table.
LANDING = [(170, 120), (260, 240)]

VIDEO = 14
ASSOCIATION = 11
OF_THE_CLASS = 0x24
INTERVAL = 10**7 // FPS
FRAME_BYTES = WIDTH * HEIGHT * 2
PAYLOAD_BYTES = 16384
END_OF_HEADER = 0x80
END_OF_FRAME = 0x02
SENSOR = 1
STREAMING = 1

SET = 0x01
CURRENT = 0x81
LEAST = 0x82
MOST = 0x83
STEP = 0x84
ABILITIES = 0x86
DEFAULT = 0x87
EXPOSURE_MODE = 2
EXPOSURE_TIME = 4
MANUAL = 1
AUTOMATIC = 8
# Each control has its size in bytes, and its answer to each request.
CONTROLS = {
    EXPOSURE_MODE: (1, {STEP: MANUAL | AUTOMATIC, DEFAULT: AUTOMATIC}),
    EXPOSURE_TIME: (4, {LEAST: 1, MOST: 5000, STEP: 1, DEFAULT: 156}),
}
# The driver may ask for any format, and is told that it will get the only one.
ONLY_FORMAT = struct.pack("<HBBI5HII", 0, 1, 1, INTERVAL, *[0] * 5, FRAME_BYTES, PAYLOAD_BYTES)


def _controlling():
    has_exposure_controls = bytes([0b1010, 0, 0])
    sensor = descriptor(
        OF_THE_CLASS, "BBHBB3HB3s", 2, SENSOR, 0x201, 0, 0, 0, 0, 0, 3, has_exposure_controls
    )
    output = descriptor(OF_THE_CLASS, "BBH3B", 3, 2, 0x101, 0, SENSOR, 0)
    length = 13 + len(sensor) + len(output)
    header = descriptor(OF_THE_CLASS, "BHHIBB", 1, 0x100, length, 48_000_000, 1, STREAMING)
    return [interface(0, 0, (VIDEO, 1, 0)), header, sensor, output]


def _streaming():
    mjpeg = descriptor(OF_THE_CLASS, "9B", 6, 1, 1, 0, 1, 0, 0, 0, 0)
    rates = [8 * FRAME_BYTES * FPS] * 2
    size = descriptor(
        OF_THE_CLASS, "3B2H4IBI", 7, 1, 0, WIDTH, HEIGHT, *rates, FRAME_BYTES, INTERVAL, 1, INTERVAL
    )
    length = 14 + len(mjpeg) + len(size)
    header = descriptor(OF_THE_CLASS, "BBH8B", 1, 1, length, DATA_IN, 0, 2, 0, 0, 0, 1, 0)
    return [interface(STREAMING, 1, (VIDEO, 2, 0)), header, mjpeg, size, bulk_endpoint(DATA_IN)]


class UsbCamera(UsbDevice):
    name = "camera"
    kind = (0xEF, 2, 1)
    maker_and_product = (0x1209, 0x0001)  # This pair is set aside for tests.
    descriptors = (
        descriptor(ASSOCIATION, "6B", 0, 2, VIDEO, 3, 0, 0),
        *_controlling(),
        *_streaming(),
    )

    def __init__(self, guest):
        super().__init__(guest)
        self._film = SimulatedPlay(1, Setting(WIDTH, HEIGHT, edge=DIE_PIXELS))
        self._film.stage.chips.clear()
        self._scene = (0, [], self._stills())
        self._frame_number = 0
        self._frame_id = 0

    def plug_in(self):
        self.settings = {control: answers[DEFAULT] for control, (_, answers) in CONTROLS.items()}
        self._unsent = b""
        super().plug_in()

    def throw(self, faces):
        self._show(self._film.throw(faces, at=LANDING))

    def rake(self):
        self._show(self._film.rake())
        self.guest.wait(RAKING_S)

    def _show(self, act):
        """All is rendered first, so that a busy machine cannot make the camera stutter."""
        frames = [jpeg(picture, 85) for picture in list(act)[:: FILM_FPS // FPS]]
        stills = self._stills()
        self._scene = (int(self.guest.clock() * FPS), frames, stills)

    def _stills(self):
        """They differ in their grain, as a live sensor's pictures do."""
        return cycle([jpeg(self._film.still(), 85) for _ in range(7)])

    def control(self, request, value, index, data):
        if index == STREAMING:
            self._unsent = b""
            return b"" if request == SET else ONLY_FORMAT
        control = value >> 8
        if index >> 8 != SENSOR or control not in CONTROLS:
            return None
        if request == SET:
            self.settings[control] = int.from_bytes(data, "little")
            return b""
        size, answers = CONTROLS[control]
        can_get_and_set = 3
        answer = {**answers, CURRENT: self.settings[control], ABILITIES: can_get_and_set}
        return answer[request].to_bytes(size, "little") if request in answer else None

    def tick(self, now):
        number = int(now * FPS)
        if self._unsent or number == self._frame_number:
            return
        first, frames, stills = self._scene
        step = max(0, number - first)
        self._unsent = frames[step] if step < len(frames) else next(stills)
        self._frame_number = number
        self._frame_id ^= 1

    def to_host(self, most):
        if not self._unsent:
            return b""
        data = self._unsent[: most - 2]
        self._unsent = self._unsent[most - 2 :]
        flags = END_OF_HEADER | self._frame_id | (0 if self._unsent else END_OF_FRAME)
        return bytes([2, flags]) + data
