"""The dice that have come to rest since something began to move, and how each one came."""

import math
import weakref
from collections.abc import Sequence
from functools import partial

from tablectl.vision.following.arrival import Arrival, Top
from tablectl.vision.following.likeness import Appearance
from tablectl.vision.following.path import Waypoint
from tablectl.vision.following.tracing import trace
from tablectl.vision.pictures.box import Box
from tablectl.vision.pictures.picture import Picture, Spot
from tablectl.vision.reading.changes import lies_as_in
from tablectl.vision.reading.dice import COVERED, SURELY_A_DIE, Die, Sighting
from tablectl.vision.reading.mirror import reflections
from tablectl.vision.reading.recogniser import Recogniser
from tablectl.vision.view.geometry import Geometry
from tablectl.vision.view.side import Side
from tablectl.vision.watching.motion import MEMORY_S, REST_S, Glance

UNMOVED = 0.25  # These two are in edges.
NUDGED = 1.2
# These two are roughly the sines of angles.
SAME_TILT = 0.25
TIPPED = 0.4


class Landing:
    def __init__(
        self, recogniser: Recogniser, before: Glance, known: Sequence[Spot], geometry: Geometry
    ) -> None:
        """`before` is the last glance of the quiet table. `known` is where dice were lying."""
        self._recogniser = recogniser
        self._before = before
        self._known = known
        self._geometry = geometry
        # A frame is decoded only once for as long as its picture is held.
        self._before_picture: Picture | None = None
        self._picture: Picture | None = None
        self.dice: dict[Arrival, Die] = {}  # Each is as it was last read.

    @property
    def since(self) -> float:
        return self._before.at

    @property
    def spots(self) -> list[Spot]:
        return [die.spot for die in self.dice.values()]

    def search(
        self, glances: Sequence[Glance], boxes: list[Box], edge: float | None, side: Side | None
    ) -> bool:
        """Looks for more dice in these boxes of the last glance, and says whether it found any."""
        picture = self._picture = glances[-1].frame.whole()
        earlier = partial(self._earlier_picture, glances)
        found = self._recogniser.dice_in(picture, boxes, self._geometry, earlier, edge=edge)
        lying = [arrival.die.spot for arrival in self.dice]
        new = [die for die in found if all(die.spot.apart(spot) > UNMOVED for spot in lying)]
        for die in new:
            look = Appearance.of(die.spot, picture)
            path = trace(die.spot, look, glances)
            lay_there = any(die.spot.apart(spot) < NUDGED for spot in self._known)
            # A loop of references would hold the throw's frames until Python's next full sweep.
            top_at = partial(Landing._top_at, weakref.proxy(self), die)
            self.dice[Arrival(die, glances[-1].at, lay_there, look, path, side, top_at)] = die
        return bool(new)

    def read_again(self, now: Glance) -> None:
        """Dice that have been knocked away or covered are dropped."""
        picture = self._picture = now.frame.whole()
        lying: dict[Arrival, Die] = {}
        for arrival in reversed(self.dice):
            first = arrival.die
            is_new = arrival.found_at == now.at
            way_up = self.dice[arrival].way_up
            die = first if is_new else self._recogniser.read_at(picture, first.spot, way_up)
            unmoved = die.spot.apart(first.spot) < UNMOVED
            alone = all(die.spot.apart(other.spot) > 2 * UNMOVED for other in lying.values())
            if unmoved and alone and die.dieness > first.dieness / 2:
                lying[arrival] = die
        arrivals = list(reversed(lying))
        dice = self._recogniser.turned_to_agree(reversed(lying.values()), picture, self._geometry)
        self.dice = dict(zip(arrivals, dice, strict=True))

    def real_dice(self) -> dict[Arrival, Die]:
        """The dice, without their reflections in the mirror."""
        assert self._picture is not None
        images = reflections(list(self.dice.values()), self._picture)
        return {arrival: die for arrival, die in self.dice.items() if die not in images}

    def sighting(self, arrivals: Sequence[Arrival]) -> Sighting:
        dice = [self.dice[arrival] for arrival in arrivals]
        return self._recogniser.judge(dice, self._geometry)

    def lay_still(self, arrivals: Sequence[Arrival], glances: Sequence[Glance]) -> bool:
        """Whether an earlier frame shows each die just as it is now, and reads the same."""
        now = glances[-1]
        then = next((one for one in reversed(glances) if now.at - one.at >= REST_S), glances[0])
        dice = [self.dice[arrival] for arrival in arrivals]
        picture = now.frame.whole()
        earlier = then.frame.whole()
        if not all(lies_as_in(die.spot, picture, earlier) for die in dice):
            return False
        clear = [die for die in dice if not die.doubt]
        read_then = [self._recogniser.read_at(earlier, die.spot, die.way_up) for die in clear]
        return [die.face for die in read_then] == [die.face for die in clear]

    def _top_at(self, die: Die, step: Waypoint) -> Top:
        assert step.blob
        picture = step.glance.frame.whole()
        found = self._recogniser.dice_in(
            picture, [step.blob.box], self._geometry, edge=die.spot.edge
        )
        sights = [sight for sight in found if sight.dieness > SURELY_A_DIE]
        level = [sight for sight in sights if math.dist(sight.tilt, die.tilt) < SAME_TILT]
        if any(sight.face == die.face for sight in level):
            return Top.SAME
        # A fellow that was pushed along beside it may be in the same blob.
        resting_faces = {other.face for other in self.dice.values()}
        strangers = [sight for sight in level if sight.face not in resting_faces]
        # A finger on a die makes it seem to lean.
        bare = [sight for sight in sights if sight.doubt != COVERED]
        tipped = any(math.dist(sight.tilt, die.tilt) > TIPPED for sight in bare)
        turned = tipped or any(not sight.doubt for sight in strangers)
        return Top.OTHER if turned else Top.UNCLEAR

    def _earlier_picture(self, glances: Sequence[Glance]) -> Picture:
        """At a busy table something may be moving for minutes on end."""
        if glances[0].at - self._before.at > MEMORY_S:
            self._before = glances[0]
            self._before_picture = None
        if self._before_picture is None:
            self._before_picture = self._before.frame.whole()
        return self._before_picture
