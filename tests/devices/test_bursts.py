import numpy as np
import pytest

from tablectl.devices.cameras.bursts import FrameClock, evened_out
from tablectl.devices.errors import DeviceError
from tablectl.language.message import verbatim

FRAME_S = 1 / 30


def steady_clock():
    clock = FrameClock()
    for number in range(100):
        assert clock.times_of([number * FRAME_S]) == [number * FRAME_S]
    return clock


def test_frames_that_were_held_up_get_their_own_times_back():
    clock = steady_clock()
    taken = np.arange(100, 115) * FRAME_S
    arrivals = taken[-1] + np.arange(15) * 0.0005
    assert clock.is_late(arrivals[0])
    assert clock.times_of(arrivals) == pytest.approx(taken, abs=0.01)
    assert not clock.is_late(115 * FRAME_S)


def test_frames_that_were_lost_still_leave_a_gap():
    times = steady_clock().times_of([114 * FRAME_S, 114.1 * FRAME_S])
    assert times[0] > 112 * FRAME_S


def test_times_only_go_forward_and_never_far_past_arrival():
    rng = np.random.default_rng(1)
    clock = FrameClock()
    arrivals = np.cumsum(rng.choice([0, 0.002, FRAME_S, 0.4], 600))
    bursts = np.split(arrivals, np.unique(rng.integers(1, 600, 200)))
    times = np.concatenate([clock.times_of(burst) for burst in bursts])
    assert (np.diff(times) > 0).all()
    assert (times < arrivals + 0.01).all()


def test_every_frame_is_given_before_the_fault_that_ends_the_stream():
    def frames():
        yield from ((number * FRAME_S, number) for number in range(5))
        raise DeviceError(verbatim("dropped"))

    given = []
    with pytest.raises(DeviceError, match="dropped"):
        for _, frame in evened_out(frames()):
            given.append(frame)
    assert given == [0, 1, 2, 3, 4]
