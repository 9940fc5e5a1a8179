"""The one way through: decide, commit, apply, reply. `play` and the service both go by it."""

import json
from collections.abc import Callable
from dataclasses import replace

from tablectl.journal.errors import JournalError
from tablectl.journal.pictures import Pictures
from tablectl.journal.rolls import latest_rolls
from tablectl.journal.store import Journal
from tablectl.rules.codec import Json
from tablectl.rules.craps.payout import payout
from tablectl.rules.refusal import Refusal
from tablectl.table import commands, overtaken, parsing
from tablectl.table.decide import decide
from tablectl.table.showing.view import Conditions, view
from tablectl.table.state import Table, apply

EVENTS_A_REPLY = 100
Vouch = Callable[[object, commands.Envelope, str], Json]


class Book:
    def __init__(
        self, journal: Journal, conditions: Conditions, clock: Callable[[], str] | None = None
    ) -> None:
        self.journal = journal
        self.conditions = conditions
        self.table = journal.table_at(journal.seq)
        self.fault: str | None = None  # why the journal last failed, until it next succeeds
        self.software = ""
        self.pictures: Pictures | None = None
        # The service's say on a station's command: a refusal, or more for its event.
        self.vouch: Vouch = lambda *_: {}
        self.on_record: Callable[[Json], object] = lambda _: None
        self._clock = clock
        self._viewed: tuple[Table, Conditions, Json] | None = None

    @property
    def state(self) -> Json:
        return self._view(self.table, self.conditions)

    def record(self, event: Json, command: str | None = None) -> Json:
        event = self._stamped(event)
        after = apply(self.table, event)
        try:
            self.journal.append(event, after, command)
        except JournalError as error:
            self.fault = str(error)
            raise
        self.table, self.fault = after, None
        self.on_record(event)
        return event

    def _stamped(self, event: Json) -> Json:
        event = {"seq": self.table.seq + 1, **event}
        if event["type"] == "roll":
            event["dice_set"] = self.table.dice_set
        elif event["type"] == "open_session":
            event["software"] = self.software
        if self._clock:
            event["at"] = self._clock()
        return event

    def answer(
        self, payload: bytes, station: str | None = None, barred: Refusal | None = None
    ) -> Json:
        """Exactly one reply. A station's commands need an id, and take effect once for each."""
        sent_id = None
        try:
            message = parsing.read_message(payload)
            sent_id = parsing.id_of(message)
            if barred:
                raise barred
            if station is not None and sent_id is None:
                raise Refusal(
                    "invalid", "A command needs an `id`: up to 128 characters, or a whole number."
                )
            reply = self._carry_out(message, station, sent_id)
        except Refusal as refusal:
            reply = self._refusal(refusal)
        except JournalError as error:
            reply = self._refusal(Refusal("journal_failed", f"Nothing was recorded: {error}."))
        return reply if sent_id is None else {"id": sent_id, **reply}

    def _carry_out(self, message: Json, station: str | None, sent_id: object) -> Json:
        key = None if station is None else json.dumps([station, sent_id])
        if key and (seq := self.journal.caused_by(key)):
            then = self.table if seq == self.table.seq else self.journal.table_at(seq)
            return self._accepted(then, event=self.journal.event(seq))
        command, envelope = parsing.parse(message), parsing.envelope(message)
        if (found := self._looked_up(command)) is not None:
            return self._accepted(self.table, **found)
        if envelope.seen is not None:
            overtaken.check(self.table, self.journal, command, envelope.seen)
        event = decide(self.table, command, self.journal)
        if envelope.preview:
            event = self._stamped(event)
            preview = {"event": event, "state": view(apply(self.table, event), self.conditions)}
            return self._accepted(self.table, preview=preview)
        if station is not None:
            event = event | {"station": station} | self.vouch(command, envelope, station)
        event = self.record(event, key)
        return self._accepted(self.table, event=event)

    def _looked_up(self, question: object) -> Json | None:
        match question:
            case commands.Payout(bet, amount):
                return {"payout": payout(self.table.house, bet, amount)}
            case commands.Events(after):
                return {"events": self.journal.events(after, EVENTS_A_REPLY)}
            case commands.Rolls(before):
                return latest_rolls(self.journal, self.table, before, self.pictures)
            case commands.Picture(seq):
                none = {"seq": seq, "jpeg": None}
                return {"picture": self.pictures.payload(seq) if self.pictures else none}
        return None

    def _view(self, table: Table, conditions: Conditions) -> Json:
        viewed = self._viewed
        if not (viewed and viewed[0] is table and viewed[1] == conditions):
            viewed = self._viewed = table, conditions, view(table, conditions)
        return viewed[2]

    def _accepted(self, table: Table, **result: object) -> Json:
        # Dice in the air are left out, so that a repeated id gets the very same reply.
        settled = replace(self.conditions, moving=False)
        return {"ok": True, **result, "state": self._view(table, settled)}

    def _refusal(self, refusal: Refusal) -> Json:
        return {
            "ok": False,
            "reason": refusal.reason,
            "message": refusal.message,
            "state": self.state,
        }
