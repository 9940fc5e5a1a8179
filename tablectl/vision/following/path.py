"""The way that a die came to its place of rest. Distances are in its own edges."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tablectl.vision.pictures.picture import turned_axes
from tablectl.vision.view.side import Side
from tablectl.vision.watching.blobs import Blob
from tablectl.vision.watching.motion import Glance

# These three are distances from a die's middle to a hand or stick.
TOUCHING = 0.9
BY_A_HAND = 2
RELEASED_WITHIN = 6  # By then, a die that a hand has thrown has been seen clear of it.

LEAST_MOVE = 0.5
GLIDE = 1.5  # A die that was pushed may glide on so far.
SURE_RUN = 2.5
FASTEST_PUSH = 60  # It is in edges a second.
LONGEST_PAUSE_S = 0.1
LONG_SLIDE = 10
STEPS_IN_A_SLIDE = 4
SLIDE_STRAYS = 0.02  # Perspective and the lens bend a slide by this share of its length.


class Waypoint(NamedTuple):
    """A place where the die was seen."""

    glance: Glance
    before: Glance  # This is the glance before that one.
    x: float
    y: float
    blob: Blob | None  # There is none at the place of rest.
    to_limbs: float  # This is the distance to the nearest hand or stick, in the glance before.

    @property
    def at(self) -> float:
        return self.glance.at

    def pixels_to(self, other: "Waypoint") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)


@dataclass(frozen=True)
class Path:
    steps: list[Waypoint]  # They go backwards from the place of rest.
    edge: float  # It is in pixels.

    @property
    def first(self) -> Waypoint:
        return self.steps[-1]

    @property
    def rest(self) -> Waypoint:
        return self.steps[0]

    def reach(self, step: Waypoint) -> float:
        """How far a step is from the place of rest. A blob of several dice has a false middle."""
        to_middle = step.pixels_to(self.rest) / self.edge
        if step.blob is None:
            return to_middle
        return min(to_middle, step.blob.gap(self.rest.x, self.rest.y) / self.edge + 1)

    def to_side(self, side: Side, step: Waypoint) -> float:
        width, height = step.glance.frame.size
        gaps = {
            Side.LEFT: step.x,
            Side.RIGHT: width - step.x,
            Side.TOP: step.y,
            Side.BOTTOM: height - step.y,
        }
        return gaps[side] / self.edge

    def passes_within(self, edges: float) -> bool:
        """Whether it was ever so near a hand or stick."""
        return any(step.to_limbs < edges for step in self.steps)

    def free_steps(self) -> list[Waypoint]:
        """The steps, cut short if near its rest the die was held or it stopped dead."""
        for index, (step, earlier) in enumerate(pairwise(self.steps)):
            if self.reach(step) >= SURE_RUN:
                break
            if step.to_limbs < TOUCHING or self._stopped_dead(step, earlier):
                return self.steps[: index + 1]
        return self.steps

    def open_steps(self) -> list[Waypoint]:
        """The free steps that are not on the edge of shade, which might be a hand."""
        return [step for step in self.free_steps() if not (step.blob and step.blob.by_shade)]

    def seen_run(self) -> float:
        """How far from its rest it was seen in the open."""
        return max(map(self.reach, self.open_steps()))

    def free_run(self) -> float:
        """How far from its rest it began. There is no limit to a run from outside the view."""
        run = self.seen_run()
        first = self.free_steps()[-1]
        at_border = min(self.to_side(side, first) for side in Side) < GLIDE
        if first.to_limbs > BY_A_HAND and (
            at_border or (first is self.first and self.side_of_entry())
        ):
            return math.inf
        let_go = first.to_limbs < self.unseen_start()
        return run + min(first.to_limbs, run) if let_go else run

    def unseen_start(self) -> float:
        """The most that it can have gone before it was first seen."""
        strides = (later.pixels_to(step) for later, step in pairwise(self.steps[-3:]))
        return 2 + 2 * max(strides, default=0) / self.edge

    def is_fast(self) -> bool:
        """Whether it went faster than anyone pushes a die, in more than one step."""
        speeds = (
            later.pixels_to(step) / self.edge / (later.at - step.at)
            for later, step in pairwise(self.steps)
        )
        return sum(speed > FASTEST_PUSH for speed in speeds) > 1

    def is_a_long_slide(self) -> bool:
        """Whether it ran straight and slowed evenly, as friction alone would have it.

        Each corner that a tumbling die strikes turns it aside, and takes speed from it all at once.
        """
        steps = [step for step in self.steps if step.pixels_to(self.rest) > LEAST_MOVE * self.edge]
        ways = (
            np.array([(step.x - self.rest.x, step.y - self.rest.y) for step in steps]) / self.edge
        )
        if len(steps) < STEPS_IN_A_SLIDE or np.hypot(*ways[-1]) < LONG_SLIDE:
            return False
        along, aside = (ways @ turned_axes(math.atan2(ways[-1, 1], ways[-1, 0]))).T
        # Under even braking, the root of the way still to go falls in step with the time.
        times = np.array([step.at - self.rest.at for step in steps])
        roots = np.sqrt(np.abs(along))
        braked = np.polyval(np.polyfit(times, roots, 1, w=roots), times) ** 2
        strays = np.hypot(along - braked, aside)
        return bool(strays.max() < LEAST_MOVE + SLIDE_STRAYS * along[-1])

    def flew_in_from(self, side: Side) -> bool:
        return any(self._enters(side, step, later) for later, step in pairwise(self.steps))

    def speeds_from(self, side: Side) -> list[float]:
        """They are in edges a second, from sights in two glances running. Toward it is negative."""
        return [
            (self.to_side(side, later) - self.to_side(side, step)) / (later.at - step.at)
            for later, step in pairwise(self.steps)
            if later.before is step.glance
        ]

    def since_last_lost(self) -> "Path":
        """What was seen before the die was last lost for a while may have been something else."""
        for count, (later, step) in enumerate(pairwise(self.steps), 1):
            if later.before.at - step.at > LONGEST_PAUSE_S:
                return Path(self.steps[:count], self.edge)
        return self

    def side_of_entry(self) -> Side | None:
        sides = filter(self.flew_in_from, Side)
        return max(sides, key=lambda side: self.longest_leg_from(side)[0], default=None)

    def longest_leg_from(self, side: Side) -> tuple[float, Waypoint]:
        """The furthest that it went away from that side, and the step that it did so from."""
        legs = []
        furthest = 0.0
        for step in self.steps:
            furthest = max(furthest, self.to_side(side, step))
            legs.append((furthest - self.to_side(side, step), step))
        return max(legs, key=lambda leg: leg[0])

    def _enters(self, side: Side, step: Waypoint, later: Waypoint) -> bool:
        """Whether it was heading in from that side, so fast that it was out of view just before."""
        gap = self.to_side(side, step)
        inward = self.to_side(side, later) - gap
        if inward < max(LEAST_MOVE, later.pixels_to(step) / self.edge / 2):
            return False
        stride = inward / (later.at - step.at) * (step.at - step.before.at)
        if gap < GLIDE + stride:
            return step.to_limbs > TOUCHING
        # It may be lost in one glance, as it is at its faintest when it is fastest.
        seen_next = later.before is step.glance
        is_swift = seen_next and inward > 1
        return is_swift and gap < GLIDE + 2.2 * stride and step.to_limbs > RELEASED_WITHIN

    def _stopped_dead(self, step: Waypoint, earlier: Waypoint) -> bool:
        """Whether it came briskly and then did nothing for a while, as when it is set down."""
        was_brisk = earlier.blob is not None and earlier.blob.fresh
        paused = step.before.at - earlier.at > LONGEST_PAUSE_S
        return was_brisk and paused and not self.is_fast()
