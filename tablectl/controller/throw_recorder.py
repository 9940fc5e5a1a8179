"""The one way through for a sensor's reading: agree, observe, record, and keep the evidence."""

import logging
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from tablectl.controller.recorded_table import RecordedTable
from tablectl.journal.errors import JournalError
from tablectl.journal.evidence.keeper import EvidenceKeeper
from tablectl.language.catalogue import say
from tablectl.language.message import Message
from tablectl.table.events import (
    Acceptance,
    AnsweredThrow,
    DiceSentOut,
    Event,
    ReadingNoted,
    Score,
    dice_of,
)
from tablectl.table.throws.agreement import Agreement
from tablectl.table.throws.observe import MOST_HELD, MOST_WAITING, KeyedThrow, Policy, observe
from tablectl.table.throws.readings import Reading
from tablectl.table.throws.same_throw import AnsweredThrows

log = logging.getLogger(__name__)


class ThrowRecorder:
    def __init__(
        self,
        recorded: RecordedTable,
        policy: Policy,
        agreement: Agreement,
        answered: AnsweredThrows,
        started_at: float,
        evidence: EvidenceKeeper | None = None,
        film_of_missed_throw: Callable[[], Callable[[], bytes] | None] = lambda: None,
    ) -> None:
        self._recorded = recorded
        self._policy = policy
        self._agreement = agreement
        self._answered = answered
        self._evidence = evidence
        self._film_of_missed_throw = film_of_missed_throw
        self._unrecorded = deque[Reading]()
        # The journal could not take these when they were thrown.
        self._held = deque[Reading]()
        self._keyed: KeyedThrow | None = None
        # If the dice were out when the service started, they went out at some time before this.
        self._dice_out_at = started_at

    @property
    def is_holding(self) -> bool:
        """Whether a sensor has read a throw that is not yet on record."""
        return self._agreement.is_holding or bool(self._held or self._unrecorded)

    def add(self, reading: Reading, now: float) -> None:
        self._unrecorded.extend(self._agreement.add(reading, now))

    def notice(
        self, event: Event, pressed_at: float, now: float, screen: str | None = None
    ) -> None:
        """What the crew has just done decides what the next reading, or the next press, means."""
        self._answered.notice(event, pressed_at, now, screen)
        if isinstance(event, AnsweredThrow) and event.answer.accepted is Acceptance.KEYED:
            self._keyed = KeyedThrow(pressed_at, event)
            self._keep_missed_throw(event)
        elif isinstance(event, DiceSentOut):
            self._dice_out_at = pressed_at

    def record_due(self, now: float, announce: Callable[[Event], None]) -> None:
        """A throw that the journal cannot take is kept, and put to the crew once it can."""
        self._unrecorded.extend(self._agreement.tick(now))
        # The sensors go on for a moment after set-up has closed the table.
        while self._recorded.table.setting_up and self._unrecorded:
            log.info(
                "the table is closed, so this is no roll: %s", say(self._unrecorded.pop().said())
            )
        while readings := self._held or self._unrecorded:
            reading = readings[0]
            table = self._recorded.table
            event = observe(table, reading, self._policy, self._keyed, self._dice_out_at)
            # One keyed roll can account for only one reading.
            self._keyed = None
            try:
                recorded = self._recorded.record(event)
            except JournalError:
                self._hold_for_later()
                return
            readings.popleft()
            if not (isinstance(event, ReadingNoted) and event.score is Score.NOT_OUT):
                self._answered.notice_reading(reading)
            # The lamps and the subscribers should not wait while a picture is written.
            announce(recorded)
            self._keep_evidence(recorded.seq, reading)

    def finish_films(self) -> None:
        """This is for a stop."""
        if self._evidence:
            self._evidence.close()

    def _hold_for_later(self) -> None:
        """The crew's presses have failed too, so only they can say what each throw now means."""
        while self._unrecorded:
            reading = self._unrecorded.popleft()
            if len(self._held) >= MOST_HELD:
                log.error("too many throws wait for the journal; lost: %s", say(reading.said()))
                continue
            log.warning("a throw waits for the journal: %s", say(reading.said()))
            # The frames of many waiting throws could fill the memory, and so lose the throws.
            picture = reading.picture if len(self._held) < MOST_WAITING else b""
            doubt = Message("throws.not_recorded_at_the_time", reading=reading.said())
            self._held.append(
                replace(reading, doubt=doubt, late=True, picture=picture, encode_film=None)
            )

    def _keep_missed_throw(self, keyed: AnsweredThrow) -> None:
        """A camera can be taught dice that it cannot even find, if it has pictures of them."""
        was_missed = keyed.answer.reading is None and dice_of(keyed)
        if not (was_missed and self._evidence and self._evidence.keeps_films):
            return
        if encode := self._film_of_missed_throw():
            self._evidence.keep_film(keyed.seq, encode)

    def _keep_evidence(self, seq: int, reading: Reading) -> None:
        if self._evidence and reading.picture:
            self._evidence.keep_picture(seq, reading.picture)
        if self._evidence and reading.encode_film:
            self._evidence.keep_film(seq, reading.encode_film)
