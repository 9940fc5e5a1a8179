"""Follows small things from frame to frame, to know how far each has travelled by itself."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tablectl.vision.box import Box

FASTEST = 5.0  # views a second
MEMORY_S = 0.6  # a stream may stall this long with the dice in the air
STILL_S = 0.1
ABRUPT = 20.0  # own lengths a second: a die does not stop dead from this, but a stream does
ESCORTED = 4  # frames of moving beside a limb, after which it is being carried


class Thing(NamedTuple):
    """A small shape in one frame."""

    box: Box
    moving: bool
    uncovered: bool  # a limb was on this place a moment ago
    beside_limb: bool
    at_edge: bool  # where a fingertip looks like a die


@dataclass(frozen=True)
class Track:
    box: Box
    began: float  # its present run
    moved_at: float
    run: float = 0.0  # in pixels, since a limb last had it
    steps: int = 0
    speed: float = 0.0
    escorted: int = 0

    def at_rest(self, at: float) -> bool:
        abrupt = self.speed > ABRUPT * self.box.length
        return at - self.moved_at >= (MEMORY_S if abrupt else STILL_S) - 1e-3


def follow(tracks: Sequence[Track], things: Sequence[Thing], at: float, view: int) -> list[Track]:
    """A track for each thing. Where shapes part, both inherit; where they meet, the longer run."""
    gone = [t for t in tracks if not any(t.box.meets(thing.box) for thing in things)]
    leapt = [track for track in gone if track.steps and at - track.moved_at < MEMORY_S]
    followed = []
    for thing in things:
        before = [track for track in tracks if track.box.meets(thing.box)]
        if thing.moving and not thing.uncovered:
            near = [t for t in leapt if _gap(t, thing) < FASTEST * view * min(at - t.moved_at, 0.1)]
            nearest = sorted(near, key=lambda track: _gap(track, thing))[:1]
            before += [track for track in nearest if not before or _gap(track, thing) < 0.08 * view]
        if before:
            followed.append(_step(max(before, key=lambda track: track.run), thing, at))
        else:
            followed.append(
                Track(thing.box, at, at, steps=int(thing.moving and not thing.uncovered))
            )
    return followed


def _step(track: Track, thing: Thing, at: float) -> Track:
    if not thing.moving:
        return replace(track, box=thing.box)
    escorted = track.escorted + 1 if thing.beside_limb else 0
    if escorted >= ESCORTED and _gap(track, thing) > 1:
        return Track(thing.box, at, at, escorted=escorted)
    # A shape that only grows or shrinks, as when a lamp beside it lights, has not travelled.
    step = track.box.shift(thing.box) * (not (thing.beside_limb or thing.at_edge))
    began, speed = track.began if track.run else at, step / max(at - track.moved_at, 1e-3)
    return Track(thing.box, began, at, track.run + step, track.steps + 1, speed, escorted)


def _gap(track: Track, thing: Thing) -> float:
    return math.dist(track.box.centre, thing.box.centre)
