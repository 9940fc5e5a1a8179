"""All that the host does with a bridge's bytes, but for the port itself."""

from collections.abc import Collection

from firmware_bridge.host import HostLink
from tablectl.devices.serial_throws import SETTLE_S, ThrowJoiner
from tablectl.table.readings import Reading


class SerialHost:
    def __init__(self, resume: str = "", settle_s: float = SETTLE_S) -> None:
        """`resume` is the mark of the last report that is already on record."""
        self.link, self._joiner = HostLink(resume), ThrowJoiner(settle_s)
        self._delivered = ""

    def exchange(
        self, data: bytes, now: float, wanted: int, enrolled: Collection[str], recorded: str
    ) -> tuple[list[Reading], bytes]:
        """The throws that these bytes complete, and what to write back."""
        link, readings = self.link, []
        for report in link.receive(data, now):
            # With none enrolled, the choice is the bridge's own.
            if not enrolled or report.die == "-" or report.die.lower() in enrolled:
                readings += self._joiner.add(report, now, wanted)
        self._delivered = readings[-1].marks["serial"] if readings else self._delivered
        # The bridge holds a throw's reports until the journal has it, so a crash loses none.
        nothing_owed = self._joiner.idle and self._delivered in ("", recorded)
        link.keep(link.mark if nothing_owed else recorded)
        return readings, link.poll(now, enrolled)
