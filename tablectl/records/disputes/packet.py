"""Gathers what the dispute packet shows. `templates/packet.html` lays it out."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from tablectl.journal.fingerprints import rules_hash
from tablectl.journal.store import Journal
from tablectl.language.message import Message
from tablectl.records.checking.audit import differences
from tablectl.records.checking.differences import FieldDifference
from tablectl.records.disputes.dispute import Dispute
from tablectl.records.disputes.evidence import Evidence
from tablectl.records.history.corrections import ChangedMove, Correction, reason_for
from tablectl.records.history.replay import stored_text
from tablectl.records.history.span import Span
from tablectl.records.ledger import Posting, Transfer, gains, players_gains, still_standing
from tablectl.records.output.notices import SIMULATED, restores, steps_of_the_clock
from tablectl.records.output.page import render
from tablectl.rules.results import RollResult
from tablectl.rules.showing import Action, Step
from tablectl.table.events import Amended, Event, Played, Rolled, TakingBack, name_of
from tablectl.table.money import ADJUSTMENT, Account, Entry, Payment
from tablectl.table.state import Table


class EventMoney(NamedTuple):
    """What one event did to the bets that were keyed in, and to each area of the layout."""

    entries: list[Entry]
    cut: int
    steps: dict[Action, list[Step]]


class Call(NamedTuple):
    """The roll as it was first called, or as a later event left it."""

    event: Event
    # There is none if the event put no dice in place.
    roll: RollResult | None
    money: EventMoney


class LaterEffect(NamedTuple):
    """What the amendment of this roll did to a later roll or command."""

    event: Event
    change: ChangedMove
    gains: dict[int, int]


class LaterEvent(NamedTuple):
    """A later event that is about the roll."""

    call: Call
    kind: str
    currency: str
    # An amendment of an earlier roll only plays this one again.
    mends_this_roll: bool
    # It may instead have changed only the money of a stop at half.
    changes_this_roll: bool
    # Only a correction has one here, and it may be empty.
    reason: str | None
    undone: list[Event]
    later_effects: list[LaterEffect]
    # An amendment's adjustments are for all the rolls that it played again.
    whole_gains: dict[int, int]


class PlayersResult(NamedTuple):
    player: int
    at_first: int
    in_the_end: int


class StoredEvent(NamedTuple):
    seq: int
    hash: str
    text: str


class Proof(NamedTuple):
    differences: list[FieldDifference]
    head_seq: int
    head_hash: str
    rules_hash: str
    events: list[StoredEvent]


@dataclass(frozen=True, kw_only=True)
class Packet:
    table_name: str | None
    notices: list[Message]
    before: Table
    first_call: Call
    evidence: list[Evidence]
    late_bets: list[Played]
    later_events: list[LaterEvent]
    # These are the later events that changed the roll's dice, or what they meant.
    corrections: list[LaterEvent]
    results_by_player: dict[int, int]
    payments: list[Payment]
    neighbours: list[Event]
    proof: Proof

    @property
    def as_it_stands(self) -> RollResult | None:
        calls = [
            later_event.call for later_event in self.corrections if later_event.changes_this_roll
        ]
        return (calls or [self.first_call])[-1].roll

    @property
    def results(self) -> list[PlayersResult]:
        at_first = Counter[int]()
        for entry in self.first_call.money.entries:
            at_first[entry.player] += entry.net
        in_the_end = self.results_by_player
        return [PlayersResult(player, at_first[player], net) for player, net in in_the_end.items()]


def packet_html(
    journal: Journal, dispute: Dispute, evidence: list[Evidence], table_name: str | None
) -> bytes:
    return render("packet.html", packet_of(journal, dispute, evidence, table_name), "film.js")


def packet_of(
    journal: Journal, dispute: Dispute, evidence: list[Evidence], table_name: str | None
) -> Packet:
    roll = dispute.roll
    before = journal.table_at(roll.seq - 1)
    first, *later = [dispute.ledger.posting(event) for event in [roll, *dispute.later_events]]
    later_events = [_later_event(journal, before, dispute, posting) for posting in later]
    transfers = _for_roll(first, roll.seq)
    for posting, later_event in zip(later, later_events, strict=True):
        # A sum may be moved by hand after the currency has changed, and cannot then be added in.
        if later_event.currency == before.house.currency:
            transfers += _for_roll(posting, roll.seq)
    events: list[Event] = [roll, *dispute.readings, *dispute.late_bets, *dispute.later_events]
    simulated = [SIMULATED] if any(event.simulated for event in events) else []
    sealing = {seq for seen in evidence for seq in seen.sealed_by} - {event.seq for event in events}
    seqs = [event.seq for event in [*events, *dispute.neighbours]]
    shown = Span(min(seqs) - 1, max(seqs))
    result = roll.result if isinstance(roll, Rolled) else None
    return Packet(
        table_name=table_name,
        # Whatever was lost after the roll may have mended it.
        notices=simulated
        + restores(journal, Span(roll.seq, journal.seq))
        + steps_of_the_clock(journal, shown),
        before=before,
        first_call=Call(roll, result, _money(before, first, result, roll.seq)),
        evidence=evidence,
        late_bets=dispute.late_bets,
        later_events=later_events,
        corrections=[
            later_event
            for later_event in later_events
            if isinstance(later_event.call.event, Correction)
        ],
        results_by_player=players_gains(transfers),
        payments=still_standing(transfers),
        neighbours=dispute.neighbours,
        proof=_proof(journal, before, [*events, *map(journal.event, sealing)]),
    )


def _for_roll(posting: Posting, roll: int) -> list[Transfer]:
    return [transfer for transfer in posting.transfers if transfer.roll == roll]


def _later_event(journal: Journal, table: Table, dispute: Dispute, posting: Posting) -> LaterEvent:
    event = posting.event
    change = dispute.changes.get(event.seq)
    roll = change.result if change and isinstance(change.result, RollResult) else None
    is_own = dispute.ledger.roll_of(event) == dispute.roll.seq
    undone = event.taken_back.undone if isinstance(event, TakingBack) else ()
    return LaterEvent(
        call=Call(event, roll, _money(table, posting, roll, dispute.roll.seq)),
        kind=name_of(event),
        currency=journal.table_at(event.seq).house.currency,
        mends_this_roll=is_own and isinstance(event, Correction),
        changes_this_roll=change is not None,
        reason=reason_for(event) if isinstance(event, Correction) else None,
        undone=[journal.event(command.seq) for command in undone],
        later_effects=_later_effects(journal, dispute, posting) if is_own else [],
        whole_gains=players_gains(posting.transfers),
    )


def _later_effects(journal: Journal, dispute: Dispute, posting: Posting) -> list[LaterEffect]:
    if not isinstance(posting.event, Amended):
        return []
    return [
        LaterEffect(
            journal.event(change.origin),
            change,
            players_gains(row for row in posting.transfers if row.origin == change.origin),
        )
        for change in dispute.ledger.corrections.changes(posting.event)[1:]
        if change.matters
    ]


def _money(table: Table, posting: Posting, result: RollResult | None, roll: int) -> EventMoney:
    transfers = _for_roll(posting, roll)
    entries = posting.entries
    if isinstance(posting.event, Amended):
        nets = players_gains(transfers)
        entries = [Entry(player, ADJUSTMENT, None, net) for player, net in nets.items() if net]
    areas = result.areas if result else {}
    steps = [table.game.step(table.house, name, area) for name, area in areas.items()]
    by_action = {action: [step for step in steps if step.do is action] for action in Action}
    return EventMoney(entries, gains(transfers)[Account.CUT], by_action)


def _proof(journal: Journal, before: Table, events: list[Event]) -> Proof:
    found = []
    stored = []
    for event in sorted(events, key=lambda event: event.seq):
        seq = event.seq
        found += differences(journal, journal.table_at(seq - 1), event)
        stored.append(StoredEvent(seq, journal.hash_at(seq), stored_text(journal, seq)))
    return Proof(found, journal.seq, journal.head, rules_hash(before.house), stored)
