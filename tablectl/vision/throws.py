"""One reading for each throw, and none for dice that are raked, pushed, set down or uncovered.

It starts from new dice at rest, and takes the movement just before as evidence of how they came.
`states.py` has the table that it follows.
"""

from collections import deque
from statistics import median

from tablectl.language.message import Message
from tablectl.vision.flight import FRAMES_LOST, Flight
from tablectl.vision.frames import Frame
from tablectl.vision.landing import Landing
from tablectl.vision.motion import Glance, MotionWatcher
from tablectl.vision.nets import Spot
from tablectl.vision.pace import Pace, Rate
from tablectl.vision.plane import learnt_plane
from tablectl.vision.reader import Die
from tablectl.vision.recogniser import COCKED, Recogniser, Sighting
from tablectl.vision.side import Side
from tablectl.vision.states import Event, State, after
from tablectl.vision.throw import Throw
from tablectl.vision.view_check import Fault, ViewWatch

WATCHED_LENGTH = 600  # The view is reduced to at most so many pixels.


class ThrowDetector:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._pace = Pace()
        self._view = ViewWatch(recogniser.profile.empty)
        self._watcher: MotionWatcher | None = None
        self._flight: Flight | None = None
        self._earlier_dice = deque[Die](maxlen=40)
        self._last_seen_lying: list[Spot] = []
        self.state = State.QUIET
        self.fault: Fault | None = None  # While there is one, nothing is read.

    @property
    def in_flight(self) -> bool:
        """Whether it may be about to report a throw."""
        return self.state in (State.FLYING, State.LANDING)

    @property
    def dice_are_out(self) -> bool:
        """Something has flown far. The chips that a dealer pays do not, so the lamps stay lit."""
        return self._flight is not None and self._flight.has_flown_far

    def watch(self, at: float, frame: Frame, wanted: int, side: Side | None = None) -> Throw | None:
        """Takes each frame in turn, all of one size. Gives a throw on the frame that decides it."""
        rate = self._watcher.rate(side) if self._watcher else Rate.STEADY
        if not self._pace.is_due(at, rate):
            return None
        reduction = frame.reduction_to(WATCHED_LENGTH)
        small = frame.reduced(reduction)
        moving = bool(self._watcher and self._watcher.glances[-1].movers)
        if not self._pace.takes(at, small, moving=moving):
            return None
        self.fault = self._view.glance(at, frame, small)
        if self.fault:
            return self.interrupted(self.fault.doubt)
        self.state = after(self.state, Event.VIEW_BACK)
        if self._watcher is None:
            self._watcher = MotionWatcher(at, frame, reduction)
            return None
        glance = self._watcher.glance(at, frame)
        if glance.after_gap:
            self._view.suspect()
        if glance.movers and self.state is State.QUIET:
            self._begin_flight(self._watcher.glances[-2], side)
        if self._flight is None:
            return None
        was_in_flight = self.in_flight
        for event in self._flight.follow(self._watcher.glances, wanted, side):
            self.state = after(self.state, event)
        if self.state is not State.QUIET:
            return None
        unseen = FRAMES_LOST if was_in_flight and self._flight.has_gap else None
        return self._checked(self._end_flight(glance, unseen), at)

    def interrupted(self, why: Message) -> Throw | None:
        """For when the view is lost. Dice that were in the air must still be put to the crew."""
        throw = None
        if self._watcher and self.in_flight:
            throw = self._end_flight(self._watcher.glances[-1], why)
        self._flight = None
        self._watcher = None
        self.state = after(self.state, Event.VIEW_LOST)
        return throw.doubted(why) if throw else None

    def _begin_flight(self, before: Glance, side: Side | None) -> None:
        width = max(before.frame.size)
        plane = self._recogniser.profile.plane or learnt_plane(self._earlier_dice, width)
        landing = Landing(self._recogniser, before, self._last_seen_lying, plane)
        # A craps table keeps to one size of dice. Elsewhere any set may be thrown next.
        edges = [die.spot.edge for die in self._earlier_dice if side]
        self._flight = Flight(landing, median(edges) if edges else None)
        self.state = after(self.state, Event.STIRRED)

    def _end_flight(self, last: Glance, unseen: Message | None) -> Throw | None:
        """`unseen` is why dice may have landed without being seen, if they may."""
        assert self._flight and self._watcher
        flight = self._flight
        self._flight = None
        self._last_seen_lying = flight.landing.spots or self._last_seen_lying
        if flight.throw:
            self._watcher.forget()
            dice = flight.throw.sighting.dice
            self._earlier_dice.extend(die for die in dice if die.doubt in (None, COCKED))
            return flight.throw
        return Throw(Sighting((), unseen), flight.began, last.at, last.frame) if unseen else None

    def _checked(self, throw: Throw | None, at: float) -> Throw | None:
        """A throw is no good if the view has gone wrong since it was last inspected."""
        if throw and (throw.too_few or not throw.sighting.doubt):
            self.fault = self._view.inspect(at, throw.frame)
            if self.fault:
                return throw.doubted(self.fault.doubt)
        return throw
