"""One reading for each throw, and none for dice that are raked, pushed, set down or uncovered.

A throw is small things travelling with no hand or stick on them, then lying still. The dice are
read on two separate frames, which must agree.
"""

from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tablectl.vision.changes import is_as_before
from tablectl.vision.frames import Frame, PlainFrame
from tablectl.vision.landing import Landing, far_enough
from tablectl.vision.motion import MotionWatcher
from tablectl.vision.nets import Picture
from tablectl.vision.plane import learnt_plane
from tablectl.vision.reader import Die
from tablectl.vision.recogniser import COCKED, Recogniser, Sighting
from tablectl.vision.side import Side
from tablectl.vision.throw import Throw
from tablectl.vision.tracks import MEMORY_S, Track
from tablectl.vision.view_check import Fault, ViewCheck, light_fault

LEAST_STEPS = 3
FAR = 5  # of a thing's own lengths
BUSY_S, IDLE_S = 0.055, 0.088  # between glances: every second or third frame, at 30 a second
PATIENCE_S = 0.6  # a die may yet bounce back into view, or a wobble die down
GRACE_S = 1.0  # dice at rest wait this long for anything else that is moving
SPIN_S = 1.7  # and what stirs on one spot for longer is a lamp
LONGEST_S = 8.0
REPEATS_S = 0.5
SNAPSHOT_S = 0.25


@dataclass
class _Flight:
    began: float
    landing: Landing
    moved_at: float
    last: Throw | None = None
    looked_at: float = 0.0
    looks: int = 0
    gapped: bool = False  # the frames stopped for so long that the dice may have been lost


class _Counted(NamedTuple):
    """The last throw, until its dice are seen to be gone. A hand may only be hiding them."""

    throw: Throw
    before: Picture

    def is_gone(self, frame: Picture) -> bool:
        return all(is_as_before(die.spot, frame, self.before) for die in self.throw.sighting.dice)


