"""The journal as CSV that a spreadsheet will not run, or take for a date."""

import csv
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import TextIO

from tablectl.journal.store import Journal
from tablectl.records.span import Span, replay, taken_back
from tablectl.records.words import moment, printable, tell
from tablectl.table.money import entries, house_gain
from tablectl.wire.codec import Json

COPIED = ("total", "outcome", "source", "accepted", "station", "supervisor", "dice_set", "reason")
Row = list[object]


def events(journal: Journal, span: Span) -> Iterator[Row]:
    yield [
        "seq",
        "utc",
        "type",
        "die_1",
        "die_2",
        *COPIED,
        "taken_back_by",
        "house_cents",
        "summary",
    ]
    struck = taken_back(journal)
    for table, event in replay(journal, span):
        dice = [*event.get("dice", [event.get("die")]), None, None][:2]
        yield [
            *(event["seq"], _utc(event), event["type"], *dice, *map(event.get, COPIED)),
            *(
                struck.get(event["seq"], {}).get("seq"),
                house_gain(event),
                tell(event, table.house.currency),
            ),
        ]


def money(journal: Journal, span: Span) -> Iterator[Row]:
    yield ["seq", "utc", "type", "player", "what", "stake_cents", "net_cents", "currency"]
    for table, event in replay(journal, span):
        for entry in entries(event):
            yield [event["seq"], _utc(event), event["type"], *entry, table.house.currency]


def _utc(event: Json) -> datetime:
    return moment(event).astimezone(UTC).replace(tzinfo=None, microsecond=0)


def write(rows: Iterator[Row], out: TextIO) -> None:
    csv.writer(out).writerows(
        [as_text(c) if isinstance(c, str) else c for c in row] for row in rows
    )


def as_text(cell: str) -> str:
    """An apostrophe goes first unless a letter does, and where a semicolon might split it."""
    cell = re.sub(r';(?=[\s"]*[-=+@])', ";'", printable(cell))
    return cell if not cell or cell[0].isalpha() or cell in "€$£" else f"'{cell}"
