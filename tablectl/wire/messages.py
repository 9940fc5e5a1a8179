"""A command's bytes as a JSON object, before anything is known of its fields."""

import json
from typing import Any

from tablectl.language.message import Message
from tablectl.rules.refusal import Reason, Refusal

MOST_BYTES = 65_536
LONGEST_ID = 128
SentId = str | int


def read_message(payload: bytes) -> dict[str, Any]:
    if len(payload) > MOST_BYTES:
        raise Refusal(Reason.INVALID, Message("refusals.too_long", most=MOST_BYTES))
    try:
        message = _READER.decode(payload.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise Refusal(Reason.INVALID, Message("refusals.not_json", error=str(error))) from None
    if not isinstance(message, dict):
        raise Refusal(Reason.INVALID, Message("refusals.not_an_object"))
    return message


def id_of(message: dict[str, Any]) -> SentId | None:
    """The sender's id, if it gave a usable one."""
    given = message.get("id")
    if isinstance(given, str) and 0 < len(given) <= LONGEST_ID:
        return given
    # JSON's true and false are also instances of int.
    if type(given) is int and abs(given) <= 2**64:
        return given
    return None


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    message = dict(pairs)
    if len(message) < len(pairs):
        raise Refusal(Reason.INVALID, Message("refusals.field_given_twice"))
    return message


# `json.loads` would build one of these for every command.
_READER = json.JSONDecoder(object_pairs_hook=_each_key_once)
