"""The session's rolls, newest first, for the boxman."""

from tablectl.journal.pictures import Pictures, pictured
from tablectl.journal.store import Journal
from tablectl.rules.codec import Json
from tablectl.table.state import Table

MOST_ROLLS, MOST_READ = 30, 300
LISTED = ("roll", "no_roll", "void", "correct")
SHOWN = (
    *("seq", "type", "at", "dice", "outcome", "source", "accepted", "station", "supervisor"),
    *("score", "reason", "voids", "voided_dice"),
)


def latest_rolls(
    journal: Journal, table: Table, before: int | None, pictures: Pictures | None
) -> Json:
    """`more` is the `before` that asks for the next ones. With no session open, all are listed."""
    first = table.session["seq"] if table.session else 1
    seq, rolls = min(table.seq + 1, table.seq + 1 if before is None else before), list[Json]()
    after = max(first, seq - 1 - MOST_READ)
    read_late: dict[int, int] = {}  # the crew keyed these before the camera had spoken
    while seq - 1 > after and len(rolls) < MOST_ROLLS:
        event = journal.event(seq := seq - 1)
        if event["type"] == "reading" and "roll" in event:
            read_late[event["roll"]] = seq
        elif event["type"] in LISTED:
            under = read_late.get(seq, pictured(event))
            picture = under if pictures and pictures.path(under).exists() else None
            rolls.append({key: event[key] for key in SHOWN if key in event} | {"picture": picture})
    return {"rolls": rolls, "more": seq if seq - 1 > first else None}
