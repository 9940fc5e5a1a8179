"""Which rolls' pictures and films are held. It follows from the journal, so no crash loses one."""

from collections.abc import Sequence

from tablectl.journal.index import Mark, first_calls
from tablectl.table.events import EvidenceHeld, EvidenceReleased


class Holds:
    """Every mark that names a roll holds it: a correction, a note, an adjustment or a misread."""

    def __init__(self, marks: Sequence[Mark]) -> None:
        self._first_called = first_calls(marks)
        # This is the mark that holds each roll, by the seq under which the roll was first called.
        self._held_by: dict[int, Mark] = {}
        for mark in marks:
            if mark.roll is None:
                continue
            roll = self._first_called.get(mark.roll, mark.roll)
            if mark.name == EvidenceReleased.type:
                self._held_by.pop(roll, None)
            elif not is_by_hand(self._held_by.get(roll)):
                self._held_by[roll] = mark

    def hold_on(self, roll: int) -> Mark | None:
        return self._held_by.get(self._first_called.get(roll, roll))

    def by_roll(self) -> list[tuple[int, Mark]]:
        return sorted(self._held_by.items())


def is_by_hand(hold: Mark | None) -> bool:
    """Such a hold never lapses."""
    return hold is not None and hold.name == EvidenceHeld.type
