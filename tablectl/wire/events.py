"""Reads events and checkpoints, whichever release wrote them."""

from tablectl.table.events import Event
from tablectl.table.state import Table
from tablectl.wire.codec import Json, decode, decode_any_of
from tablectl.wire.released import event_with_cause


def decode_event(data: Json) -> Event:
    """Raises `ShapeError` if it is no event that this version knows."""
    event: Event = decode_any_of(Event, event_with_cause(data))
    return event


def decode_checkpoint(data: Json) -> Table:
    last = data.get("last")
    if last:
        data = data | {"last": event_with_cause(last)}
    return decode(Table, data)
