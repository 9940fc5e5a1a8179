"""The one way through for a command: parse, decide, record. `play` and the service both use it."""

import json
from dataclasses import replace
from functools import partial, reduce

from tablectl.config.house.file import PRESETS, preset, read_house
from tablectl.config.settings import SettingsError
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
from tablectl.controller.setting_up import SetUpGate, StepWorker
from tablectl.journal.errors import JournalError
from tablectl.journal.fingerprints import rules_hash
from tablectl.journal.pictures import Pictures
from tablectl.language.message import Message
from tablectl.rules.house import House
from tablectl.rules.refusal import Reason, Refusal
from tablectl.table.apply import apply
from tablectl.table.commands import (
    Change,
    Command,
    Envelope,
    OpenSetUp,
    Question,
    SetUpCommand,
    SetUpStep,
)
from tablectl.table.decide import Context
from tablectl.table.events import Drawn, Event, Rolled, SetUpClosed, SetUpOpened
from tablectl.table.events_for import events_for
from tablectl.table.overtaken import check_not_overtaken
from tablectl.table.state import Table
from tablectl.table.supervision import change
from tablectl.table.supervision.signing import needs_supervisor
from tablectl.table.throws.no_more_bets import BetsClose, betting_objection
from tablectl.wire.codec import Json
from tablectl.wire.commands import parse
from tablectl.wire.messages import SentId, id_of, read_message

NOT_CHECKED_YET = Checked()


class CommandHandler:
    def __init__(
        self,
        recorded: RecordedTable,
        *,
        authority: Authority | None = None,
        pictures: Pictures | None = None,
        files: Files | None = None,
        set_up: SetUpGate | None = None,
        software: str = "",
    ) -> None:
        self._recorded = recorded
        self._authority = authority
        self._pictures = pictures
        self._files = files
        self._gate = set_up or SetUpGate()
        self._context = Context(recorded, _read_rules, rules_hash, software)

    def handle(self, sent: Sent, checked: Checked = NOT_CHECKED_YET) -> Handled | Deferred:
        """A station's commands need an id, and take effect once for each id."""
        sent_id = None
        outcome: CommandOutcome | Deferred
        try:
            message = read_message(sent.payload)
            sent_id = id_of(message)
            outcome = checked.refusal or self._carry_out(message, sent, sent_id, checked)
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

    def _carry_out(
        self, message: Json, sent: Sent, sent_id: SentId | None, checked: Checked
    ) -> CommandOutcome | Deferred:
        recorded = self._recorded
        key = None
        if sent.station is not None:
            if sent_id is None:
                raise Refusal(Reason.INVALID, Message("refusals.needs_id"))
            key = json.dumps([sent.station, sent_id])
            earlier = recorded.journal.caused_by(key)
            if earlier:
                return Repeated(recorded.event(earlier), recorded.table_at(earlier))
        request = parse(message)
        command = request.command
        if isinstance(command, Question):
            return look_up(command, recorded, self._pictures, self._files)
        if isinstance(command, SetUpCommand):
            return self._set_up(command, request.envelope, sent, key, checked)
        self._gate.check_may_play(command)
        if self._authority:
            self._authority.check_not_answered(recorded.table, request, sent)
        if request.envelope.seen is not None:
            check_not_overtaken(recorded.table, recorded, command, request.envelope.seen)
        events = self._decide(command, request.envelope, checked)
        deferred = self._next_slow_check(command, request.envelope, events, sent, checked)
        if deferred:
            return deferred
        if request.envelope.preview:
            events = recorded.stamped(events)
            return Previewed(events[-1], reduce(apply, events, recorded.table))
        signed = [self._signed(event, sent, checked) for event in events]
        return Recorded(recorded.record_all(signed, key), request.envelope.screen)

    def _signed(self, event: Event, sent: Sent, checked: Checked) -> Event:
        authority = self._authority
        if isinstance(event, Rolled | Drawn) and authority and authority.sensors_are_down:
            event = replace(event, answer=replace(event.answer, unwatched=not event.answer.answers))
        return replace(event, station=sent.station, supervisor=checked.supervisor)

    def _set_up(
        self,
        command: SetUpCommand,
        envelope: Envelope,
        sent: Sent,
        key: str | None,
        checked: Checked,
    ) -> CommandOutcome | Deferred:
        if envelope.preview:
            raise Refusal(Reason.INVALID, Message("setup.no_preview"))
        gate = self._gate
        table = self._recorded.table
        if isinstance(command, OpenSetUp):
            gate.check_may_open(table, self._betting_objection(table))
            opened = SetUpOpened(station=sent.station, supervisor=checked.supervisor)
            deferred = self._next_slow_check(command, envelope, [opened], sent, checked)
            if deferred:
                return deferred
            recorded = Recorded(self._recorded.record(opened, key))
            gate.key = command.key
            gate.heard_at = sent.at
            gate.supervisor = checked.supervisor
            return recorded
        bench = gate.bench_for(command.key, sent.at)
        worked = checked.worked
        if worked is None:
            return Deferred(SlowCheck.SETUP, partial(_work, bench, command, table))
        if worked.view:
            return worked.view
        signed = [
            replace(event, station=sent.station, supervisor=gate.supervisor)
            for event in worked.events
        ]
        last = self._recorded.record_all(signed, key)
        if isinstance(last, SetUpClosed):
            gate.key = None
        worked.put_into_effect()
        return Recorded(last)

    def _decide(self, command: Command, envelope: Envelope, checked: Checked) -> list[Event]:
        table = self._recorded.table
        if isinstance(command, Change) and command.rules is not None:
            return [self._decide_change(command, checked)]
        return events_for(table, command, envelope, self._context, self._betting_objection(table))

    def _decide_change(self, command: Change, checked: Checked) -> Event:
        """Until the new rules have been read, the old ones stand in, to find any other refusal."""
        table = self._recorded.table
        without_rules = Change(command.game or table.game.name, None, command.reason)
        if checked.rules is None:
            return change.requested(table, without_rules, _read_rules)
        under_new_rules = replace(table, house=checked.rules.house)
        event = change.requested(under_new_rules, without_rules, _read_rules)
        return replace(event, warnings=checked.rules.warnings)

    def _betting_objection(self, table: Table) -> Refusal | None:
        if self._authority:
            return self._authority.betting_objection(table)
        return betting_objection(table, BetsClose.THROW, throw_is_known=False)

    def _next_slow_check(
        self,
        command: Command | OpenSetUp,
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
                return Deferred(
                    SlowCheck.PIN, partial(_check_pin, authority, envelope, sent.station)
                )
        if isinstance(command, Change) and command.rules is not None and checked.rules is None:
            return Deferred(
                SlowCheck.RULES, partial(_check_rules, self._recorded.table, command, checked)
            )
        return None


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


def _check_pin(authority: Authority, envelope: Envelope, station: str) -> Checked:
    return Checked(supervisor=authority.supervisor_of(envelope.pin, station))


def _work(bench: StepWorker, command: SetUpStep, table: Table) -> Checked:
    return Checked(worked=bench.work(command, table))


def _check_rules(table: Table, command: Change, checked: Checked) -> Checked:
    return replace(checked, rules=change.requested(table, command, _read_rules))


def _read_rules(text: str) -> House:
    if text.lower() in PRESETS:
        return preset(text.lower())
    try:
        return read_house(text)
    except SettingsError as error:
        message = Message("refusals.unreadable_rules", presets=PRESETS, error=str(error))
        raise Refusal(Reason.INVALID, message) from None
