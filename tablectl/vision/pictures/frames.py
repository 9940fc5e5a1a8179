"""One frame from a camera, decoded only as far as it is asked for.

Decoding a whole JPEG costs more than all the watching that follows. So a frame stays as the camera
sent it, is watched at a reduced size, and is decoded whole only when there are dice to read.
"""

import math
import struct
from abc import ABC, abstractmethod
from weakref import WeakValueDictionary

import cv2
import numpy as np

from tablectl.language.message import Message
from tablectl.vision.pictures.picture import Picture

REDUCTIONS = (1, 2, 4, 8, 16)
JPEG_QUALITY = 92

# These are the sizes that libjpeg can decode to directly.
_DECODING_FLAGS = {
    1: cv2.IMREAD_COLOR,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    8: cv2.IMREAD_REDUCED_COLOR_8,
}
_START_OF_IMAGE = b"\xff\xd8"
_END_OF_IMAGE = b"\xff\xd9"
_START_OF_FRAME = (0xC0, 0xC1, 0xC2)  # These are baseline, extended and progressive.
_FILL = 0xFF


class DamagedFrame(Exception):  # noqa: N818 - It names the thing that was found.
    """A frame cannot be decoded. The frames after it may well be sound."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class Frame(ABC):
    """The pictures that it gives are shared with other callers, so copy one before drawing on it.

    A frame remembers a picture only for as long as some caller holds that picture. Seconds of
    frames can therefore be kept without seconds of decoded pictures.
    """

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size  # It is the width and the height.
        self._in_use = WeakValueDictionary[int, Picture]()

    def whole(self) -> Picture:
        return self.reduced(1)

    def reduced(self, times: int) -> Picture:
        """The picture with each side divided by `times` and rounded up.

        Its pixel i covers the whole picture's pixels from i * times onwards.
        """
        if times not in REDUCTIONS:
            raise ValueError(f"a frame can be reduced by one of {REDUCTIONS}, not by {times}")
        picture = self._in_use.get(times)
        if picture is None:
            picture = self._make(times)
            self._in_use[times] = picture
        return picture

    def reduction_to(self, pixels: int) -> int:
        """The least reduction that leaves no side longer than this."""
        fitting = (times for times in REDUCTIONS if max(self.size) <= times * pixels)
        return next(fitting, REDUCTIONS[-1])

    def at_most(self, pixels: int) -> Picture:
        """The least reduced picture that has no side longer than this."""
        return self.reduced(self.reduction_to(pixels))

    def repeats(self, other: "Frame") -> bool:
        """Whether it is exactly the same picture, as far as a quick look can tell."""
        return np.array_equal(self.whole()[::16, ::16], other.whole()[::16, ::16])

    @abstractmethod
    def jpeg(self) -> bytes:
        """The whole frame as a JPEG file. If it came as one, these are the same bytes."""

    @abstractmethod
    def _make(self, times: int) -> Picture: ...


class JpegFrame(Frame):
    """A frame that came as JPEG.

    One that has no size or no end is refused at once. Other damage shows only on decoding, and
    libjpeg hides some of it: where data is missing from the middle, it ends the picture in grey.
    """

    def __init__(self, data: bytes) -> None:
        start = _start_of_frame(data)
        height, width = struct.unpack_from(">HH", data, start + 5)
        if not (width and height):
            raise DamagedFrame(Message("health.jpeg_without_size"))
        # A cut JPEG that was padded with zeros would decode, and be nonsense below the cut.
        if data.rfind(_END_OF_IMAGE) < start:
            raise DamagedFrame(Message("health.jpeg_cut_short"))
        super().__init__((width, height))
        self._data = data
        self._coded_picture = memoryview(data)[start:]

    def repeats(self, other: Frame) -> bool:
        """Some cameras number their frames in the header, so that part is not compared."""
        return isinstance(other, JpegFrame) and self._data.endswith(other._coded_picture)

    def jpeg(self) -> bytes:
        return self._data

    def _make(self, times: int) -> Picture:
        if times not in _DECODING_FLAGS:
            return _halved(self.reduced(times // 2))
        flags = _DECODING_FLAGS[times] | cv2.IMREAD_IGNORE_ORIENTATION
        try:
            picture = cv2.imdecode(np.frombuffer(self._data, np.uint8), flags)
        except cv2.error as error:
            raise DamagedFrame(Message("health.jpeg_impossible_size")) from error
        if picture is None:
            raise DamagedFrame(Message("health.jpeg_undecodable"))
        return picture


class PlainFrame(Frame):
    """A frame that came decoded, perhaps with a small copy that the camera made for nothing."""

    def __init__(self, picture: Picture, low_resolution: Picture | None = None) -> None:
        super().__init__(size_of(picture))
        self._picture = picture
        self._low_resolution = low_resolution

    def jpeg(self) -> bytes:
        quality = [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY]
        return cv2.imencode(".jpg", self._picture, quality)[1].tobytes()

    def _make(self, times: int) -> Picture:
        if times == 1:
            return self._picture
        width, height = (math.ceil(side / times) for side in self.size)
        small = self._low_resolution
        if small is not None and width <= small.shape[1] < 2 * width:
            return cv2.resize(small, (width, height), interpolation=cv2.INTER_AREA)
        return _halved(self.reduced(times // 2))


def size_of(picture: Picture) -> tuple[int, int]:
    """Its width and height."""
    return picture.shape[1], picture.shape[0]


def _halved(picture: Picture) -> Picture:
    """OpenCV halves a picture much faster than it reduces one by any other factor."""
    width, height = size_of(picture)
    if width % 2 or height % 2:
        picture = cv2.copyMakeBorder(picture, 0, height % 2, 0, width % 2, cv2.BORDER_REPLICATE)
    return cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _start_of_frame(data: bytes) -> int:
    """Where a JPEG's header gives its size. OpenCV cannot tell the size without decoding."""
    if not data.startswith(_START_OF_IMAGE):
        raise DamagedFrame(Message("health.not_a_jpeg"))
    place = len(_START_OF_IMAGE)
    while place + 9 <= len(data) and data[place] == _FILL:
        marker, length = struct.unpack_from(">BH", data, place + 1)
        if marker in _START_OF_FRAME:
            return place
        place += 1 if marker == _FILL else 2 + length
    raise DamagedFrame(Message("health.jpeg_without_header"))
