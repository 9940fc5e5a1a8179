"""Makes a throw's film small. Most of a table stands still, so a frame has only what changed."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

import cv2
import numpy as np

from tablectl.vision.pictures.frames import DamagedFrame, Frame, JpegFrame, size_of
from tablectl.vision.pictures.picture import Picture

TILE = 16  # JPEG codes squares of this side apart from each other.
# A tile has changed if so many of its pixels differ by so many levels, which noise seldom does.
CHANGED_LEVELS = 16
CHANGED_PIXELS = 3
GREY = 128
FILM_QUALITY = 60
FRAME_QUALITIES = (90, 80, 70, 55, 40, 25, 10)
SHRINK = 0.7

# This is a JPEG, and a PNG that says which of its tiles are new. The first frame has no PNG.
Change = tuple[bytes, bytes | None]


def changes_within(
    clip: Sequence[tuple[float, Frame]], longest_side: int, most_bytes: int
) -> list[tuple[float, Change]]:
    """If much moves, the film is made smaller until it fits once it is zipped."""
    scale = 1.0
    while True:
        changes = []
        size = 0
        for seconds, (jpeg, tiles) in _changes(_pictures(clip, longest_side, scale)):
            changes.append((seconds, (jpeg, tiles)))
            size += len(zlib.compress(jpeg)) + len(tiles or b"")
            if size > most_bytes:
                break
        else:
            return changes
        scale *= SHRINK


def whole_frames(changes: Iterable[Change]) -> Iterator[bytes]:
    """Gives each frame as a JPEG of its own."""
    shown = None
    for jpeg, tiles in changes:
        picture = JpegFrame(jpeg).whole()
        if tiles is None or shown is None:
            shown = picture.copy()
            yield jpeg
        else:
            changed = cv2.imdecode(np.frombuffer(tiles, np.uint8), cv2.IMREAD_GRAYSCALE)
            assert changed is not None
            cv2.copyTo(picture, _to_pixels(changed, shown), shown)
            yield _jpeg(shown, FRAME_QUALITIES[1])


def frame_within(frame: Frame, most_bytes: int) -> bytes:
    """It keeps every pixel, and is the camera's own bytes if those fit."""
    jpeg = frame.jpeg()
    for quality in FRAME_QUALITIES:
        if len(jpeg) <= most_bytes:
            break
        jpeg = _jpeg(frame.whole(), quality)
    return jpeg


def _pictures(
    clip: Iterable[tuple[float, Frame]], longest_side: int, scale: float
) -> Iterator[tuple[float, Picture]]:
    """Decodes one frame at a time, since a whole clip's pictures would take over 50 MB."""
    for seconds, frame in clip:
        with suppress(DamagedFrame):
            yield seconds, _scaled(frame.at_most(longest_side), scale)


def _changes(pictures: Iterable[tuple[float, Picture]]) -> Iterator[tuple[float, Change]]:
    shown = None
    for seconds, picture in pictures:
        if shown is None or shown.shape != picture.shape:
            shown = picture.copy()
            yield seconds, (_jpeg(picture, FILM_QUALITY), None)
            continue
        # It is compared with what a viewer has, so that a slow change shows in the end.
        tiles = _changed_tiles(picture, shown)
        where = _to_pixels(tiles, picture)
        cv2.copyTo(picture, where, shown)
        only_changes = cv2.copyTo(picture, where, np.full_like(picture, GREY))
        png = cv2.imencode(".png", tiles, [cv2.IMWRITE_PNG_BILEVEL, 1])[1].tobytes()
        yield seconds, (_jpeg(only_changes, FILM_QUALITY), png)


def _changed_tiles(picture: Picture, shown: Picture) -> Picture:
    same = cv2.inRange(cv2.absdiff(picture, shown), np.zeros(3), np.full(3, CHANGED_LEVELS, float))
    width, height = size_of(picture)
    differs = np.pad(cv2.bitwise_not(same), ((0, -height % TILE), (0, -width % TILE)))
    shares = cv2.resize(differs, None, fx=1 / TILE, fy=1 / TILE, interpolation=cv2.INTER_AREA)
    return np.where(shares >= CHANGED_PIXELS * 255 // TILE**2 + 1, 255, 0).astype(np.uint8)


def _to_pixels(tiles: Picture, picture: Picture) -> Picture:
    width, height = size_of(picture)
    pixels = cv2.resize(tiles, None, fx=TILE, fy=TILE, interpolation=cv2.INTER_NEAREST)
    return np.ascontiguousarray(pixels[:height, :width])


def _scaled(picture: Picture, scale: float) -> Picture:
    if scale == 1:
        return picture
    return cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _jpeg(picture: Picture, quality: int) -> bytes:
    options = [cv2.IMWRITE_JPEG_QUALITY, quality, cv2.IMWRITE_JPEG_OPTIMIZE, 1]
    return cv2.imencode(".jpg", picture, options)[1].tobytes()
