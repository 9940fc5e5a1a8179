"""One reading for each throw, and none for dice that are raked, pushed, set down or uncovered.

A throw is small things travelling with no hand or stick on them, then lying still. The dice are
read on two separate frames, which must agree.
"""

from collections import deque
from dataclasses import dataclass, field

import numpy as np

from tablectl.vision.motion import MotionWatcher
from tablectl.vision.nets import Picture
from tablectl.vision.reader import Die
from tablectl.vision.recogniser import Recogniser, Sighting, same_size
from tablectl.vision.tracks import Track
from tablectl.vision.view_check import Fault, ViewCheck, light_fault

# Runs, in dice's edges. A pushed die slides on a little, and a thrown one may stop short.
MOVED_RUN, LEAST_RUN, SURE_RUN = 0.7, 2.5, 4.5
LEAST_STEPS = 3
LOOK_EVERY_S = 0.06
PATIENCE_S = 0.6  # a die may yet bounce back into view, or a wobble die down
GRACE_S = 1.0  # dice at rest wait this long for anything else that is moving
LONGEST_S = 8.0
REPEATS_S = 0.5
SNAPSHOT_S = 0.25
SIZES_DIFFER = 1.3  # dice thrown together are of one set


@dataclass(frozen=True)
class Throw:
    sighting: Sighting
    began: float
    rested: float
    frame: Picture = field(repr=False, compare=False)
    too_few: bool = False  # and that is its only fault


@dataclass
class _Flight:
    began: float
    before: Picture
    moved_at: float
    last: Throw | None = None
    looked_at: float = 0.0
    looks: int = 0
    most_dice: int = 0


