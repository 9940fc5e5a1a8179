"""Cuts a payload down to a size that a broker will carry.

A broker drops the connection over a message that is too large. An event is sent again until the
broker takes it, so one such event would stop all publishing for good.
"""

import json
from collections.abc import Iterator
from typing import Any

from tablectl.wire.codec import Json

LONGEST_REASON = 40


def abridged(text: str, most_bytes: int) -> str:
    """The JSON object in `text`, with its reasons and then its longest lists cut short."""
    if len(text) <= most_bytes:
        return text
    payload: Json = json.loads(text) | {"abridged": True}
    for holder in _containers(payload):
        if isinstance(holder, dict) and holder is not payload and holder.get("reason"):
            holder["reason"] = holder["reason"][:LONGEST_REASON]
    while len(text := _compact(payload)) > most_bytes:
        lists = [found for found in _containers(payload) if isinstance(found, list) and found]
        if not lists:
            break
        # A list's length is a cheap guide, and an outer list of one is left for the inner ones.
        longest = max(lists, key=len)
        del longest[len(longest) // 2 :]
    return text


def _containers(value: Any) -> Iterator[Json | list[Any]]:
    if isinstance(value, dict | list):
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from _containers(item)


def _compact(payload: Json) -> str:
    return json.dumps(payload, separators=(",", ":"))
