"""When an event happened, in this machine's time zone."""

from datetime import datetime

from tablectl.table.events import Event

# Only the service has a clock, so some events have no time.
UNDATED = "1970-01-01T00:00Z"


def moment(event: Event) -> datetime:
    return datetime.fromisoformat(event.at or UNDATED).astimezone()


def local_time(event: Event) -> str:
    return f"{moment(event):%Y-%m-%d %H:%M:%S}"
