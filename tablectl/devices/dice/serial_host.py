"""All that the host does with a bridge's bytes, but for the port itself."""

from collections.abc import Mapping
from dataclasses import replace

from firmware_bridge.host import NO_DIE, HostLink, Report
from tablectl.devices.dice.serial_throws import (
    MOST_DICE,
    SETTLE_S,
    SOURCE,
    UNWATCHED_SETTLE_S,
    ThrowJoiner,
)
from tablectl.table.throws.readings import Expected, Reading


class SerialHost:
    def __init__(self, resume_point: str = "") -> None:
        """`resume_point` is that of the last report that is already on record."""
        self.link = HostLink(resume_point)
        self.moved_at: dict[str, float] = {}  # This is when each die last began to move.
        self._joiner = ThrowJoiner()
        self._delivered = ""  # This is the resume point of the last throw given out.

    @property
    def faces(self) -> Mapping[str, int]:
        return self._joiner.faces

    def exchange(
        self, data: bytes, now: float, expected: Expected, unwatched: bool = False
    ) -> tuple[list[Reading], bytes]:
        """Gives the throws that these bytes complete, and what to write back.

        A throw is `unwatched` if it could stand with no camera to agree and nobody to confirm it.
        """
        settle_s = UNWATCHED_SETTLE_S if unwatched else SETTLE_S
        readings = []
        for report in self.link.receive(data, now):
            if _counts(report, expected.enrolled):
                readings += self._joiner.add(report, now, expected.dice, settle_s)
                self._note_movement(report)
        if not (self.link.gives_status or expected.enrolled):
            # A bridge that names no dice is a shaker's, and nobody can hold the dice in a shaker.
            readings = [replace(reading, may_be_held=False) for reading in readings]
        if readings:
            self._delivered = readings[-1].resume_points[SOURCE]
        # The bridge holds a throw's reports until the journal has it, so a crash loses none.
        recorded = expected.resume_points.get(SOURCE, "")
        all_recorded = self._joiner.idle and self._delivered in ("", recorded)
        self.link.keep(self.link.resume_point if all_recorded else recorded)
        return readings, self.link.poll(now, expected.enrolled)

    def _note_movement(self, report: Report) -> None:
        if report.kind == "moving" and len(self.moved_at) < MOST_DICE:
            self.moved_at[report.die.lower()] = report.at


def _counts(report: Report, enrolled: tuple[str, ...]) -> bool:
    """With no dice enrolled, the choice is the bridge's own."""
    return not enrolled or report.die == NO_DIE or report.die.lower() in enrolled
