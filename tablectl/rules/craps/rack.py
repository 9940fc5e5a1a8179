"""A sum of money as chips from the table's rack."""

from collections.abc import Sequence
from math import lcm

from tablectl.rules.payout import Stack


def stacks(rack: Sequence[int], cents: int) -> tuple[Stack, ...]:
    """The largest chips come first. A rules file is refused if its rack could leave any over."""
    found = []
    for chip in sorted(rack, reverse=True):
        # With chips of 2.50 and 1, an odd 2.50 would leave a sum that no chip can pay.
        step = lcm(chip, min(rack))
        paid = max(0, cents) // step * step
        if paid:
            found.append(Stack(chip, paid // chip))
        cents -= paid
    return tuple(found)
