"""One spell of movement: where to look for dice, when to give up, and the throw so far."""

from collections.abc import Sequence

from tablectl.language.message import Message
from tablectl.vision.following.arrival import Arrival, Manner
from tablectl.vision.following.landing import Landing
from tablectl.vision.following.verdict import doubt_of, thrown_together
from tablectl.vision.pictures.box import Box
from tablectl.vision.reading.dice import Sighting
from tablectl.vision.reading.recogniser import wrong_number
from tablectl.vision.states import Event
from tablectl.vision.throw import Throw
from tablectl.vision.view.side import Side
from tablectl.vision.watching.activity import Activity
from tablectl.vision.watching.blobs import Blob
from tablectl.vision.watching.motion import REST_S, Glance

CALM_S = 0.55
CALM_FOR_A_MISSING_DIE_S = 0.9  # It may yet bounce back into view.
WAIT_FOR_ANOTHER_S = 1.0  # Something just like the dice may still be rolling.
LONGEST_LANDING_S = 4.0
LONGEST_ROLL_S = 1.5  # Dice have stopped this long after the last fast stretch of a flight.
SWEEP_EVERY_S = 0.2
MOVES_AT_A_CRAPS_END = 3  # No throw comes to rest there in fewer glances.
FRAMES_LOST = Message("doubts.frames_lost")


