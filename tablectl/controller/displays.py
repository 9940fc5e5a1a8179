"""Shows the table on its lamps and over MQTT. It decides nothing, and records nothing."""

from contextlib import suppress

from tablectl.controller.figures import FigureCounter
from tablectl.controller.heartbeat import Heartbeat
from tablectl.controller.recorded_table import RecordedTable
from tablectl.controller.replies import reply_to
from tablectl.controller.sent import Handled
from tablectl.controller.status import HealthWatch, PaceMeter
from tablectl.devices.inputs.console import Console
from tablectl.devices.lamps.panel import Lamps
from tablectl.journal.errors import JournalError
from tablectl.journal.evidence.pictures import Picture, Pictures
from tablectl.mqtt.payloads import OFFLINE, TableFigures
from tablectl.mqtt.publisher import Publisher
from tablectl.rules.layout import layout
from tablectl.rules.showing import Signal, Signals
from tablectl.table.showing.view import Conditions, Viewer, signals

NO_PICTURE = Picture(seq=None, jpeg=None)
SIGN_OFF_S = 1


class Displays:
    def __init__(
        self,
        recorded: RecordedTable,
        publisher: Publisher,
        *,
        health: HealthWatch,
        heartbeat: Heartbeat,
        pace: PaceMeter,
        counter: FigureCounter,
        console: Console,
        lamps: Lamps | None = None,
        pictures: Pictures | None = None,
    ) -> None:
        self._recorded = recorded
        self._publisher = publisher
        self._health = health
        self._heartbeat = heartbeat
        self._pace = pace
        self._counter = counter
        self._figures: TableFigures | None = None
        self._console = console
        self._lamps = lamps
        self._pictures = pictures
        self._viewer = Viewer()
        self._picture = NO_PICTURE

    def show_urgent(self, conditions: Conditions, now: float) -> None:
        """Sends the new events and sets the lamps, which must not wait for the view to be made.

        Sending never blocks, and the broker can then work while a strip is being clocked out.
        """
        try:
            self._publisher.send_events()
        except JournalError as error:
            self._recorded.fault = str(error)
        if self._lamps:
            self._lamps.show(self._lamp_signals(conditions, now))

    def show_state(self, conditions: Conditions) -> None:
        """Publishes each retained topic that has changed, other than the status."""
        table = self._recorded.table
        self._publisher.retain("layout", layout(table.house))
        self._publisher.retain("state", self._viewer.view(table, conditions))
        self._publisher.retain("head", self._recorded.journal.current_head())
        if self._lamps:
            self._publisher.retain("lamps", self._lamps.levels)
        if self._pictures:
            self._publisher.retain("picture", self._proposals_picture(self._pictures))

    def show_status(self, now: float) -> bool:
        """Says whether it was time for a new beat."""
        is_new_beat = self._heartbeat.advance(now)
        if is_new_beat:
            self._pace.update(now)
            self._figures = self._counter.figures()
        status = self._health.status(self._heartbeat.beat, self._pace.rolls_an_hour, self._figures)
        self._publisher.retain("status", status)
        return is_new_beat

    def reply(self, station: str, handled: Handled, conditions: Conditions) -> None:
        reply = reply_to(handled, self._recorded.table, conditions, self._viewer)
        self._publisher.reply(station, reply)

    def turn_away(self, station: str, handled: Handled, conditions: Conditions) -> None:
        """This is `reply` for the network's thread."""
        reply = reply_to(handled, self._recorded.table, conditions, self._viewer)
        self._publisher.turn_away(station, reply)

    def sign_off(self) -> None:
        """A clean disconnection sends no will, so the table must say for itself that it is gone."""
        if self._lamps:
            dark = dict.fromkeys(self._lamps.levels, False)
            self._lamps.close()
            self._publisher.retain("lamps", dark)
        with suppress(JournalError):
            self._publisher.send_events()
            self._publisher.retain("head", self._recorded.journal.current_head())
            receipt = self._publisher.retain("status", OFFLINE)
            if receipt:
                receipt.wait(SIGN_OFF_S)
            # The broker takes messages in order, so by now it has acknowledged the events too.
            self._publisher.send_events()

    def _lamp_signals(self, conditions: Conditions, now: float) -> Signals:
        fault = self._recorded.fault
        # A table that cannot record has missed rolls, so its lamps could be wrong.
        shown = {} if fault else signals(self._recorded.table, conditions)
        shown = self._console.with_keying(shown, now)
        if fault or self._health.has_fault:
            return shown | {"fault": Signal.WAITING}
        return shown

    def _proposals_picture(self, pictures: Pictures) -> Picture:
        proposal = self._recorded.table.proposal
        if proposal is None:
            self._picture = NO_PICTURE
        elif proposal.seq != self._picture.seq:
            self._picture = pictures.picture(proposal.seq)
        return self._picture
