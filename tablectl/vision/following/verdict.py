"""Which of the dice that have landed make a throw, and what is wrong with it, if anything."""

from collections.abc import Mapping, Sequence

from tablectl.language.message import Message
from tablectl.vision.following.arrival import Arrival, Manner
from tablectl.vision.following.path import FASTEST_PUSH, SURE_RUN
from tablectl.vision.reading.dice import EVENS, SURELY_A_DIE, Die

SIZES_DIFFER = 1.3
SIZES_OF_DICE_DIFFER = 1.55  # A lamp under a clear die makes it look larger.
UNMISTAKABLE = 0.99
HAND_SPAN = 8  # It is in edges.
SHORT = Message("doubts.short_throw")
DOUBTS = {
    Manner.APPEARED: Message("doubts.not_seen_to_roll"),
    Manner.MOVED_A_LITTLE: SHORT,
    Manner.SLID: Message("doubts.slid"),
    Manner.TUMBLED: SHORT,
    Manner.FROM_NOWHERE: Message("doubts.not_from_far_end"),
}


def thrown_together(dice: Mapping[Arrival, Die], wanted: int) -> list[Arrival]:
    """The dice that may have been thrown, with the likeliest first."""
    plain = [arrival for arrival, die in dice.items() if die.dieness > SURELY_A_DIE]
    if not plain:
        return []
    leader = max(plain, key=lambda arrival: _claim_to_lead(arrival, dice[arrival]))
    others = [one for one in dice if one is not leader and _came_with(leader, one, dice[one])]
    if leader.manner in (Manner.HANDLED, Manner.FROM_THIS_END):
        return []
    if leader.manner <= Manner.TUMBLED:
        # The stick brings the shooter the whole set to choose from.
        offered = len(others) >= wanted
        pushed_along = any(other.manner is Manner.HANDLED for other in others)
        if offered or (pushed_along and (leader.side or leader.manner is Manner.APPEARED)):
            return []
    return _without_lookalikes([leader, *others], dice, wanted)


def doubt_of(arrivals: Sequence[Arrival]) -> Message | None:
    """Why dice that are each clear may still not be a throw."""
    # A cheat slides one die, and throws the other fairly to hide it.
    if any(arrival.slid_across for arrival in arrivals):
        return DOUBTS[Manner.SLID]
    if _came_the_wrong_way(arrivals):
        return DOUBTS[Manner.FROM_NOWHERE]
    tumbled = [arrival for arrival in arrivals if arrival.manner is Manner.TUMBLED]
    if arrivals[0].manner is not Manner.THROWN and len(tumbled) < 2:
        return DOUBTS[arrivals[0].manner]
    leader, *others = arrivals
    if not all(_rolled_by_itself(one, arrivals) or _fell_beside(leader, one) for one in others):
        return Message("doubts.touched")
    return None


def _came_the_wrong_way(arrivals: Sequence[Arrival]) -> bool:
    """Dice that bounce off a wall seem to fly in from it, but more slowly than they flew at it."""
    side = arrivals[0].side
    if side is None:
        return False
    paths = [arrival.path for arrival in arrivals]
    away = [speed for path in paths for speed in path.speeds_from(side)]
    # Only the first strides count. Later ones may be a jump from one die's path to the other's.
    first_strides = (path.since_last_lost().speeds_from(side)[-2:] for path in paths)
    toward = [-speed for speeds in first_strides for speed in speeds]
    return max(toward, default=0) > max([FASTEST_PUSH, *away])


def _claim_to_lead(arrival: Arrival, die: Die) -> tuple[bool, Manner, float]:
    """A tossed chip may fly just as a die does, and then only its looks give it away."""
    unmistakable = die.dieness > UNMISTAKABLE and arrival.manner >= Manner.TUMBLED
    return unmistakable, arrival.manner, die.dieness


def _without_lookalikes(
    arrivals: list[Arrival], dice: Mapping[Arrival, Die], wanted: int
) -> list[Arrival]:
    """Once a whole set is plainly thrown, what is probably no die is a chip that fell with it."""
    likely = [one for one in arrivals if dice[one].dieness > EVENS]
    plain = all(one.manner is Manner.THROWN and dice[one].dieness > UNMISTAKABLE for one in likely)
    return likely if plain and len(likely) == wanted else arrivals


def _came_with(leader: Arrival, other: Arrival, die: Die) -> bool:
    """A chip or print that looks a little like a die is seldom of the same size and colour."""
    unmistakable = die.dieness > UNMISTAKABLE and not die.doubt
    within = SIZES_OF_DICE_DIFFER if unmistakable else SIZES_DIFFER
    stopped_long_before = other.path.rest.at < leader.path.first.at - 1
    if stopped_long_before or not other.look.has_the_size_of(leader.look, within):
        return False
    same_colour = other.look.has_the_colour_of(leader.look)
    is_plain = die.dieness > SURELY_A_DIE
    has_moved = other.manner > Manner.APPEARED
    return (same_colour and is_plain) or (has_moved and (is_plain or same_colour))


def _fell_beside(leader: Arrival, other: Arrival) -> bool:
    """In a tray, one die may drop straight from the fingers and stop while they still hide it."""
    if leader.side or other.lay_there_before or leader.path.seen_run() < SURE_RUN:
        return False
    return leader.path.passes_within(HAND_SPAN)


def _rolled_by_itself(arrival: Arrival, arrivals: Sequence[Arrival]) -> bool:
    """A die that was only uncovered may seem to have come by another die's path."""
    if arrival.manner >= Manner.MOVED_A_LITTLE:
        return True
    others = [other for other in arrivals if other is not arrival]
    taken = {step.blob for other in others for step in other.path.steps}
    own = [step.blob for step in arrival.path.steps if step.blob and step.blob not in taken]
    return sum(blob.fresh for blob in own) >= 2
