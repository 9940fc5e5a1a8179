"""The checks that only a running table makes on a command, since they need a clock or a file."""

from collections.abc import Callable, Sequence

from tablectl.controller.heartbeat import Heartbeat
from tablectl.controller.sent import Sent
from tablectl.controller.supervisors import Supervisors
from tablectl.controller.throw_recorder import ThrowRecorder
from tablectl.devices.sensor import Sensor
from tablectl.rules.refusal import Refusal
from tablectl.table.commands import Envelope, Request
from tablectl.table.state import Table
from tablectl.table.throws.no_more_bets import BetsClose, betting_objection
from tablectl.table.throws.same_throw import AnsweredThrows, PressOrigin, ThrowAnswer

# A `pressed` that is older than this is from before a restart, when the beats had another base.
LONGEST_KEYING_S = 60


class Authority:
    def __init__(
        self,
        *,
        heartbeat: Heartbeat,
        answered: AnsweredThrows,
        throws: ThrowRecorder,
        sensors: Sequence[Sensor],
        bets_close: BetsClose,
        supervisors: Supervisors | None,
        clock: Callable[[], float],
    ) -> None:
        self._heartbeat = heartbeat
        self._answered = answered
        self._throws = throws
        self._sensors = sensors
        self._bets_close = bets_close
        self._supervisors = supervisors
        self._clock = clock

    @property
    def is_supervised(self) -> bool:
        return self._supervisors is not None

    @property
    def sensors_are_down(self) -> bool:
        return bool(self._sensors) and not any(sensor.health().ok for sensor in self._sensors)

    def check_not_answered(self, table: Table, request: Request, sent: Sent) -> None:
        """Refuses a person's answer to a throw that is answered. A program's always counts."""
        pressed_at = self._pressed_at(request.envelope, sent)
        if pressed_at is not None and sent.station and isinstance(request.command, ThrowAnswer):
            sender = PressOrigin(sent.station, request.envelope.screen)
            follows = request.envelope.follows
            is_moving = self._throws.is_holding or any(sensor.moving for sensor in self._sensors)
            self._answered.check(
                table, request.command, sender, pressed_at, follows, dice_are_moving=is_moving
            )

    def check_age(self, envelope: Envelope) -> None:
        if envelope.beat is not None:
            self._heartbeat.check_age(envelope.beat, self._clock())

    def betting_objection(self, table: Table) -> Refusal | None:
        return betting_objection(table, self._bets_close, throw_is_known=self._throws.is_holding)

    def supervisor_of(self, pin: str | None, station: str) -> str:
        """This is slow on purpose, so it is called on a thread other than the loop's."""
        assert self._supervisors
        return self._supervisors.name_of(pin, station, self._clock())

    def _pressed_at(self, envelope: Envelope, sent: Sent) -> float | None:
        """This is None for a command that no person pressed."""
        if sent.keyed:
            return sent.keyed.began
        if envelope.pressed is not None:
            pressed_at = self._heartbeat.time_of(envelope.pressed)
            return pressed_at if 0 <= sent.at - pressed_at <= LONGEST_KEYING_S else sent.at
        # The manual has always told a station to mark a person's press with these two.
        if envelope.seen is not None and envelope.beat is not None:
            return sent.at
        return None
