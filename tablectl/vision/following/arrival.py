"""Says from a die's path how it came to lie where it does. Distances are in its own edges."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cached_property

from tablectl.vision.following.likeness import Appearance
from tablectl.vision.following.path import (
    BY_A_HAND,
    GLIDE,
    LEAST_MOVE,
    RELEASED_WITHIN,
    SURE_RUN,
    Path,
    Waypoint,
)
from tablectl.vision.reading.dice import Die
from tablectl.vision.view.side import Side

PUSHED_WITHIN = 4  # A stick may push a die from this far away, by way of several others.
SMALL_TOSS = 7
LONGEST_WARM_UP = 25  # A shooter's own wall is about half a metre from his hand.
ENOUGH_SIGHTS = 3


class Top(Enum):
    """What a die showed on its way, beside what it shows at rest."""

    SAME = auto()
    OTHER = auto()
    UNCLEAR = auto()


class Manner(IntEnum):
    """These are in rising order of how much each says about the dice that came with it."""

    HANDLED = auto()  # It was raked, pushed, set down, uncovered or nudged.
    APPEARED = auto()  # It was not seen to get there.
    MOVED_A_LITTLE = auto()
    SLID = auto()  # It went a long way with the same face up.
    TUMBLED = auto()  # Only a short way, but it turned over by itself.
    FROM_NOWHERE = auto()  # It rolled, at a craps end, and where it came from is not known.
    FROM_THIS_END = auto()  # It rolled, at a craps end, from a hand there.
    THROWN = auto()


@dataclass(frozen=True, eq=False)
class Arrival:
    die: Die  # This is as it was first read.
    found_at: float
    lay_there_before: bool  # It lay there, or close by.
    look: Appearance
    path: Path
    side: Side | None  # That throws must come from.
    top_at: Callable[[Waypoint], Top]  # Each call decodes a frame.

    @cached_property
    def manner(self) -> Manner:
        path = self.path
        run = path.free_run()
        moved = path.seen_run() > LEAST_MOVE
        if run >= SURE_RUN and moved:
            return self._manner_of_a_long_run()
        if self.lay_there_before:
            return Manner.HANDLED
        if self.side and path.flew_in_from(self.side) and path.is_fast():
            return Manner.APPEARED  # It seems to have been thrown, and stopped against a hand.
        # In a tray, a hand may hide all but the last turn of a roll.
        tops = set() if self.side else set(map(self.top_at, self._clear_sights()[-2:]))
        if Top.OTHER in tops:
            return Manner.THROWN if path.seen_run() >= GLIDE else Manner.TUMBLED
        if tops == {Top.UNCLEAR}:
            return Manner.MOVED_A_LITTLE
        if path.passes_within(PUSHED_WITHIN):
            return Manner.HANDLED
        return Manner.MOVED_A_LITTLE if moved else Manner.APPEARED

    @cached_property
    def slid_across(self) -> bool:
        """A fast die is too blurred to read, so only its path and its last moments can tell."""
        if self.side and max(self.path.speeds_from(self.side), default=0) <= 0:
            return False  # It was seen only on its way back from the wall.
        if not self.path.is_a_long_slide():
            return False
        return Top.OTHER not in map(self.top_at, self._clear_sights()[:ENOUGH_SIGHTS])

    def _manner_of_a_long_run(self) -> Manner:
        if not self._was_what_moved():
            return Manner.APPEARED
        if self.side and not self.path.flew_in_from(self.side):
            return _manner_at_a_craps_end(self.path, self.side)
        return Manner.SLID if self._slid() else Manner.THROWN

    def _was_what_moved(self) -> bool:
        """A hand of the cloth's own colour shows only in scraps, which can make a path too."""
        path = self.path
        away = [step.blob for step in path.open_steps() if step.blob and path.reach(step) >= GLIDE]
        nearest = away[: 2 * ENOUGH_SIGHTS - 1]
        if len(nearest) < ENOUGH_SIGHTS:
            return any(self.top_at(step) is not Top.UNCLEAR for step in self._clear_sights())
        if sum(map(self.look.is_plainly, nearest)) > len(nearest) / 2:
            return True
        # A die that flew in and rolled among chips makes one blob with them, but can still be read.
        flew_in = self.side is not None and path.flew_in_from(self.side)
        last_steps = [step for step in path.steps if step.blob][:ENOUGH_SIGHTS]
        return flew_in and Top.OTHER in map(self.top_at, last_steps)

    def _slid(self) -> bool:
        if self.slid_across:
            return True
        if self.path.is_fast():
            return False
        away = [step for step in self._clear_sights() if self.path.reach(step) >= SURE_RUN]
        furthest = max(self.path.free_steps(), key=self.path.reach)
        tops = set(map(self.top_at, away[:1] + away[-1:] or [furthest]))
        return Top.SAME in tops and Top.OTHER not in tops

    def _clear_sights(self) -> list[Waypoint]:
        """The steps at which it was plainly the die, with no finger on it."""
        steps = self.path.free_steps()
        return [step for step in steps if step.blob and self.look.is_plainly(step.blob)]


def _manner_at_a_craps_end(path: Path, side: Side) -> Manner:
    """Judges a die that rolled, but was not seen to enter the view from the far end."""
    leg, start = path.longest_leg_from(side)
    if leg > LONGEST_WARM_UP:
        return Manner.FROM_NOWHERE if start.to_limbs < RELEASED_WITHIN else Manner.THROWN
    # Silence needs more than a hand nearby, since dice may fly in between two glances.
    first = path.first
    only_came_back = leg < GLIDE and max(map(path.reach, path.steps)) > SMALL_TOSS
    could_have_entered = path.to_side(side, first) < path.unseen_start()
    if only_came_back or (could_have_entered and first.to_limbs > BY_A_HAND):
        return Manner.FROM_NOWHERE
    from_a_hand = min(start.to_limbs, first.to_limbs) < RELEASED_WITHIN
    over_a_rail = any(path.to_side(other, first) < BY_A_HAND for other in Side if other != side)
    return Manner.FROM_THIS_END if from_a_hand or over_a_rail else Manner.FROM_NOWHERE
