"""Holds a camera's last seconds, so that each throw can be shown again.

Nothing is encoded until there is a throw, and then not on the camera's thread.
"""

from collections import deque
from collections.abc import Mapping, Sequence

from tablectl.journal.evidence.films import FilmFrame, Footage, zipped
from tablectl.vision.ends import Clip, EndReport
from tablectl.vision.pictures.compact_film import changes_within, frame_within
from tablectl.vision.pictures.frames import Frame, JpegFrame, PlainFrame

FILM_S = 2.0
BETWEEN_FRAMES_S = 0.055  # At 30 frames a second, this keeps every second one.
LONGEST_SIDE = 1200  # At this many pixels, 1080p and 720p are both halved.
# With its picture, a throw then takes about 420 kB, so a week of 2,000 a day fits in 6 GB.
MOST_BYTES = 370_000
# The frame on which the dice were read has the rest.
FILMS_SHARE = 0.4


class Recorder:
    def __init__(self) -> None:
        self._frames = deque[tuple[float, Frame]]()

    def add(self, at: float, frame: Frame) -> None:
        if self._frames and at < self._frames[-1][0]:
            self._frames.clear()  # The times in a recording have started again.
        if self._frames and at - self._frames[-1][0] < BETWEEN_FRAMES_S:
            return
        # A JPEG is small as it is. Two seconds of whole decoded frames would take 200 MB.
        small = frame if isinstance(frame, JpegFrame) else PlainFrame(frame.at_most(LONGEST_SIDE))
        self._frames.append((at, small))
        while at - self._frames[0][0] > FILM_S:
            self._frames.popleft()

    def clip(self, now: float) -> Clip:
        return tuple((now - at, frame) for at, frame in self._frames)


def encode_film(reports: Sequence[EndReport]) -> bytes:
    """The film file for one throw, with what each camera that reported it saw."""
    in_order = sorted(reports, key=lambda report: report.end)
    return zipped([_footage(report, MOST_BYTES // len(reports)) for report in in_order])


def encode_stills(frames: Mapping[int, Frame]) -> bytes:
    """The film file for a throw that no camera reported: one frame from each, by its number."""
    each = MOST_BYTES // len(frames)
    return zipped(
        [Footage(camera, frame_within(frame, each), []) for camera, frame in frames.items()]
    )


def _footage(report: EndReport, most_bytes: int) -> Footage:
    changes = changes_within(report.clip, LONGEST_SIDE, round(most_bytes * FILMS_SHARE))
    film = [FilmFrame(seconds, *change) for seconds, change in changes]
    moving_part = Footage(report.end + 1, b"", film)
    room_left = most_bytes - len(zipped([moving_part]))
    return moving_part._replace(frame=frame_within(report.throw.frame, room_left))
