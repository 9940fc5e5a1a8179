"""The table's one loop, and only writer. It records first, then publishes, lights and replies."""

import json
import logging
import math
import queue
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from uuid import uuid4

from tablectl.controller.command_handler import refuse_unread
from tablectl.controller.command_queue import CheckFinished, CommandQueue
from tablectl.controller.displays import Displays
from tablectl.controller.figures import FigureCounter
from tablectl.controller.own_events import OwnEvents
from tablectl.controller.recorded_table import RecordedTable
from tablectl.controller.restoring import account_for_restore
from tablectl.controller.sent import Handled, Recorded, Sent
from tablectl.controller.status import HealthWatch, PaceMeter
from tablectl.controller.throw_recorder import ThrowRecorder
from tablectl.devices.inputs.console import Console
from tablectl.devices.sensor import Input, Press, Sensor
from tablectl.journal.errors import JournalError
from tablectl.journal.head_file import Head
from tablectl.language.catalogue import say
from tablectl.mqtt.link import Delivery, Link
from tablectl.mqtt.publisher import Publisher
from tablectl.rules.refusal import Refusal
from tablectl.service import notify
from tablectl.service.intake import Intake, Item
from tablectl.table.events import Event
from tablectl.table.showing.view import Conditions
from tablectl.table.throws.readings import Reading
from tablectl.wire.commands import to_message

TICK_S = 0.1
CATCHING_UP_TICK_S = 0.01
# While commands are waiting, the state is published only this often.
BUSY_SHOW_S = 0.05
log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Parts:
    """Everything that the loop works with. `assemble` makes them."""

    recorded: RecordedTable
    intake: Intake
    commands: CommandQueue
    throws: ThrowRecorder
    console: Console
    sensors: Sequence[Sensor]
    inputs: Sequence[Input]
    link: Link
    publisher: Publisher
    displays: Displays
    health: HealthWatch
    pace: PaceMeter
    counter: FigureCounter
    own_events: OwnEvents
    # These are done at each beat.
    chores: Sequence[Callable[[], object]]


