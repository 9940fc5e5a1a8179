"""What needs a supervisor's PIN, at a table that has supervisors."""

from collections.abc import Sequence

from tablectl.rules.commands import Turn
from tablectl.table.commands import Command, Count, Envelope, SetLimits, SupervisedCommand
from tablectl.table.events import Event, Played, SlipUndone, TakingBack


def needs_supervisor(command: Command, envelope: Envelope, events: Sequence[Event]) -> bool:
    if any(map(_changes_thrower, events)):
        return True
    last = events[-1]
    if isinstance(last, TakingBack) and last.taken_back.was_open:
        # The crew may answer an open blank as they may any throw. A PIN that is given is recorded.
        return envelope.pin is not None
    if isinstance(last, Played | SlipUndone):
        # A bet that keeps its mark when it is made again has been signed for already.
        return last.late and envelope.late
    return isinstance(command, SupervisedCommand | SetLimits | Count)


def _changes_thrower(event: Event) -> bool:
    """That reverses the result, which people can see before any sensor or key has told of it."""
    if isinstance(event, TakingBack):
        return event.taken_back.was_thrown_by is not None
    if isinstance(event, SlipUndone):
        return any(isinstance(row.dropped, Turn) for row in event.differences)
    return isinstance(event, Played) and isinstance(event.result.command(), Turn)
