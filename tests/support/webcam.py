"""A USB camera, as OpenCV's V4L2 backend shows it.

This follows OpenCV's cap_v4l.cpp. Asking for a format that the camera lacks succeeds, and leaves
it in one that it has. With CAP_PROP_CONVERT_RGB off, a frame is one row of the driver's bytes in
any format, and an empty buffer fails `retrieve` but not `grab`. A rate is likewise lowered to what
the camera can give in that format.
"""

import cv2
import numpy as np

MJPG, YUYV = (cv2.VideoWriter.fourcc(*name) for name in ("MJPG", "YUYV"))


class V4l2Capture:
    """A subclass supplies `sent`, which gives each frame as JPEG bytes, or None once unplugged."""

    size = (1280, 720)  # whatever it is asked
    formats = (YUYV, MJPG)
    refuses = ()
    fastest = 30

    def __init__(self):
        self.settings = {}
        self.reopen()

    def reopen(self):
        self._format, self._converting = self.formats[0], True
        return self

    def isOpened(self):  # noqa: N802
        return True

    def release(self):
        pass

    def set(self, key, value):
        if key in self.refuses:
            return False
        self.settings[key] = value
        if key == cv2.CAP_PROP_FOURCC and value in self.formats:
            self._format = value
        elif key == cv2.CAP_PROP_CONVERT_RGB:
            self._converting = bool(value)
        return True

    def get(self, key):
        known = {
            cv2.CAP_PROP_FOURCC: self._format,
            cv2.CAP_PROP_FRAME_WIDTH: self.size[0],
            cv2.CAP_PROP_FRAME_HEIGHT: self.size[1],
            cv2.CAP_PROP_FPS: min(self.fastest, self.settings.get(cv2.CAP_PROP_FPS, 30)),
        }
        return float(known[key])

    def grab(self):
        self._buffer = self.sent()
        return self._buffer is not None

    def retrieve(self):
        if not self._buffer:
            return False, None
        data = np.frombuffer(self._buffer, np.uint8).reshape(1, -1)
        if self._format == MJPG and not self._converting:
            return True, data.copy()
        picture = cv2.imdecode(data, cv2.IMREAD_COLOR)
        if not self._converting:
            return True, cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_YUYV).reshape(1, -1)
        return picture is not None, picture


def without_huffman_tables(jpeg):
    """As many webcams send it: the decoder is to assume the standard tables."""
    kept, place = jpeg[:2], 2
    while jpeg[place + 1] != 0xDA:
        end = place + 2 + int.from_bytes(jpeg[place + 2 : place + 4])
        kept += b"" if jpeg[place + 1] == 0xC4 else jpeg[place:end]
        place = end
    return kept + jpeg[place:]


def undecodable(jpeg):
    """It has its size and its end, so only decoding finds that its quantisation table is wrong."""
    table = jpeg.index(b"\xff\xdb")
    return jpeg[: table + 4] + b"\x0f" + jpeg[table + 5 :]
