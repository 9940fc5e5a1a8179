"""The states of the throw detector, and what moves it from one to another."""

from enum import Enum, auto


class State(Enum):
    QUIET = auto()  # Nothing small is moving by itself.
    STIRRING = auto()  # Something is, so whatever comes to rest is looked at.
    FLYING = auto()  # It has gone far.
    LANDING = auto()  # A die that may have been thrown is at rest.
    BLIND = auto()  # The view has a fault.


class Event(Enum):
    STIRRED = auto()
    FLEW_FAR = auto()
    DIE_LANDED = auto()
    READ = auto()  # All the dice are at rest, and sure.
    CALMED = auto()  # Nothing more is going to land.
    VIEW_LOST = auto()
    VIEW_BACK = auto()


# An event that is not listed for a state leaves it as it is.
TRANSITIONS = {
    (State.QUIET, Event.STIRRED): State.STIRRING,
    (State.QUIET, Event.VIEW_LOST): State.BLIND,
    (State.STIRRING, Event.FLEW_FAR): State.FLYING,
    (State.STIRRING, Event.DIE_LANDED): State.LANDING,
    (State.STIRRING, Event.CALMED): State.QUIET,
    (State.STIRRING, Event.VIEW_LOST): State.BLIND,
    (State.FLYING, Event.DIE_LANDED): State.LANDING,
    (State.FLYING, Event.CALMED): State.QUIET,
    (State.FLYING, Event.VIEW_LOST): State.BLIND,
    (State.LANDING, Event.READ): State.QUIET,
    (State.LANDING, Event.CALMED): State.QUIET,
    (State.LANDING, Event.VIEW_LOST): State.BLIND,
    (State.BLIND, Event.VIEW_BACK): State.QUIET,
}


def after(state: State, event: Event) -> State:
    return TRANSITIONS.get((state, event), state)