class Flight:
    def __init__(self, landing: Landing, usual_edge: float | None) -> None:
        self.landing = landing
        self.began = landing.since
        self.has_gap = False
        self.throw: Throw | None = None  # The crew would be told this if it ended now.
        self._usual_edge = usual_edge
        self._activity = Activity(self.began)
        self._thrown: list[Arrival] = []
        self._was_a_throw = False
        self._swept_at = self.began
        self._was_awaiting = False  # When the dice were last looked at, another was rolling.
        self._landed_at: float | None = None
        self._lost_at: float | None = None  # When a full set of dice ceased to be one.

    @property
    def has_flown_far(self) -> bool:
        return self._activity.flew_at is not None

    @property
    def _edge(self) -> float | None:
        return self._thrown[0].look.edge if self._thrown else self._usual_edge

    def follow(self, glances: Sequence[Glance], wanted: int, side: Side | None) -> list[Event]:
        """Takes in the last of these glances, and says what holds after it."""
        now = glances[-1]
        self.has_gap |= now.after_gap
        self._activity.note(now.at, self._movers(now))
        boxes = self._places_to_look(glances, wanted, side)
        found = bool(boxes) and self.landing.search(glances, boxes, self._edge, side)
        if found or self._needs_another_look(now, wanted):
            self.landing.read_again(now)
            self._reconsider(glances, wanted)
        holds = {
            Event.FLEW_FAR: self.has_flown_far,
            Event.DIE_LANDED: self.throw is not None,
            Event.READ: self._is_read(now),
            Event.CALMED: self._is_calm(now.at, wanted),
        }
        return [event for event in holds if holds[event]]

    def _needs_another_look(self, now: Glance, wanted: int) -> bool:
        """A die that is rocking, or has a shadow crossing it, may be clear at the next glance."""
        if not self._thrown or self._awaits_another_die(now):
            return False
        return len(self._thrown) >= wanted or self._was_awaiting

    def _movers(self, glance: Glance) -> list[Blob]:
        """Once a die has landed, only what could be another."""
        if not self._thrown:
            return glance.movers
        return [blob for blob in glance.movers if self._thrown[0].look.is_plainly(blob)]

    def _places_to_look(
        self, glances: Sequence[Glance], wanted: int, side: Side | None
    ) -> list[Box]:
        """Each look needs a frame decoded in full, which costs more than a glance."""
        now = glances[-1]
        previous = glances[-2]
        blobs = [blob for blob in now.blobs if not blob.is_a_speck(self._edge)]
        missing = 0 < len(self._thrown) < wanted
        if missing and not self._movers(now) and now.at - self._swept_at > SWEEP_EVERY_S:
            # The missing die may lie against a hand, or against a chip that is still moving.
            self._swept_at = now.at
            return [blob.box for blob in blobs]
        flew_at = self._activity.flew_at
        expecting = self.has_gap or (flew_at is not None and now.at - flew_at < LONGEST_ROLL_S)
        least_moves = MOVES_AT_A_CRAPS_END if side and not expecting else 1
        return [
            blob.box
            for blob in blobs
            if previous.at < blob.still_since + REST_S <= now.at and blob.moves >= least_moves
        ]

    def _reconsider(self, glances: Sequence[Glance], wanted: int) -> None:
        at = glances[-1].at
        were_thrown = self._thrown
        self._was_awaiting = False
        self._thrown = thrown_together(self.landing.real_dice(), wanted)
        # A whole set that plainly flew is a throw, whatever the stick brings to it afterwards.
        if len(were_thrown) >= wanted and were_thrown[0].manner is Manner.THROWN:
            self._was_a_throw = True
        still_lie_there = any(arrival in self.landing.dice for arrival in were_thrown)
        if not self._thrown and still_lie_there and not self._was_a_throw:
            self.throw = None  # The dice that have joined them show that it was no throw.
        most = len(self.throw.sighting.dice) if self.throw else 0
        if self.throw and len(self._thrown) < most:
            # The crew are shown the picture with the most dice in it.
            if most <= wanted:
                self.throw = self.throw.doubted(Message("doubts.moved_too_soon"))
            if most >= wanted:
                self._lost_at = self._lost_at or at
        elif self._thrown:
            self._lost_at = None
            self._landed_at = self._landed_at or at
            self.throw = self._throw_as_it_lies(glances, wanted)

    def _throw_as_it_lies(self, glances: Sequence[Glance], wanted: int) -> Throw:
        now = glances[-1]
        thrown = self._thrown
        rested = max(arrival.path.rest.at for arrival in thrown)
        sighting = self.landing.sighting(thrown)
        doubt = sighting.doubt or doubt_of(thrown)
        if len(thrown) > wanted:
            doubt = wrong_number(len(thrown), wanted)
        if doubt and self.has_gap:
            doubt = FRAMES_LOST
        # The proof that dice lie still is costly, and of no use until the last has stopped.
        self._was_awaiting = self._awaits_another_die(now)
        is_still = not self._was_awaiting and self.landing.lay_still(thrown, glances)
        self._activity.prolong(rested if is_still else now.at)
        if not is_still:
            doubt = doubt or Message("doubts.not_still")
        too_few = not doubt and len(thrown) < wanted
        return Throw(
            Sighting(sighting.dice, wrong_number(len(thrown), wanted) if too_few else doubt),
            began=min(arrival.path.first.at for arrival in thrown),
            rested=rested,
            frame=now.frame,
            too_few=too_few,
            came_from=thrown[0].path.side_of_entry(),
        )

    def _is_read(self, now: Glance) -> bool:
        if not self.throw or self.throw.sighting.doubt:
            return False
        return not self._awaits_another_die(now)

    def _awaits_another_die(self, now: Glance) -> bool:
        rested = max(arrival.path.rest.at for arrival in self._thrown)
        if now.at - rested > WAIT_FOR_ANOTHER_S:
            return False
        unsettled = [blob for blob in now.blobs if now.at < blob.still_since + REST_S]
        return any(map(self._is_another_die, unsettled))

    def _is_another_die(self, blob: Blob) -> bool:
        if any(blob.gap(spot.x, spot.y) == 0 for spot in self.landing.spots):
            return False
        leader = self._thrown[0]
        sights = [step.blob for step in leader.path.steps if step.blob]
        same_size = bool(sights) and 0.6 < blob.area / sights[0].area < 1.5
        return same_size and leader.look.is_plainly(blob)

    def _is_calm(self, at: float, wanted: int) -> bool:
        if self._landed_at and at - self._landed_at > LONGEST_LANDING_S:
            return True
        if self._lost_at:
            return at - self._lost_at > CALM_S
        missing = 0 < len(self._thrown) < wanted
        return at - self._activity.moved_at > (CALM_FOR_A_MISSING_DIE_S if missing else CALM_S)
