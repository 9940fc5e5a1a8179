import weakref

import cv2
import numpy as np
import pytest

from tablectl.vision.pictures.frames import REDUCTIONS, DamagedFrame, JpegFrame, PlainFrame
from tablectl.vision.reading import annotate

KINDS = {"plain": PlainFrame, "jpeg": lambda picture: JpegFrame(annotate.jpeg(picture, 95))}


def white_square():
    """Neither side divides evenly, and the square lies on the grid of every reduction."""
    picture = np.zeros((203, 333, 3), np.uint8)
    picture[160:176, 304:320] = 255
    return picture


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("times", REDUCTIONS)
def test_a_reduced_pixel_covers_the_same_place_in_every_kind_of_frame(kind, times):
    frame = KINDS[kind](white_square())
    reduced = frame.reduced(times)
    assert frame.size == (333, 203)
    assert reduced.shape == (-(-203 // times), -(-333 // times), 3)
    rows, columns = np.nonzero(reduced[..., 0] > 10)
    assert (rows.min() * times, (rows.max() + 1) * times) == (160, 176)
    assert (columns.min() * times, (columns.max() + 1) * times) == (304, 320)


def test_a_jpeg_frame_keeps_its_bytes_and_lets_its_picture_go():
    data = annotate.jpeg(white_square())
    frame = JpegFrame(data)
    picture = frame.whole()
    assert frame.whole() is picture
    remembered = weakref.ref(picture)
    del picture
    assert remembered() is None
    assert frame.jpeg() == data


def test_the_low_resolution_copy_serves_every_size_that_it_can():
    frame = PlainFrame(np.zeros((360, 640, 3), np.uint8), np.full((90, 160, 3), 99, np.uint8))
    assert [frame.reduced(times).max() for times in REDUCTIONS] == [0, 0, 99, 99, 99]


@pytest.mark.parametrize("kept", [0, 1, 30, 170])
def test_a_jpeg_that_ends_in_its_header_is_damaged(kept):
    with pytest.raises(DamagedFrame):
        JpegFrame(annotate.jpeg(white_square())[:kept]).whole()


def test_a_grey_jpeg_gives_three_colours():
    grey = cv2.cvtColor(white_square(), cv2.COLOR_BGR2GRAY)
    assert JpegFrame(annotate.jpeg(grey)).reduced(4).shape == (51, 84, 3)
