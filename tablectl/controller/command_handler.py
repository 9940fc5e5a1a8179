"""The one way through for a command: parse, decide, record. `play` and the service both use it."""

import json
from dataclasses import replace
from functools import partial, reduce
from typing import NamedTuple

from tablectl.config.house.file import rules_in_command
from tablectl.controller.authority import Authority
from tablectl.controller.questions import Files, look_up
from tablectl.controller.recorded_table import RecordedTable
from tablectl.controller.sent import (
    Checked,
    CommandOutcome,
    Deferred,
    Handled,
    Previewed,
    Recorded,
    Repeated,
    Sent,
    SlowCheck,
)
from tablectl.journal.errors import JournalError
from tablectl.journal.evidence.keeper import EvidenceKeeper
from tablectl.journal.fingerprints import rules_hash
from tablectl.language.message import Message
from tablectl.rules.refusal import Reason, Refusal
from tablectl.table.apply import apply
from tablectl.table.commands import Change, Command, Envelope, Question, Request
from tablectl.table.decide import Context
from tablectl.table.events import Drawn, Event, Rolled
from tablectl.table.events_for import events_for
from tablectl.table.overtaken import check_not_overtaken
from tablectl.table.supervision.setting_up import check_table_is_open
from tablectl.table.supervision.signing import needs_supervisor
from tablectl.table.throws.no_more_bets import BetsClose, betting_objection
from tablectl.wire.commands import parse
from tablectl.wire.messages import SentId, id_of, read_message

NOT_CHECKED_YET = Checked()


class HandlerParts(NamedTuple):
    """What a handler works with. `tablectl play` has only the first."""

    recorded: RecordedTable
    authority: Authority | None = None
    evidence: EvidenceKeeper | None = None
    files: Files | None = None
    software: str = ""


class CommandHandler:
    offers_set_up = False

    def __init__(self, parts: HandlerParts) -> None:
        self.recorded = parts.recorded
        self._authority = parts.authority
        self._parts = parts

    def handle(self, sent: Sent, checked: Checked = NOT_CHECKED_YET) -> Handled | Deferred:
        """A station's commands need an id, and take effect once for each id."""
        sent_id = None
        outcome: CommandOutcome | Deferred
        try:
            message = read_message(sent.payload)
            sent_id = id_of(message)
            cause = _cause_in_journal(sent, sent_id)
            outcome = (
                checked.refusal
                or self._repeated(cause)
                or self.carry_out(parse(message), sent, cause, checked)
            )
        except Refusal as refusal:
            outcome = refusal
        except JournalError as error:
            failure = Message("refusals.journal_failed", error=str(error))
            outcome = Refusal(Reason.JOURNAL_FAILED, failure)
        return outcome if isinstance(outcome, Deferred) else Handled(sent_id, outcome)

    def handle_and_wait(self, sent: Sent) -> Handled:
        """Does any slow checks on this thread, for a caller with no game to hold up."""
        handled = self.handle(sent)
        while isinstance(handled, Deferred):
            handled = self.handle(sent, run_check(handled))
        return handled

    def carry_out(
        self, request: Request, sent: Sent, cause: str | None, checked: Checked
    ) -> CommandOutcome | Deferred:
        recorded = self.recorded
        command = request.command
        envelope = request.envelope
        if isinstance(command, Question):
            return look_up(command, recorded, self._parts.evidence, self._parts.files)
        check_table_is_open(recorded.table, command)
        if self._authority:
            self._authority.check_not_answered(recorded.table, request, sent)
        if envelope.seen is not None:
            check_not_overtaken(recorded.table, recorded, command, envelope.seen)
        events = events_for(recorded.table, command, envelope, self._context(checked))
        deferred = self._next_slow_check(command, envelope, events, sent, checked)
        if deferred:
            return deferred
        if envelope.preview:
            events = recorded.stamped(events)
            return Previewed(events[-1], reduce(apply, events, recorded.table))
        signed = [self._signed(event, sent, checked) for event in events]
        return Recorded(recorded.record_all(signed, cause), envelope.screen)

    def _repeated(self, cause: str | None) -> Repeated | None:
        seq = cause and self.recorded.journal.caused_by(cause)
        return Repeated(self.recorded.event(seq), self.recorded.table_at(seq)) if seq else None

    def _context(self, checked: Checked) -> Context:
        table = self.recorded.table
        if self._authority:
            no_more_bets = self._authority.betting_objection(table)
        else:
            no_more_bets = betting_objection(table, BetsClose.THROW, throw_is_known=False)
        return Context(
            history=self.recorded,
            rules_hash=rules_hash,
            software=self._parts.software,
            no_more_bets=no_more_bets,
            new_rules=checked.rules,
            offers_set_up=self.offers_set_up,
        )

    def _next_slow_check(
        self,
        command: Command,
        envelope: Envelope,
        events: list[Event],
        sent: Sent,
        checked: Checked,
    ) -> Deferred | None:
        """The PIN is checked first, so that a change which is not allowed costs little."""
        authority = self._authority
        if authority and sent.station is not None and not envelope.preview:
            authority.check_age(envelope)
            needs_pin = needs_supervisor(command, envelope, events)
            if needs_pin and authority.is_supervised and checked.supervisor is None:
                check_pin = partial(_check_pin, authority, envelope, sent.station)
                return Deferred(SlowCheck.PIN, check_pin)
        if isinstance(command, Change) and command.rules is not None and checked.rules is None:
            return Deferred(SlowCheck.RULES, partial(_check_rules, command.rules, checked))
        return None

    def _signed(self, event: Event, sent: Sent, checked: Checked) -> Event:
        authority = self._authority
        if isinstance(event, Rolled | Drawn) and authority and authority.sensors_are_down:
            event = replace(event, answer=replace(event.answer, unwatched=not event.answer.answers))
        return replace(event, station=sent.station, supervisor=checked.supervisor)


def run_check(deferred: Deferred) -> Checked:
    """It touches neither the table nor the journal, so any thread may call it."""
    try:
        return deferred.work()
    except Refusal as refusal:
        return Checked(refusal=refusal)


def refuse_unread(payload: bytes, refusal: Refusal) -> Handled:
    """Refuses a command without carrying it out. It is safe on any thread."""
    try:
        return Handled(id_of(read_message(payload)), refusal)
    except Refusal as unreadable:
        return Handled(None, unreadable)


def _cause_in_journal(sent: Sent, sent_id: SentId | None) -> str | None:
    """The name under which the journal remembers a station's command."""
    if sent.station is None:
        return None
    if sent_id is None:
        raise Refusal(Reason.INVALID, Message("refusals.needs_id"))
    return json.dumps([sent.station, sent_id])


def _check_pin(authority: Authority, envelope: Envelope, station: str) -> Checked:
    return Checked(supervisor=authority.supervisor_of(envelope.pin, station))


def _check_rules(text: str, checked: Checked) -> Checked:
    return replace(checked, rules=rules_in_command(text))