class ThrowDetector:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser, self._profile = recogniser, recogniser.profile
        empty = self._profile.empty
        self._view = None if empty is None else ViewCheck(empty)
        self._watcher: MotionWatcher | None = None
        self._snapshots: deque[tuple[float, Picture]] = deque(maxlen=3)
        self._flight: _Flight | None = None
        self._counted: _Counted | None = None
        self._earlier_dice = deque[Die](maxlen=40)
        self._previous: Picture = np.empty(0)
        self._fresh_at = self._glanced_at = -1.0
        self.fault: Fault | None = None  # while there is one, nothing is read

    @property
    def in_flight(self) -> bool:
        return self._flight is not None

    @property
    def dice_are_out(self) -> bool:
        """Something has flown far. The chips that a dealer pays do not, so the lamps stay lit."""
        tracks = self._watcher.tracks if self._watcher and self._flight else ()
        return any(track.run > FAR * track.box.length for track in tracks)

    def watch(self, at: float, shot: Frame, wanted: int, side: Side | None = None) -> Throw | None:
        """Takes each frame in turn, all of one size. Gives a throw on the frame that decides it."""
        tracks = self._watcher.tracks if self._watcher else ()
        busy = self._flight or not all(track.at_rest(self._glanced_at) for track in tracks)
        pause = 0 if self._flight and self._flight.looks == 1 else BUSY_S if busy else IDLE_S
        if 0 <= at - self._glanced_at < pause:
            return None
        frame = shot.whole()
        if self._flight and at - self._glanced_at > MEMORY_S:
            self._flight.gapped = True
        self._glanced_at = at
        if self._stalled(at, frame):
            return None
        self.fault = light_fault(frame)
        if not self.fault:
            self._view = self._view or ViewCheck(frame)
            self.fault = self._view.glance(at, frame)
        if self.fault:
            return self._abandon(at, frame)
        if self._watcher is None:
            self._watcher = MotionWatcher(at, frame, self._profile)
            self._snapshots.extend([(at, frame)] * 3)
        self._watcher.glance(at, frame, in_flight=self.in_flight)
        if at - self._snapshots[-1][0] >= SNAPSHOT_S:
            self._snapshots.append((at, frame))
            if self._counted and self._counted.is_gone(frame):
                self._counted = None
        runners = [track for track in self._watcher.tracks if self._has_run(track)]
        if runners and not self._flight:
            plane = self._profile.plane or learnt_plane(self._earlier_dice, max(frame.shape))
            counted = [self._counted.throw.frame.whole()] if self._counted else []
            landing = Landing(self._recogniser, [self._snapshots[0][1], *counted], plane)
            self._flight = _Flight(min(track.began for track in runners), landing, at)
        return self._decide(self._flight, runners, at, shot, wanted) if self._flight else None

    def interrupted(self, why: str) -> Throw | None:
        """For when the frames stop. Dice that were in the air must still be put to the crew."""
        flight, self._flight, self._watcher = self._flight, None, None
        if flight is None:
            return None
        unseen = Throw(
            Sighting((), why), flight.began, flight.moved_at, PlainFrame(self._snapshots[-1][1])
        )
        return flight.last.doubted(why) if flight.last else unseen

    def _stalled(self, at: float, frame: Picture) -> bool:
        """A frame that repeats while the dice are moving would pass for rest."""
        previous, self._previous = self._previous, frame
        moving = self._flight and self._flight.moved_at == self._fresh_at
        steps = 64, 1  # a few pixels first, which nearly always differ
        repeat = moving and all(np.array_equal(frame[::n, ::n], previous[::n, ::n]) for n in steps)
        if repeat and at - self._fresh_at < REPEATS_S:
            return True
        self._fresh_at = at
        return False

    def _abandon(self, at: float, frame: Picture) -> Throw | None:
        assert self.fault
        if self.fault is Fault.SHIFTED and self._profile.empty is None:
            self._view = None  # nothing was measured in the old view, so the new one will do
            self._earlier_dice.clear()
        return self.interrupted(self.fault.value.partition(";")[0])

    def _has_run(self, track: Track) -> bool:
        edge = self._profile.edge or min(track.box.width, track.box.height) / 2
        return track.steps >= LEAST_STEPS and far_enough(track, edge)

    def _decide(
        self, flight: _Flight, runners: list[Track], at: float, shot: Frame, wanted: int
    ) -> Throw | None:
        assert self._watcher and self._view
        flight.moved_at = max([flight.moved_at, *(track.moved_at for track in runners)])
        landed = [track.moved_at for track in runners if track.at_rest(at)]
        quiet, endless = len(landed) == len(runners), at - flight.began > LONGEST_S
        spinning = runners and all(at - track.shifted_at > SPIN_S for track in runners)
        over = endless or spinning or (quiet and at - flight.moved_at >= PATIENCE_S)
        ready = landed and (quiet or at - min(landed) > GRACE_S)
        pause = 0 if flight.looks < 4 else 2 * BUSY_S
        if not over and not (ready and at - flight.looked_at >= pause):
            return None
        new = [t for t in self._watcher.tracks if t.moved_at >= flight.began and t.at_rest(at)]
        earlier, throw = flight.last, flight.landing.look(shot, new, wanted)
        flight.looked_at, flight.looks = at, flight.looks + 1
        gone = (
            earlier
            and earlier.surely_dice
            and earlier.doubted("the dice were covered or moved too soon")
        )
        flight.last = throw or gone or None
        steady = bool(earlier and throw and throw.agrees(earlier))
        if not over and not (steady and throw and not throw.sighting.doubt):
            return None
        if throw and not (earlier or endless):  # its first look, which needs a second
            return None
        if flight.gapped and not flight.last:
            return self.interrupted("frames were lost during the throw")
        self._flight = None
        self._watcher.spend(at)
        dice = throw.sighting.dice if throw else ()
        if throw and dice:
            self._counted = _Counted(throw, flight.landing.before[0])
        self._earlier_dice.extend(die for die in dice if die.doubt in (None, COCKED))
        if throw and (not throw.sighting.doubt or throw.too_few):
            if fault := self._view.inspect(shot.whole()):
                return throw.doubted(fault.value.partition(";")[0])
            return throw if steady else throw.doubted("the dice did not lie still")
        return flight.last