class TableLoop:
    """Only `run` starts threads or waits, so a simulation can drive `step` by its own clock."""

    def __init__(
        self,
        parts: Parts,
        conditions: Conditions,
        clock: Callable[[], float],
        on_event: Callable[[Event], object],
    ) -> None:
        self.parts = parts
        self._conditions = conditions
        self._clock = clock
        self._on_event = on_event
        self._shown_at = -math.inf
        self._stopping = False

    def run(self) -> None:
        parts = self.parts
        with ExitStack() as stack:
            parts.link.start()
            stack.callback(parts.link.stop)
            stack.callback(self._save_published)
            stack.callback(parts.displays.sign_off)
            stack.callback(self._record_last_throws)
            self._show_all()
            devices: list[Sensor | Input] = [*parts.sensors, *parts.inputs]
            for device in devices:
                device.start(parts.intake.inbox.put)
                stack.callback(device.stop)
            while not self._stopping:
                self.step(self._next_item())

    def stop(self) -> None:
        """This is safe from a signal handler, or from another thread."""
        self._stopping = True
        self.parts.intake.wake()

    def receive(self, delivery: Delivery) -> None:
        """This is called on the network's thread."""
        turned_away = self.parts.intake.take(delivery)
        if turned_away:
            sent, refusal = turned_away
            assert sent.station is not None
            handled = refuse_unread(sent.payload, refusal)
            self.parts.displays.turn_away(sent.station, handled, self._conditions)

    def step(self, item: Item) -> None:
        parts = self.parts
        self._record_own(parts.own_events.due())
        finished = []
        for sent, handled in self._take(item):
            if isinstance(handled.outcome, Recorded):
                self._announce(handled.outcome.event, sent.at, handled.outcome.screen)
                parts.counter.count_command(self._clock() - sent.at)
            finished.append((sent, handled))
        parts.throws.record_due(self._clock(), self._announce)
        if parts.intake.inbox.empty() or self._clock() - self._shown_at > BUSY_SHOW_S:
            self._show_all()
        else:
            self._show_urgent()
        for sent, handled in finished:
            self._reply(sent, handled)
        parts.recorded.journal.note_progress()

    def _record_own(self, events: Iterable[Event]) -> None:
        with suppress(JournalError):
            for event in events:
                self._announce(self.parts.recorded.record(event))

    def _take(self, item: Item) -> Iterable[tuple[Sent, Handled]]:
        """Gives the commands that this item has brought to an end."""
        match item:
            case Sent():
                return self.parts.commands.take(item)
            case CheckFinished():
                return self.parts.commands.resume(item)
            case Press():
                return self._take_press(item)
            case Reading():
                self.parts.throws.add(item, self._clock())
            case Head():
                self._check_head(item)
            case None:
                pass
        return ()

    def _next_item(self) -> Item:
        publisher = self.parts.publisher
        timeout = CATCHING_UP_TICK_S if publisher.is_behind else TICK_S
        try:
            return self.parts.intake.inbox.get(timeout=timeout)
        except queue.Empty:
            return None

    def _take_press(self, press: Press) -> Iterable[tuple[Sent, Handled]]:
        """A press goes the same way as a station's command, so it meets all the same checks."""
        keyed = self.parts.console.press(press, self.parts.recorded.table)
        if keyed is None:
            return ()
        payload = json.dumps(to_message(keyed.request, uuid4().hex)).encode()
        return self.parts.commands.take(Sent(payload, press.source, press.at, keyed))

    def _reply(self, sent: Sent, handled: Handled) -> None:
        assert sent.station is not None
        if sent.keyed is None:
            self.parts.displays.reply(sent.station, handled, self._conditions)
        elif isinstance(handled.outcome, Refusal):
            log.info("%s: %s", sent.station, say(handled.outcome.message))
            self.parts.console.refused(sent.station, sent.keyed, handled.outcome, sent.at)
        else:
            self.parts.console.accepted(sent.station)

    def _check_head(self, head: Head) -> None:
        with suppress(JournalError):
            problem = self.parts.recorded.journal.check_head(head.seq, head.hash)
            if problem:
                self.parts.health.add_lasting_fault("record", problem)
                account_for_restore(self.parts.recorded, head)

    def _announce(
        self, event: Event, pressed_at: float | None = None, screen: str | None = None
    ) -> None:
        """This follows each event, the moment that it is on disk."""
        self.parts.console.notice(event.seq, self._clock())
        self._show_urgent()
        now = self._clock()
        self.parts.throws.notice(event, now if pressed_at is None else pressed_at, now, screen)
        self.parts.own_events.notice()
        self.parts.counter.count_reading(event)
        self.parts.pace.notice(event, now)
        self._on_event(event)

    def _show_urgent(self) -> None:
        parts = self.parts
        moving = any(sensor.moving for sensor in parts.sensors)
        if moving != self._conditions.moving:
            self._conditions = replace(self._conditions, moving=moving)
        parts.displays.show_urgent(self._conditions, self._clock())

    def _show_all(self) -> None:
        parts = self.parts
        self._show_urgent()
        self._shown_at = self._clock()
        expected = parts.recorded.table.expected_of_sensors()
        for sensor in parts.sensors:
            sensor.expect(expected)
        parts.displays.show_state(self._conditions)
        if parts.displays.show_status(self._clock()):
            notify.alive()
            for chore in parts.chores:
                chore()

    def _record_last_throws(self) -> None:
        """At a stop, a command can be sent again later, but a throw cannot."""
        inbox = self.parts.intake.inbox
        throws = self.parts.throws
        for _ in range(inbox.qsize()):
            item = inbox.get()
            if isinstance(item, Reading):
                throws.add(item, self._clock())
                throws.record_due(self._clock(), self._announce)
        # No sensor will say any more, so no reading need wait for another.
        throws.record_due(math.inf, self._announce)
        throws.finish_films()
        self._record_own(self.parts.own_events.due_at_a_stop())

    def _save_published(self) -> None:
        with suppress(JournalError):
            self.parts.recorded.journal.save_published()
