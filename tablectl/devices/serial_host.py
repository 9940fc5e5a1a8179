"""All that the host does with a bridge's bytes, but for the port itself."""

from firmware_bridge.host import NO_DIE, HostLink, Report
from tablectl.devices.serial_throws import SETTLE_S, SOURCE, ThrowJoiner
from tablectl.table.readings import Expected, Reading


class SerialHost:
    def __init__(self, resume_point: str = "", settle_s: float = SETTLE_S) -> None:
        """`resume_point` is that of the last report that is already on record."""
        self.link = HostLink(resume_point)
        self._joiner = ThrowJoiner(settle_s)
        self._delivered = ""  # This is the resume point of the last throw given out.

    def exchange(self, data: bytes, now: float, expected: Expected) -> tuple[list[Reading], bytes]:
        """Gives the throws that these bytes complete, and what to write back."""
        readings = []
        for report in self.link.receive(data, now):
            if _counts(report, expected.enrolled):
                readings += self._joiner.add(report, now, expected.dice)
        if readings:
            self._delivered = readings[-1].resume_points[SOURCE]
        # The bridge holds a throw's reports until the journal has it, so a crash loses none.
        recorded = expected.resume_points.get(SOURCE, "")
        all_recorded = self._joiner.idle and self._delivered in ("", recorded)
        self.link.keep(self.link.resume_point if all_recorded else recorded)
        return readings, self.link.poll(now, expected.enrolled)


def _counts(report: Report, enrolled: tuple[str, ...]) -> bool:
    """With no dice enrolled, the choice is the bridge's own."""
    return not enrolled or report.die == NO_DIE or report.die.lower() in enrolled
