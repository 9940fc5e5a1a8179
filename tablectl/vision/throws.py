"""One reading for each throw, and none for dice that are raked, pushed, set down or uncovered.

A throw is small things travelling with no hand or stick near them, then lying still. The dice are
read on two separate frames, which must agree.
"""

from collections import deque
from dataclasses import dataclass

from tablectl.vision.motion import Arrival, Glance, MotionWatcher
from tablectl.vision.nets import Picture
from tablectl.vision.recogniser import Recogniser, Sighting, judge, same_size

LEAST_FRAMES = 3
LEAST_TRAVEL = 2.0  # the area swept, over the most that moved in any one frame
STILL_S = 0.12
SECOND_LOOK_S = 0.06
PATIENCE_S = 0.6  # a die may yet bounce back into view, or a wobble die down
LONGEST_S = 8.0
SNAPSHOT_S = 0.2
SIZES_DIFFER = 1.3  # dice thrown together are of one set


@dataclass(frozen=True)
class Throw:
    faces: tuple[int, ...]
    doubt: str | None
    began: float
    rested: float


@dataclass
class _Flight:
    began: float
    before: Picture
    swept: Picture
    moved_at: float = 0.0
    frames: int = 0
    most_at_once: int = 0
    look: Sighting | None = None
    looked_at: float = 0.0
    most_dice: int = 0

    def add(self, at: float, flying: Picture) -> None:
        self.swept = self.swept | flying
        self.moved_at, self.frames = at, self.frames + 1
        self.most_at_once = max(self.most_at_once, int(flying.sum()))

    @property
    def travelled(self) -> bool:
        return self.frames >= LEAST_FRAMES and self.swept.sum() >= LEAST_TRAVEL * self.most_at_once


class ThrowDetector:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._watcher: MotionWatcher | None = None
        self._snapshots: deque[tuple[float, Picture]] = deque(maxlen=2)
        self._flight: _Flight | None = None

    @property
    def in_flight(self) -> bool:
        return self._flight is not None and self._flight.travelled

    def watch(self, at: float, frame: Picture, wanted: int) -> Throw | None:
        """Takes each frame in turn. Gives a throw on the frame that decides it."""
        if self._watcher is None or frame.shape != self._snapshots[0][1].shape:
            self._watcher, self._flight = MotionWatcher(at, frame), None
            self._snapshots.extend([(at, frame)] * 2)
        glance = self._watcher.glance(at, frame, learn=not self.in_flight)
        if glance.flying.any():
            self._flight = self._flight or _Flight(at, self._snapshots[0][1], glance.flying)
            self._flight.add(at, glance.flying)
        if at - self._snapshots[-1][0] >= SNAPSHOT_S:
            self._snapshots.append((at, frame))

        flight = self._flight
        if flight is None:
            return None
        endless = at - flight.began > LONGEST_S
        if not endless and (
            at - flight.moved_at < STILL_S or at - flight.looked_at < SECOND_LOOK_S
        ):
            return None
        if not flight.travelled:
            self._flight = None
            return None
        earlier, look = flight.look, self._look(flight, frame, glance, wanted)
        flight.most_dice = max(flight.most_dice, len(look.dice))
        if flight.most_dice > wanted:  # even if a hand now hides all but the right number
            look = Sighting(look.dice, f"{flight.most_dice} dice landed in view, not {wanted}")
        flight.look, flight.looked_at = look, at
        doubt = look.doubt or (None if _agree(earlier, look) else "the dice did not lie still")
        if doubt and at - flight.moved_at < PATIENCE_S and not endless:
            return None
        self._flight = None
        return Throw(look.faces, doubt, flight.began, flight.moved_at) if flight.most_dice else None

    def _look(self, flight: _Flight, frame: Picture, glance: Glance, wanted: int) -> Sighting:
        """The dice that arrived in this flight: none, unless at least one of them flew there."""
        assert self._watcher
        found = self._recogniser.dice_in(frame, glance.things, flight.before)
        arrivals = {die: self._watcher.arrival(die.spot, flight.began) for die in found}
        if Arrival.FLEW not in arrivals.values():
            return Sighting((), "the dice were covered or moved too soon")
        dice = [die for die in found if arrivals[die]]
        handled = Arrival.HANDLED in arrivals.values()
        sighting = judge(dice, frame)
        if len(dice) < wanted:
            seen = "only one die" if len(dice) == 1 else f"{len(dice)} dice"
            return Sighting(sighting.dice, f"{seen} landed in view, not {wanted}")
        if not same_size(*(die.spot.edge for die in dice), within=SIZES_DIFFER):
            return Sighting(sighting.dice, "the dice differ in size, so one may be a chip or print")
        return Sighting(sighting.dice, "a die was touched") if handled else sighting


def _agree(earlier: Sighting | None, later: Sighting) -> bool:
    if earlier is None or earlier.doubt or earlier.faces != later.faces:
        return False
    return all(
        any(die.face == was.face and die.spot.apart(was.spot) < 0.12 for was in earlier.dice)
        for die in later.dice
    )
