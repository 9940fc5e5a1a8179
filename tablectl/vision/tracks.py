"""Follows small things from frame to frame, to know how far each has travelled by itself."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tablectl.vision.box import Box

FASTEST = 5.0  # views a second
MEMORY_S = 0.6  # a stream may stall this long with the dice in the air
STILL_S = 0.1
IN_PLACE_S = 0.8  # what flickers or spins on one spot for this long is worth a look
ABRUPT = 20.0  # own lengths a second: a die does not stop dead from this, but a stream does
SAME_AREA, SAME_SIDES = 1.7, 1.45
LANDED_AREA = 3.0
SAME_COLOUR = 45  # of 255
LONG_FLIGHT = 25  # edges: no scrap of a hand keeps a die's size so far
ESCORTED = 3  # glances of moving beside a limb, after which it is being carried


class Shape(NamedTuple):
    box: Box
    area: int
    colour: Sequence[float]

    def sized_like(self, other: "Shape") -> bool:
        one, two = self.box, other.box
        pairs = (self.area, other.area), (one.width, two.width), (one.height, two.height)
        limits = SAME_AREA, SAME_SIDES, SAME_SIDES
        return all(max(pair) <= most * min(pair) for pair, most in zip(pairs, limits, strict=True))


class Thing(NamedTuple):
    """A small shape in one frame."""

    shape: Shape
    moving: bool
    uncovered: bool  # a limb was on this place a moment ago
    beside_limb: bool
    beside_hand: bool  # and not the stick
    unlike_dice: bool  # it may be a piece of a hand: it is bulky, or only just in view


@dataclass(frozen=True)
class Track:
    shape: Shape
    began: float  # its present run
    moved_at: float
    run: float = 0.0  # in pixels, since a limb last had it
    # Dice keep their size and colour. What shows of a hand that matches the cloth does not.
    whole_run: float = 0.0
    flew_as: Shape | None = None
    steps: int = 0
    speed: float = 0.0
    escorted: int = 0
    shifted_at: float = math.inf
    from_hand: bool = False

    @property
    def box(self) -> Box:
        return self.shape.box

    def is_what_flew(self, edge: float) -> bool:
        if (then := self.flew_as) is None:
            return False
        now = self.shape  # dice may part as they stop, or gain a shadow, or lie on other print
        sized = then.area / LANDED_AREA < now.area < then.area * LANDED_AREA
        coloured = math.dist(then.colour, now.colour) < SAME_COLOUR
        return sized and (coloured or self.whole_run > LONG_FLIGHT * edge)

    def at_rest(self, at: float) -> bool:
        abrupt = self.speed > ABRUPT * self.box.length
        still = at - self.moved_at >= (MEMORY_S if abrupt else STILL_S) - 1e-3
        return still or at - self.shifted_at > IN_PLACE_S


def follow(tracks: Sequence[Track], things: Sequence[Thing], at: float, view: int) -> list[Track]:
    """A track for each thing. Where shapes part, both inherit; where they meet, the longer run."""
    gone = [t for t in tracks if not any(t.box.meets(thing.shape.box) for thing in things)]
    leapt = [track for track in gone if track.steps and at - track.moved_at < MEMORY_S]
    followed = []
    for thing in things:
        before = [track for track in tracks if track.box.meets(thing.shape.box)]
        if thing.moving and not (
            thing.uncovered
            or any(track.speed and track.moved_at > at - STILL_S for track in before)
        ):
            before += _leapt_to(thing, leapt, at, FASTEST * view, joining=bool(before))
        if before:
            followed.append(_step(max(before, key=lambda track: track.run), thing, at))
        else:
            steps = int(thing.moving and not thing.uncovered)
            followed.append(Track(thing.shape, at, at, steps=steps, from_hand=thing.beside_hand))
    return followed


def _leapt_to(
    thing: Thing, gone: Sequence[Track], at: float, fastest: float, *, joining: bool
) -> list[Track]:
    """The nearest that could have. To join a shape that was there, it must have been as fast."""

    def reach(track: Track) -> float:
        speed = min(fastest, 1.5 * track.speed + fastest / 8) if joining else fastest
        return speed * min(at - track.moved_at, 0.15)

    gaps = [(thing.shape.box.gap(*track.box.centre), track) for track in gone]
    return [track for gap, track in sorted(gaps, key=lambda g: g[0]) if gap < reach(track)][:1]


def _step(track: Track, thing: Thing, at: float) -> Track:
    if not thing.moving:
        return replace(track, shape=thing.shape)
    # A shape that only grows or shrinks, as when a lamp beside it lights, has not travelled.
    shift = track.box.shift(thing.shape.box)
    escorted = track.escorted + 1 if thing.beside_limb else 0
    if escorted >= ESCORTED and shift:
        return Track(thing.shape, at, at, escorted=escorted, from_hand=thing.beside_hand)
    free = not (thing.beside_limb or thing.unlike_dice)
    step = shift if free else 0
    whole = step and thing.shape.sized_like(track.shape)
    return replace(
        track,
        shape=thing.shape,
        began=track.began if track.run else at,
        moved_at=at,
        run=track.run + step,
        whole_run=track.whole_run + (step if whole else 0),
        flew_as=thing.shape if whole else track.flew_as,
        steps=track.steps + 1,
        speed=step / max(at - track.moved_at, 1e-3),
        escorted=escorted,
        shifted_at=at if shift > track.box.length / 8 else min(track.shifted_at, at),
    )
