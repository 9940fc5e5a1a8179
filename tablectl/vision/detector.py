"""One reading for each throw, and none for dice that are raked, pushed, set down or uncovered.

It starts from new dice at rest, and takes the movement just before as evidence of how they came.
`states.py` has the table that it follows.
"""

from collections import deque
from contextlib import suppress
from statistics import median
from typing import NamedTuple

from tablectl.language.message import Message
from tablectl.vision.following.flight import FRAMES_LOST, Flight
from tablectl.vision.following.landing import Landing
from tablectl.vision.pictures.frames import DamagedFrame, Frame
from tablectl.vision.pictures.picture import Spot
from tablectl.vision.reading.dice import COCKED, Die, Sighting
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.states import Event, State, after
from tablectl.vision.throw import Throw
from tablectl.vision.view.geometry import Geometry
from tablectl.vision.view.side import Side
from tablectl.vision.view.view_check import Fault, ViewWatch, light_fault
from tablectl.vision.watching.motion import Glance, MotionWatcher
from tablectl.vision.watching.pace import GlancePacer, Rate, rouses

WATCHED_LENGTH = 600  # The view is reduced to at most so many pixels.


class _Shot(NamedTuple):
    """A frame, and what was expected of a throw when it was taken."""

    at: float
    frame: Frame
    wanted: int
    side: Side | None


class ThrowDetector:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._pace = GlancePacer()
        self._waiting = deque[_Shot]()  # These frames have yet to be considered.
        self._view = ViewWatch(recogniser.profile.empty)
        self._watcher: MotionWatcher | None = None
        self._flight: Flight | None = None
        self._earlier_dice = deque[Die](maxlen=40)
        self._geometry: Geometry | None = None  # It is worked out again after each throw.
        self._views_seen = 0
        self._earlier_edge: float | None = None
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
        """Takes each frame in turn, all of one size. Gives a throw as soon as it is decided."""
        shot = _Shot(at, frame, wanted, side)
        if self._rate(side) is Rate.DOZING:
            return self._doze(shot)
        self._waiting.append(shot)
        return self._catch_up()

    def interrupted(self, why: Message) -> Throw | None:
        """Call it when the view is lost. Dice that were in the air must still go to the crew."""
        throw = None
        with suppress(DamagedFrame):
            throw = self._catch_up()
        self._waiting.clear()
        return self._lose_view(why) or throw

    def _doze(self, shot: _Shot) -> Throw | None:
        """Most of the time no dice are out. It glances seldom, and goes back if it missed any."""
        assert self._watcher
        if not self._pace.is_due(shot.at, Rate.DOZING):
            self._put_by(shot)
            return None
        # While this picture is held, the frame is not decoded again.
        small = shot.frame.at_most(WATCHED_LENGTH)
        is_spoilt = light_fault(small) or self._pace.is_damaged(small)
        peek = self._watcher.peek(shot.at, shot.frame)
        if not is_spoilt and not rouses(peek, self._usual_edge(shot.side)):
            self._waiting.clear()
        self._waiting.append(shot)
        return self._catch_up()

    def _put_by(self, shot: _Shot) -> None:
        """Keeps only those frames that it might have glanced at, had it not been dozing."""
        is_spaced = not self._waiting or shot.at - self._waiting[-1].at >= Rate.QUICK
        if is_spaced and self._pace.is_due(shot.at, Rate.IDLE):
            self._waiting.append(shot)

    def _catch_up(self) -> Throw | None:
        while self._waiting:
            if throw := self._consider(*self._waiting.popleft()):
                return throw
        return None

    def _usual_edge(self, side: Side | None) -> float | None:
        """A craps table keeps to one size of dice. Elsewhere any set may be thrown next."""
        return self._earlier_edge if side else None

    def _rate(self, side: Side | None) -> Rate:
        if self._watcher is None:
            return Rate.STEADY
        rate = self._pace.rate_after(self._watcher.glances[-1], side, self._usual_edge(side))
        return min(rate, Rate.IDLE) if self.state is State.LANDING else rate

    def _consider(self, at: float, frame: Frame, wanted: int, side: Side | None) -> Throw | None:
        if not self._pace.is_due(at, min(self._rate(side), Rate.IDLE)):
            return None
        reduction = frame.reduction_to(WATCHED_LENGTH)
        small = frame.reduced(reduction)
        moving = bool(self._watcher and self._watcher.glances[-1].movers)
        if not self._pace.takes(at, small, moving=moving):
            return None
        self.fault = self._view.glance(at, frame, small)
        if self.fault:
            return self._lose_view(self.fault.doubt)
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

    def _lose_view(self, why: Message) -> Throw | None:
        throw = None
        if self._watcher and self.in_flight:
            throw = self._end_flight(self._watcher.glances[-1], why)
        self._flight = None
        self._watcher = None
        self.state = after(self.state, Event.VIEW_LOST)
        return throw.doubted(why) if throw else None

    def _begin_flight(self, before: Glance, side: Side | None) -> None:
        if self._view.views != self._views_seen:
            # Dice that were seen from another place say nothing of where the camera is now.
            self._views_seen = self._view.views
            self._earlier_dice.clear()
            self._geometry = None
        if self._geometry is None:
            self._geometry = self._recogniser.geometry(before.frame.size).given(self._earlier_dice)
        landing = Landing(self._recogniser, before, self._last_seen_lying, self._geometry)
        self._flight = Flight(landing, self._usual_edge(side))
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
            self._geometry = None
            if self._earlier_dice:
                self._earlier_edge = median(die.spot.edge for die in self._earlier_dice)
            return flight.throw
        return Throw(Sighting((), unseen), flight.began, last.at, last.frame) if unseen else None

    def _checked(self, throw: Throw | None, at: float) -> Throw | None:
        """A throw is no good if the view has gone wrong since it was last inspected."""
        if throw and (throw.too_few or not throw.sighting.doubt):
            self.fault = self._view.inspect(at, throw.frame)
            if self.fault:
                return throw.doubted(self.fault.doubt)
        return throw