class ThrowDetector:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser, self._profile = recogniser, recogniser.profile
        empty = self._profile.empty
        self._view = None if empty is None else ViewCheck(empty)
        self._watcher: MotionWatcher | None = None
        self._snapshots: deque[tuple[float, Picture]] = deque(maxlen=3)
        self._flight: _Flight | None = None
        self._previous: Picture = np.empty(0)
        self._fresh_at = 0.0
        self.fault: Fault | None = None  # while there is one, nothing is read

    @property
    def in_flight(self) -> bool:
        return self._flight is not None

    def watch(self, at: float, frame: Picture, wanted: int) -> Throw | None:
        """Takes each frame in turn, all of one size. Gives a throw on the frame that decides it."""
        if self._stalled(at, frame):
            return None
        self.fault = light_fault(frame)
        if not self.fault:
            self._view = self._view or ViewCheck(frame)
            self.fault = self._view.glance(frame)
        if self.fault:
            return self._abandon(at, frame)
        if self._watcher is None:
            self._watcher = MotionWatcher(at, frame, self._profile)
            self._snapshots.extend([(at, frame)] * 3)
        self._watcher.glance(at, frame, in_flight=self.in_flight)
        if at - self._snapshots[-1][0] >= SNAPSHOT_S:
            self._snapshots.append((at, frame))
        runners = [track for track in self._watcher.tracks if self._has_run(track)]
        if runners and not self._flight:
            self._flight = _Flight(min(track.began for track in runners), self._snapshots[0][1], at)
        return self._decide(self._flight, runners, at, frame, wanted) if self._flight else None

    def interrupted(self, why: str) -> Throw | None:
        """For when the frames stop. Dice that were in the air must still be put to the crew."""
        flight, self._flight, self._watcher = self._flight, None, None
        if flight is None:
            return None
        unseen = Throw(Sighting((), why), flight.began, flight.moved_at, self._snapshots[-1][1])
        return _doubted(flight.last, why) if flight.last else unseen

    def _stalled(self, at: float, frame: Picture) -> bool:
        """A frame that repeats while the dice are moving would pass for rest."""
        previous, self._previous = self._previous, frame
        moving = self._flight and self._flight.moved_at == self._fresh_at
        if (
            moving
            and at - self._fresh_at < REPEATS_S
            and np.array_equal(frame[::24, ::24], previous[::24, ::24])
            and np.array_equal(frame, previous)
        ):
            return True
        self._fresh_at = at
        return False

    def _abandon(self, at: float, frame: Picture) -> Throw | None:
        assert self.fault
        if self.fault is Fault.SHIFTED and self._profile.empty is None:
            self._view = None  # nothing was measured in the old view, so the new one will do
        return self.interrupted(self.fault.value.partition(";")[0])

    def _has_run(self, track: Track) -> bool:
        edge = self._profile.edge or min(track.box.width, track.box.height) / 2
        return track.steps >= LEAST_STEPS and track.run >= LEAST_RUN * edge

    def _decide(
        self, flight: _Flight, runners: list[Track], at: float, frame: Picture, wanted: int
    ) -> Throw | None:
        assert self._watcher and self._view
        flight.moved_at = max([flight.moved_at, *(track.moved_at for track in runners)])
        landed = [track.moved_at for track in runners if track.at_rest(at)]
        quiet, endless = len(landed) == len(runners), at - flight.began > LONGEST_S
        over = endless or (quiet and at - flight.moved_at >= PATIENCE_S)
        ready = landed and (quiet or at - min(landed) > GRACE_S)
        pause = LOOK_EVERY_S * (1 if flight.looks < 4 else 2)
        if not over and not (ready and at - flight.looked_at >= pause):
            return None
        earlier, throw = flight.last, self._look(flight, at, frame, wanted)
        flight.looked_at, flight.looks = at, flight.looks + 1
        flight.last = throw or (
            earlier and _doubted(earlier, "the dice were covered or moved too soon")
        )
        steady = bool(earlier and throw and _agree(earlier, throw))
        if not over and not (steady and throw and not throw.sighting.doubt):
            return None
        self._flight = None
        self._watcher.spend(at)
        if throw and (not throw.sighting.doubt or throw.too_few):
            if fault := self._view.inspect(frame):
                return _doubted(throw, fault.value.partition(";")[0])
            return throw if steady else _doubted(throw, "the dice did not lie still")
        return flight.last

    def _look(self, flight: _Flight, at: float, frame: Picture, wanted: int) -> Throw | None:
        """The dice that arrived in this flight: none, unless one of them was thrown there."""
        assert self._watcher
        new = [t for t in self._watcher.tracks if t.moved_at >= flight.began and t.at_rest(at)]
        tracks: dict[Die, Track] = {}
        for die in self._recogniser.dice_in(frame, [t.box for t in new], flight.before):
            under = [track for track in new if track.box.holds(die.spot.x, die.spot.y)]
            track = max(under, key=lambda track: track.run, default=None)
            if track and (track.run > MOVED_RUN * die.spot.edge or not die.doubt):
                tracks[die] = track
        runs = [track.run / die.spot.edge for die, track in tracks.items()]
        if max(runs, default=0) < LEAST_RUN:
            return None
        flight.most_dice = max(flight.most_dice, len(tracks))
        sighting = self._recogniser.judge(list(tracks), frame)
        doubt = sighting.doubt
        if flight.most_dice > wanted:  # even if a hand now hides all but the right number
            doubt = f"{flight.most_dice} dice landed in view, not {wanted}"
        elif not same_size(*(die.spot.edge for die in tracks), within=SIZES_DIFFER):
            doubt = "the dice differ in size, so one may be a chip or print"
        elif min(runs) < MOVED_RUN:
            doubt = "a die was touched"
        elif max(runs) < SURE_RUN:
            doubt = doubt or "the dice went only a short way, and may have been pushed"
        too_few = not doubt and len(tracks) < wanted
        began = min(track.began for track in tracks.values())
        rested = max(track.moved_at for track in tracks.values())
        doubt = too_few_dice(len(tracks), wanted) if too_few else doubt
        return Throw(Sighting(sighting.dice, doubt), began, rested, frame, too_few)


def too_few_dice(seen: int, wanted: int) -> str:
    return f"{'only one die' if seen == 1 else f'{seen} dice'} landed in view, not {wanted}"


def _doubted(throw: Throw, doubt: str) -> Throw:
    return Throw(Sighting(throw.sighting.dice, doubt), throw.began, throw.rested, throw.frame)


def _agree(earlier: Throw, later: Throw) -> bool:
    then, now = earlier.sighting, later.sighting
    return (then.doubt, then.faces) == (now.doubt, now.faces) and all(
        any(die.face == was.face and die.spot.apart(was.spot) < 0.12 for was in then.dice)
        for die in now.dice
    )
