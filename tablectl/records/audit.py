"""Decides what is on record again, by today's code and the house rules of its own day."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from tablectl.journal.store import CHECKPOINT_EVERY, Journal
from tablectl.records.span import Span, replay
from tablectl.rules.refusal import Refusal
from tablectl.table import corrections, games
from tablectl.table.commands import Correct, Void
from tablectl.table.state import NOT_PLAY, Table
from tablectl.wire.codec import Json, encode
from tablectl.wire.commands import parse


class Difference(NamedTuple):
    field: str
    recorded: object
    now: object

    def __str__(self) -> str:
        return (
            f"{self.field} is recorded as {json.dumps(self.recorded)}, and would now be "
            f"{json.dumps(self.now)}"
        )


def audit(journal: Journal, span: Span) -> Iterator[tuple[Json, list[Difference]]]:
    for table, event in replay(journal, span):
        found = differences(journal, table, event)
        if table.seq % CHECKPOINT_EVERY == 0:  # the service starts from these
            saved = journal.table_at(table.seq)
            if (saved.play, saved.house) != (table.play, table.house):
                found += _compared(
                    "checkpoint", *(encode((t.play, t.house)) for t in (saved, table))
                )
        yield event, found


def differences(journal: Journal, table: Table, event: Json) -> list[Difference]:
    """`table` is as it stood before the event."""
    if event["type"] in NOT_PLAY | {"rules"}:
        return []
    try:
        again = _decided(journal, table, event)
    except Refusal as refusal:
        return [Difference("the whole event", "accepted", f"refused: {refusal.message}")]
    if event.get("accepted") == "confirmed" and "dice" in event:
        again["dice"] = journal.event(event["answers"][0]).get("dice")
    # A field that its version did not yet record is no difference.
    return [d for key in again if key in event for d in _compared(key, event[key], again[key])]


def _decided(journal: Journal, table: Table, event: Json) -> Json:
    match event["type"]:
        case "roll":
            return games.roll(table.house, table.game, tuple(event["dice"]))
        case "void":
            return corrections.take_back(table, journal, Void(event["reason"]))
        case "correct":
            command = Correct(tuple(event["dice"]), event["reason"], thrower=event.get("thrown_by"))
            return corrections.take_back(table, journal, command)
    return games.decide(table.house, table.game, parse(corrections.command_of(event)))


def _compared(path: str, recorded: object, now: object) -> list[Difference]:
    """As far inside as they can be told apart."""
    if recorded == now:
        return []
    if isinstance(recorded, dict) and isinstance(now, dict):
        return [
            d
            for key in {**recorded, **now}
            for d in _compared(f"{path}.{key}", recorded.get(key), now.get(key))
        ]
    if (
        isinstance(recorded, list)
        and isinstance(now, list)
        and len(recorded) == len(now)
        and isinstance(now[0], dict)
    ):
        return [
            d
            for n, pair in enumerate(zip(recorded, now, strict=True))
            for d in _compared(f"{path}[{n}]", *pair)
        ]
    return [Difference(path, recorded, now)]
