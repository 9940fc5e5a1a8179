"""No money may move on a throw that is known, until that throw is settled."""

from enum import StrEnum

from tablectl.language.message import Message
from tablectl.rules.refusal import Reason, Refusal
from tablectl.table.state import Table


class BetsClose(StrEnum):
    """When the house closes the betting."""

    THROW = "throw"
    DICE_OUT = "dice_out"


def betting_objection(table: Table, closes: BetsClose, *, throw_is_known: bool) -> Refusal | None:
    """`throw_is_known` is true from a sensor's first word of a throw, before any event.

    The message never says what was read, or even whether it was sure, since in shadow the crew
    must not learn that.
    """
    if throw_is_known or table.waiting or table.shadowed:
        return Refusal(Reason.NO_MORE_BETS, Message("refusals.throw_is_not_settled"))
    if closes is BetsClose.DICE_OUT and table.dice_out:
        return Refusal(Reason.NO_MORE_BETS, Message("refusals.dice_are_out"))
    return None
