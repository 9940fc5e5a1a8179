"""The one way through for a command: parse, decide, record. `play` and the service both use it."""

import json
from dataclasses import dataclass, replace

from tablectl.config.house_file import PRESETS, preset, read_house
from tablectl.config.settings import SettingsError
from tablectl.controller.authority import Authority
from tablectl.controller.recorded_table import RecordedTable
from tablectl.journal.errors import JournalError
from tablectl.journal.fingerprints import rules_hash
from tablectl.journal.pictures import Picture, Pictures
from tablectl.journal.rolls import RollList, latest_rolls
from tablectl.language.message import Message
from tablectl.rules.craps.payout import Payout, payout
from tablectl.rules.house import House
from tablectl.rules.refusal import Reason, Refusal
from tablectl.table.apply import apply
from tablectl.table.commands import (
    AskEvents,
    AskPayout,
    AskPicture,
    AskRolls,
    Question,
)
from tablectl.table.decide import Context, decide
from tablectl.table.events import Event
from tablectl.table.overtaken import check_not_overtaken
from tablectl.table.state import Table
from tablectl.wire.codec import Json
from tablectl.wire.commands import parse
from tablectl.wire.messages import SentId, id_of, read_message

EVENTS_IN_A_REPLY = 100


@dataclass(frozen=True)
class Recorded:
    event: Event


@dataclass(frozen=True)
class Repeated:
    """This id was accepted before, so it has no second effect."""

    event: Event
    table_then: Table


@dataclass(frozen=True)
class Previewed:
    event: Event
    table_after: Table


@dataclass(frozen=True)
class EventList:
    events: tuple[Event, ...]


Found = Payout | EventList | RollList | Picture
Upshot = Recorded | Repeated | Previewed | Found | Refusal


@dataclass(frozen=True)
class Handled:
    """What came of a command. `replies` turns this into what its sender is told."""

    sent_id: SentId | None
    upshot: Upshot


class CommandHandler:
    def __init__(
        self,
        recorded: RecordedTable,
        *,
        authority: Authority | None = None,
        pictures: Pictures | None = None,
        software: str = "",
    ) -> None:
        self._recorded = recorded
        self._journal = recorded.journal
        self._authority = authority
        self._pictures = pictures
        self._context = Context(recorded, _read_rules, rules_hash, software)

    def handle(self, payload: bytes, station: str | None = None) -> Handled:
        """A station's commands need an id, and take effect once for each id."""
        sent_id = None
        upshot: Upshot
        try:
            message = read_message(payload)
            sent_id = id_of(message)
            upshot = self._carry_out(message, station, sent_id)
        except Refusal as refusal:
            upshot = refusal
        except JournalError as error:
            failure = Message("refusals.journal_failed", error=str(error))
            upshot = Refusal(Reason.JOURNAL_FAILED, failure)
        return Handled(sent_id, upshot)

    def _carry_out(self, message: Json, station: str | None, sent_id: SentId | None) -> Upshot:
        key = None
        if station is not None:
            if sent_id is None:
                raise Refusal(Reason.INVALID, Message("refusals.needs_id"))
            key = json.dumps([station, sent_id])
            earlier = self._journal.caused_by(key)
            if earlier:
                return Repeated(self._recorded.event(earlier), self._recorded.table_at(earlier))
        request = parse(message)
        command = request.command
        envelope = request.envelope
        if isinstance(command, Question):
            return self._look_up(command)
        table = self._recorded.table
        if envelope.seen is not None:
            check_not_overtaken(table, self._recorded, command, envelope.seen)
        event = decide(table, command, self._context)
        if envelope.preview:
            event = self._recorded.stamped(event)
            return Previewed(event, apply(table, event))
        supervisor = None
        if self._authority and station is not None:
            supervisor = self._authority.authorise(command, envelope, station)
        event = replace(event, station=station, supervisor=supervisor)
        return Recorded(self._recorded.record(event, key))

    def _look_up(self, question: Question) -> Found:
        table = self._recorded.table
        match question:
            case AskPayout(bet, amount):
                return payout(table.house, bet, amount)
            case AskEvents(after):
                return EventList(tuple(self._journal.events(after, EVENTS_IN_A_REPLY)))
            case AskRolls(before):
                return latest_rolls(self._journal, table, before, self._pictures)
            case AskPicture(seq):
                return self._pictures.picture(seq) if self._pictures else Picture(seq, None)


def refuse_unread(payload: bytes, refusal: Refusal) -> Handled:
    """Refuses a command without carrying it out. It is safe on any thread."""
    try:
        return Handled(id_of(read_message(payload)), refusal)
    except Refusal as unreadable:
        return Handled(None, unreadable)


def _read_rules(text: str) -> House:
    if text.lower() in PRESETS:
        return preset(text.lower())
    try:
        return read_house(text)
    except SettingsError as error:
        message = Message("refusals.unreadable_rules", presets=PRESETS, error=str(error))
        raise Refusal(Reason.INVALID, message) from None
