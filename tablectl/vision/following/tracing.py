"""Traces a die at rest back through the last few seconds, to find the way that it came.

Following everything forwards goes astray on a crowded table, where a die may cross a third of the
view between two glances. Going backwards starts from the one certain place, with the die's size and
colour known, and can weigh every way at once.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from tablectl.vision.following.likeness import Appearance
from tablectl.vision.following.path import BY_A_HAND, Path, Waypoint
from tablectl.vision.pictures.picture import Spot
from tablectl.vision.watching.blobs import Blob
from tablectl.vision.watching.motion import Glance

# Speeds are in edges a second. Each is given at rest, and by how much it was more a second earlier.
USUAL_SPEED = (6, 80)
GREATEST_SPEED = (15, 300)
FASTEST = 500  # This is about 10 metres a second.

# A way is scored by the blobs that it explains, less what it has to suppose.
FOR_A_FRESH_BLOB = 2.6
FOR_A_SLOW_BLOB = 0.6
AGAINST_ODDNESS = 2.0
AGAINST_PASSING_A_HAND = 2.0  # More likely the hand let it go.
AGAINST_A_SECOND_UNSEEN = 8.0
LONGEST_UNSEEN_S = 0.55
SLOWS_WITHIN = 4  # A thrown die dawdles only within this many edges of its rest.
LONGEST_LAST_STEP = 2  # It is in edges.
LONGEST_UNDER_A_HAND = 7
BLOBS_TRIED = 6  # So many are tried in each glance.


@dataclass(frozen=True)
class _Way:
    """One possible path, from a step onwards to the place of rest."""

    score: float
    step: Waypoint
    later: "_Way | None"
    rested: float


def trace(spot: Spot, look: Appearance, glances: Sequence[Glance]) -> Path:
    """`glances` are in order, and at least two."""
    return Path(_Tracer(spot, look, list(glances)).best_steps(), look.edge)


class _Tracer:
    def __init__(self, spot: Spot, look: Appearance, glances: list[Glance]) -> None:
        self._spot = spot
        self._look = look
        self._glances = glances
        self._limbs = _limbs_in(glances, look)

    def best_steps(self) -> list[Waypoint]:
        arrivals = self._possible_arrivals()
        rests = {index: self._step(index, self._spot.x, self._spot.y, None) for index in arrivals}
        best = _Way(0, rests[min(rests)], None, rests[min(rests)].at)
        ways: list[_Way] = []
        for index in range(max(rests) - 1, 0, -1):
            if rest := rests.get(index + 1):
                ways.append(_Way(0, rest, None, rest.at))
            at = self._glances[index].at
            ways = [way for way in ways if way.step.at - at <= LONGEST_UNSEEN_S]
            if self._glances[index + 1].after_gap or (not ways and index < min(rests)):
                break
            ways += self._ways_through(index, ways)
            best = max([best, *ways], key=lambda way: way.score)
        return _steps_of(best)

    def _possible_arrivals(self) -> list[int]:
        """The first glance in which the die lay where it lies, or all that a limb kept it from."""
        spot = self._spot
        hidden = []
        earliest = None
        for index in range(len(self._glances) - 1, 0, -1):
            blobs = self._glances[index].blobs
            there = [blob for blob in blobs if blob.gap(spot.x, spot.y) < spot.edge / 3]
            if there:
                earliest = index
            elif earliest:
                break
            if any(blob in self._limbs[index] for blob in there):
                hidden.append(index)
            elif any(blob.moving for blob in there):
                break
        return [*hidden, earliest or len(self._glances) - 1]

    def _step(self, index: int, x: float, y: float, blob: Blob | None) -> Waypoint:
        gap = min((limb.gap(x, y) for limb in self._limbs[index - 1]), default=math.inf)
        glance = self._glances[index]
        before = self._glances[index - 1]
        return Waypoint(glance, before, x, y, blob, gap / self._look.edge)

    def _ways_through(self, index: int, ways: list[_Way]) -> list[_Way]:
        """For each likely blob of one glance, the best of the ways that lead back to it."""
        blobs = self._glances[index].blobs
        movers = [blob for blob in blobs if blob.moving and blob not in self._limbs[index]]
        oddness = {blob: self._look.oddness(blob) for blob in movers}
        next_at = self._glances[index + 1].at
        hopes = [
            (way.score - AGAINST_A_SECOND_UNSEEN * (way.step.at - next_at), way) for way in ways
        ]
        hopes.sort(key=lambda pair: -pair[0])
        found = []
        for blob in sorted(movers, key=oddness.__getitem__)[:BLOBS_TRIED]:
            step = self._step(index, blob.x, blob.y, blob)
            score = -math.inf
            later = None
            for hope, way in hopes:
                if hope <= score:
                    break  # A step only ever costs, so no way after this one can do better.
                if (scored := hope - self._cost(step, way)) > score:
                    score = scored
                    later = way
            if later:
                worth = self._worth(blob) - AGAINST_ODDNESS * oddness[blob]
                found.append(_Way(score + worth, step, later, later.rested))
        return found

    def _worth(self, blob: Blob) -> float:
        if blob.fresh:
            return FOR_A_FRESH_BLOB if blob.is_loose else FOR_A_FRESH_BLOB / 2
        near_rest = blob.gap(self._spot.x, self._spot.y) < SLOWS_WITHIN * self._look.edge
        return FOR_A_SLOW_BLOB if near_rest else 0

    def _cost(self, step: Waypoint, way: _Way) -> float:
        assert step.blob
        later = way.step
        edge = self._look.edge
        seconds = later.at - step.at
        to_go_s = way.rested - step.at
        # A die does not stop dead. What comes from further off is some other thing going by.
        last_step = LONGEST_LAST_STEP if later.to_limbs > 0 else LONGEST_UNDER_A_HAND
        if later.blob is None and step.blob.gap(later.x, later.y) > last_step * edge:
            return math.inf
        edges = step.pixels_to(later) / edge
        if edges > 2 + min(GREATEST_SPEED[0] + GREATEST_SPEED[1] * to_go_s, FASTEST) * seconds:
            return math.inf
        usual = 0.5 + (USUAL_SPEED[0] + USUAL_SPEED[1] * to_go_s) * seconds
        surprise = min(edges, _off_course(step, way) / edge) / usual
        by_a_hand = later.to_limbs < BY_A_HAND
        return math.log1p(surprise**2) + AGAINST_PASSING_A_HAND * by_a_hand


def _limbs_in(glances: list[Glance], look: Appearance) -> list[list[Blob]]:
    """A hand or stick stays for more than one glance. A fast die's streak does not."""
    large = [[blob for blob in glance.blobs if look.is_too_large(blob)] for glance in glances]
    limbs = []
    for index, blobs in enumerate(large):
        beside = [*(large[index - 1] if index else []), *chain(*large[index + 1 : index + 2])]
        limbs.append([blob for blob in blobs if any(blob.box.meets(one.box) for one in beside)])
    return limbs


def _off_course(step: Waypoint, way: _Way) -> float:
    """How far a step is from where the die would have been, had it kept its speed and heading."""
    if way.later is None:
        return math.inf
    later = way.step
    latest = way.later.step
    back = (later.at - step.at) / (latest.at - later.at)
    x = later.x + (later.x - latest.x) * back
    y = later.y + (later.y - latest.y) * back
    return math.hypot(step.x - x, step.y - y)


def _steps_of(way: _Way | None) -> list[Waypoint]:
    steps = []
    while way:
        steps.append(way.step)
        way = way.later
    return steps[::-1]
