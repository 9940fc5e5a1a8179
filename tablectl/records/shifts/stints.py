"""A stint is a stretch of play on one day, with one crew and one pair of limits."""

from datetime import date
from typing import NamedTuple

from tablectl.records.history.times import moment
from tablectl.table.events import CrewChanged, Event, SessionOpened
from tablectl.table.state import Table


class Stint(NamedTuple):
    day: date
    session: int | None
    crew: tuple[str, ...]
    limits: tuple[int | None, int | None]
    currency: str


def stint_at(table: Table, event: Event) -> Stint:
    """`table` is as it stood before the event. A crew's own first event is in its stint."""
    session = table.session
    number, crew = (session.seq, session.crew) if session else (None, ())
    if isinstance(event, SessionOpened):
        number = event.seq
    if isinstance(event, SessionOpened | CrewChanged):
        crew = event.crew
    limits = table.game.limits(table.house)
    return Stint(moment(event).date(), number, crew, limits, table.house.currency)
