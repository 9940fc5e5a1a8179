"""Something to tell a person, before it is put into words."""

from dataclasses import dataclass
from typing import TypeAlias

Value: TypeAlias = "str | int | float | Message | tuple[Value, ...]"


class Money(str):
    """A sum as English writes it. It keeps its parts, so that it can be written another way."""

    cents: int
    currency: str
    amount: str  # It has neither a sign nor the currency.

    @classmethod
    def of(cls, cents: int, currency: str) -> "Money":
        whole, part = divmod(abs(cents), 100)
        amount = f"{whole}.{part:02}" if part else str(whole)
        sign = "-" if cents < 0 else ""
        money = cls(f"{sign}{currency}{amount}")
        money.cents = cents
        money.currency = currency
        money.amount = amount
        return money


class BetLabel(str):
    """A bet's label in English. It keeps the bet's name, by which a screen finds its own label."""

    name: str

    @classmethod
    def of(cls, name: str, text: str) -> "BetLabel":
        label = cls(text)
        label.name = name
        return label


@dataclass(frozen=True, init=False)
class Message:
    """A code from the catalogue, such as `refusals.below_minimum`, and the values for its blanks.

    Logic may compare codes. It never looks at the words, which a translator is free to change.
    """

    code: str
    values: tuple[tuple[str, Value], ...]

    def __init__(self, code: str, /, **values: Value) -> None:
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "values", tuple(values.items()))


def verbatim(text: str) -> Message:
    """Passes on words that are not ours, such as an error from the operating system."""
    return Message("common.verbatim", text=text)
