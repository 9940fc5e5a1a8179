"""While no dice are out at a craps end the detector glances seldom, and must lose nothing by it."""

from itertools import chain

import pytest

from tablectl.language.message import Message
from tablectl.sim.film import SimulatedPlay
from tablectl.sim.stage import FPS
from tablectl.vision.detector import ThrowDetector
from tablectl.vision.pictures.frames import PlainFrame
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.view.side import Side

FRAMES_A_DOZE = 8
STOPPED = Message("doubts.camera_stopped")


class WatchedFrame(PlainFrame):
    was_looked_at = False

    def reduced(self, times):
        self.was_looked_at = True
        return super().reduced(times)


@pytest.fixture(scope="module")
def play():
    """A picture of the quiet table, and the pictures of a throw on it."""
    film = SimulatedPlay(9)
    return film.still(), list(chain(film.throw([2, 5]), film.wait(0.3)))


def watched(pictures):
    detector = ThrowDetector(Recogniser())
    frames = [WatchedFrame(picture) for picture in pictures]
    throws = [detector.watch(n / FPS, frame, 2, Side.RIGHT) for n, frame in enumerate(frames)]
    return detector, frames, [throw for throw in throws if throw]


def test_a_quiet_craps_end_is_looked_at_in_one_frame_of_eight(play):
    quiet, _ = play
    _, frames, _ = watched([quiet] * 3 * FRAMES_A_DOZE)
    assert [n for n, frame in enumerate(frames) if frame.was_looked_at] == [0, 8, 16]


@pytest.mark.parametrize("quiet_frames", range(1, 1 + FRAMES_A_DOZE))
def test_dice_are_seen_to_fly_in_whenever_in_a_doze_they_come(play, quiet_frames):
    quiet, thrown = play
    _, _, (throw,) = watched([quiet] * quiet_frames + thrown)
    assert (throw.sighting.faces, throw.sighting.doubt) == ((2, 5), None)
    assert throw.came_from is Side.RIGHT
    # They take two frames to come into view, and are then seen within the four of an idle glance.
    assert round(throw.began * FPS) < quiet_frames + 2 + 4


def test_frames_that_were_put_by_are_looked_at_if_the_camera_stops(play):
    quiet, thrown = play
    detector, frames, _ = watched([quiet, *thrown[: FRAMES_A_DOZE - 1]])
    assert not any(frame.was_looked_at for frame in frames[1:])
    detector.interrupted(STOPPED)
    assert any(frame.was_looked_at for frame in frames[1:])
