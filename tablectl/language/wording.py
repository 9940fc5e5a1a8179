"""A message as plain data, from which a screen words it in its own language."""

from collections.abc import Mapping
from dataclasses import dataclass

from tablectl.language.message import BetLabel, Message, Money, Value


@dataclass(frozen=True)
class Wording:
    """A code from the catalogue, and the values for its blanks.

    A value is text, a number, `{"cents": 1250}`, another wording, or a list of any of these.
    Beside a bet's label, such as `bet`, is its name, as `bet_name`.
    """

    code: str
    values: Mapping[str, object]


def wording_of(message: Message) -> Wording:
    return Wording(message.code, _plain_values(message))


def _plain_values(message: Message) -> dict[str, object]:
    values = {blank: _plain(value) for blank, value in message.values}
    for blank, value in message.values:
        if isinstance(value, BetLabel):
            values[f"{blank}_name"] = value.name
    return values


def _plain(value: Value) -> object:
    """It gives only what JSON gives back, so an event is the same once read from the journal."""
    if isinstance(value, Message):
        return {"code": value.code, "values": _plain_values(value)}
    if isinstance(value, Money):
        return {"cents": value.cents}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value
