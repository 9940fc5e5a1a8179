"""A stretch of a journal, as rows for the tables in `schema.sql`."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tablectl.journal.store import Journal
from tablectl.records.export import party_name
from tablectl.records.history.corrections import Correction
from tablectl.records.history.replay import stored_text
from tablectl.records.history.span import Span
from tablectl.records.ledger import Ledger, house_gain
from tablectl.rules.results import RollResult
from tablectl.table.apply import apply
from tablectl.table.events import Event, Rolled, name_of
from tablectl.table.state import Table

# People can type these, and PostgreSQL cannot hold them.
UNSTORABLE = re.compile("[\0\ud800-\udfff]")

Row = tuple[object, ...]


@dataclass
class DatabaseRows:
    events: list[Row] = field(default_factory=list)
    calls: list[Row] = field(default_factory=list)
    payments: list[Row] = field(default_factory=list)


def rows_for(journal: Journal, span: Span, table_name: str, copy: str) -> DatabaseRows:
    rows = DatabaseRows()
    ledger = Ledger(journal)
    table = journal.table_at(span.after)
    for event in journal.read(span.after, span.until):
        before = table
        table = apply(table, event)
        chain_hash = journal.hash_at(event.seq)
        # The events that open and close a session both belong to it.
        session = table.session or before.session
        rows.events.append(
            (
                table_name,
                chain_hash,
                event.seq,
                copy,
                event.at,
                name_of(event),
                _storable(event.station),
                _storable(event.supervisor),
                session and session.seq,
                session and journal.hash_at(session.seq),
                event.simulated,
                json.dumps(_storable(json.loads(stored_text(journal, event.seq)))),
            )
        )
        for roll, result in _calls(ledger, event):
            called = (
                (list(result.dice), result.total, str(result.outcome)) if result else [None] * 3
            )
            rows.calls.append((table_name, journal.hash_at(roll), chain_hash, event.seq, *called))
        for line, payment in enumerate(_payments(ledger, before, event)):
            rows.payments.append((table_name, chain_hash, line, *payment))
    return rows


def _calls(ledger: Ledger, event: Event) -> Iterator[tuple[int, RollResult | None]]:
    """Each roll that the event calls or changes, with how it then stands, if it does."""
    if isinstance(event, Rolled):
        yield event.seq, event.result
    elif isinstance(event, Correction):
        for change in ledger.corrections.changes(event):
            if isinstance(change.old, RollResult) and change.matters:
                result = change.result
                yield change.origin, result if isinstance(result, RollResult) else None


def _payments(ledger: Ledger, before: Table, event: Event) -> Iterator[Row]:
    for transfer in ledger.posting(event).transfers:
        payment = transfer.payment
        yield (
            str(party_name(payment.payer)),
            str(party_name(payment.payee)),
            payment.cents,
            house_gain([transfer]),
            _storable(before.house.currency),
            _storable(payment.what),
            payment.stake,
            str(transfer.why),
            transfer.origin,
            transfer.roll,
        )


def _storable(value: object) -> object:
    if isinstance(value, dict):
        return {_storable(key): _storable(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_storable(inner) for inner in value]
    return UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", value) if isinstance(value, str) else value
