"""The ledger of a shift, gathered under the headings of its report."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from tablectl.journal.store import Journal
from tablectl.language.message import Message
from tablectl.records.history.corrections import Correction
from tablectl.records.history.span import Span, kept_parts
from tablectl.records.ledger import Ledger, Posting, Transfer, TransferReason, gains, house_gain
from tablectl.table.events import Adjusted, Event
from tablectl.table.money import Party
from tablectl.table.state import Table


@dataclass
class RunningTotal:
    """The house's gain in one game and currency, after each event that moved money."""

    title: Message
    currency: str
    cents: list[int] = field(default_factory=lambda: [0])


class LaterAdjustment(NamedTuple):
    """One event's change to play that belongs to an earlier shift."""

    event: Event
    currency: str
    # These are only the sums that belong to that earlier shift.
    transfers: list[Transfer]


class Takings:
    """Money counts when it moved, so the takings of all shifts add up to those of the journal."""

    def __init__(self, ledger: Ledger, span: Span) -> None:
        self._ledger = ledger
        self._span = span
        self._by_game_and_currency: dict[tuple[str, str], RunningTotal] = {}
        # Both of these are by currency. A sum moved by hand is no part of any game's takings.
        self.by_hand = Counter[str]()
        self.gains: dict[str, Counter[Party]] = {}
        self.for_earlier_play: list[LaterAdjustment] = []

    @property
    def totals(self) -> list[RunningTotal]:
        return list(self._by_game_and_currency.values())

    def add(self, table: Table, event: Event) -> None:
        """`table` is as it stood before the event."""
        posting = self._ledger.posting(event)
        currency = table.house.currency
        roll = self._ledger.roll_of(event) if isinstance(event, Correction | Adjusted) else None
        if roll is not None and roll not in self._span:
            earlier = [row for row in posting.transfers if row.origin not in self._span]
            self.for_earlier_play.append(LaterAdjustment(event, currency, earlier))
        if not (posting.entries or posting.transfers):
            return
        self.gains.setdefault(currency, Counter()).update(gains(posting.transfers))
        if any(row.why is TransferReason.BY_HAND for row in posting.transfers):
            self.by_hand[currency] += house_gain(posting.transfers)
        else:
            self._add_to_total(table, posting)

    def _add_to_total(self, table: Table, posting: Posting) -> None:
        currency = table.house.currency
        key = (table.game.name, currency)
        if key not in self._by_game_and_currency:
            self._by_game_and_currency[key] = RunningTotal(table.game.takings, currency)
        cents = self._by_game_and_currency[key].cents
        cents.append(cents[-1] + house_gain(posting.transfers))


def adjustments_since(journal: Journal, ledger: Ledger, span: Span) -> list[LaterAdjustment]:
    """What has been done to the span's play since it ended."""
    events: dict[int, Event] = {}
    for part in kept_parts(journal, span):
        events |= {event.seq: event for event in ledger.corrections.affecting(part.seqs)}
    for seq, _, roll in journal.indexed().named(Adjusted.type):
        if roll is not None and ledger.corrections.first_called(roll) in span:
            events[seq] = journal.event(seq)
    return [
        LaterAdjustment(
            event,
            journal.table_at(event.seq).house.currency,
            [row for row in ledger.posting(event).transfers if row.origin in span],
        )
        for seq, event in sorted(events.items())
        if seq not in span
    ]


def house_gain_by_currency(adjustments: list[LaterAdjustment]) -> dict[str, int]:
    gained = Counter[str]()
    for adjustment in adjustments:
        gained[adjustment.currency] += house_gain(adjustment.transfers)
    return dict(gained)
