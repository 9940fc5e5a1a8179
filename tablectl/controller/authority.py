"""The checks that only a running table makes on a command: its age, and a supervisor's PIN."""

from collections.abc import Callable

from tablectl.controller.heartbeat import Heartbeat
from tablectl.controller.supervisors import Supervisors
from tablectl.table.commands import Command, Envelope, SupervisedCommand


class Authority:
    def __init__(
        self, heartbeat: Heartbeat, supervisors: Supervisors | None, clock: Callable[[], float]
    ) -> None:
        self._heartbeat = heartbeat
        self._supervisors = supervisors
        self._clock = clock

    def authorise(self, command: Command, envelope: Envelope, station: str) -> str | None:
        """Raises `Refusal`, or else gives the name of the supervisor if one was needed."""
        if envelope.beat is not None:
            self._heartbeat.check_age(envelope.beat, self._clock())
        if self._supervisors and isinstance(command, SupervisedCommand):
            return self._supervisors.name_of(envelope.pin, station, self._clock())
        return None
