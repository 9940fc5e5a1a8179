import weakref

import numpy as np
import pytest

from tablectl.devices.cameras.recorder import Recorder
from tablectl.vision.pictures.frames import JpegFrame, PlainFrame
from tablectl.vision.reading.annotate import jpeg


@pytest.mark.parametrize(("fps", "kept"), [(8, 17), (30, 31), (120, 35)])
def test_it_holds_two_seconds_and_neither_decodes_nor_encodes(fps, kept, monkeypatch):
    recorder, frame = Recorder(), JpegFrame(jpeg(np.zeros((1080, 1920, 3), np.uint8)))
    monkeypatch.delattr("cv2.imdecode")
    monkeypatch.delattr("cv2.imencode")
    for number in range(10 * fps + 1):
        recorder.add(number / fps, frame)
    ages = [age for age, _ in recorder.clip(10)]
    assert (len(ages), ages[0], ages[-1]) == pytest.approx((kept, 2, 0), abs=0.06)


def test_a_decoded_frame_is_held_at_half_its_size():
    recorder, picture = Recorder(), np.zeros((1080, 1920, 3), np.uint8)
    whole = weakref.ref(picture)
    recorder.add(0, PlainFrame(picture))
    del picture
    ((_, frame),) = recorder.clip(0)
    assert (frame.size, whole()) == ((960, 540), None)


def test_it_starts_again_when_a_recordings_times_do():
    recorder, frame = Recorder(), PlainFrame(np.zeros((9, 9, 3), np.uint8))
    for at in 50, 51, 0, 1:
        recorder.add(at, frame)
    assert [age for age, _ in recorder.clip(1)] == [1, 0]
