"""The doctor's tab, which makes the checks that need nobody at the table."""

import logging
import threading
from dataclasses import replace
from itertools import chain

from tablectl.doctor.finding import Finding, failed
from tablectl.mqtt.setup_view import DoctorView, ReportLine, SetUpView
from tablectl.setup.tabs.tab import TabContext
from tablectl.setup.values import Look
from tablectl.table.state import Table

log = logging.getLogger(__name__)


class DoctorTab:
    def __init__(self, context: TabContext, _look: Look) -> None:
        self._findings: list[Finding] = []
        self._stopping = threading.Event()
        self._thread = threading.Thread(
            target=self._examine, args=(context,), name="doctor", daemon=True
        )
        self._thread.start()

    def _examine(self, context: TabContext) -> None:
        # It needs every device's driver, which no other tab should depend on.
        from tablectl.doctor.checks import check_devices, check_machine

        config = context.draft().config
        expected = context.table.expected_of_sensors()
        findings = chain(
            check_machine(config, running=True, last_event_at=None),
            check_devices(config, context.simulated, expected, ask=None, tell=None),
        )
        try:
            for finding in findings:
                self._findings.append(finding)
                if self._stopping.is_set():
                    return
        except Exception as error:
            log.exception("the doctor's checks failed")
            self._findings.append(failed("doctor", repr(error)))

    def fill_in(self, view: SetUpView, look: Look, table: Table) -> SetUpView:
        # This is read first, so that a finished round is never shown without its last finding.
        running = self._thread.is_alive()
        lines = tuple(ReportLine(*finding) for finding in list(self._findings))
        return replace(view, doctor=DoctorView(running, lines))

    def close(self) -> None:
        """It waits for the check that is under way, which has a device open."""
        self._stopping.set()
        self._thread.join()
