"""The one way through: decide, commit, apply, reply. `play` and the service both go by it."""

import json
from collections.abc import Callable

from tablectl.journal.store import Journal, JournalError
from tablectl.rules.codec import Json
from tablectl.rules.craps.payout import payout
from tablectl.rules.refusal import Refusal
from tablectl.table import commands
from tablectl.table.decide import decide
from tablectl.table.state import Table, apply
from tablectl.table.view import Conditions, view

EVENTS_A_REPLY = 100


class Book:
    def __init__(
        self, journal: Journal, conditions: Conditions, clock: Callable[[], str] | None = None
    ) -> None:
        self.journal = journal
        self.conditions = conditions
        self.table = journal.table_at(journal.seq)
        self.fault: str | None = None  # why the journal last failed, until it next succeeds
        self._clock = clock

    def record(self, event: Json, command: str | None = None) -> Json:
        event = {"seq": self.table.seq + 1, **event} | (
            {"at": self._clock()} if self._clock else {}
        )
        after = apply(self.table, event)
        try:
            self.journal.append(event, after, command)
        except JournalError as error:
            self.fault = str(error)
            raise
        self.table, self.fault = after, None
        return event

    def answer(
        self, payload: bytes, station: str | None = None, barred: Refusal | None = None
    ) -> Json:
        """Exactly one reply. A station's commands need an id, and take effect once for each."""
        sent_id = None
        try:
            message = commands.read_message(payload)
            sent_id = commands.id_of(message)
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
        match command := commands.parse(message):
            case commands.Payout(bet, amount):
                return self._accepted(self.table, payout=payout(self.table.house, bet, amount))
            case commands.Events(after):
                return self._accepted(self.table, events=self.journal.events(after, EVENTS_A_REPLY))
        event = decide(self.table, command, self.journal)
        event = self.record(event if station is None else event | {"station": station}, key)
        return self._accepted(self.table, event=event)

    def _accepted(self, table: Table, **result: object) -> Json:
        # Dice in the air are left out, so that a repeated id gets the very same reply.
        settled = Conditions(self.conditions.accept, self.conditions.simulated)
        return {"ok": True, **result, "state": view(table, settled)}

    def _refusal(self, refusal: Refusal) -> Json:
        state = view(self.table, self.conditions)
        return {"ok": False, "reason": refusal.reason, "message": refusal.message, "state": state}
