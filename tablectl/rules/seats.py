"""Positions run from 1 to 16, clockwise seen from above."""

from collections.abc import Sequence

POSITIONS = range(1, 17)


def left_of(player: int, seats: Sequence[int]) -> int:
    return min((seat for seat in seats if seat > player), default=min(seats))


def right_of(player: int, seats: Sequence[int]) -> int:
    return max((seat for seat in seats if seat < player), default=max(seats))


def seat_lamp(player: int) -> str:
    return f"seat_{player}"
