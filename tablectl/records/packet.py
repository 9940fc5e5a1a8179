"""Gathers what the dispute packet shows. `templates/packet.html` lays it out."""

from dataclasses import dataclass
from typing import NamedTuple

from tablectl.journal.fingerprints import rules_hash
from tablectl.journal.store import Journal
from tablectl.records.audit import differences
from tablectl.records.differences import Difference
from tablectl.records.dispute import Dispute
from tablectl.records.evidence import Evidence
from tablectl.records.money import results_by_player
from tablectl.records.page import render
from tablectl.records.replay import stored_text
from tablectl.rules.craps.catalogue import label_in
from tablectl.rules.results import RollResult
from tablectl.rules.showing import Action, Step
from tablectl.table.events import Corrected, Event, Played, Rolled, TakingBack
from tablectl.table.money import entries
from tablectl.table.showing import work
from tablectl.table.state import Table


class Payment(NamedTuple):
    player: int
    label: str
    stake: int | None
    net: int


class Money(NamedTuple):
    """What one event did to the bets that were keyed in, and to each area of the layout."""

    payments: list[Payment]
    cut: int
    steps: dict[Action, list[Step]]


class Call(NamedTuple):
    """The roll as it was first called, or one of its corrections."""

    event: Event
    # A no-roll and a void have none.
    roll: RollResult | None
    money: Money


class Correction(NamedTuple):
    call: Call
    reason: str
    undone: list[Event]


class StoredEvent(NamedTuple):
    seq: int
    hash: str
    text: str


class Proof(NamedTuple):
    differences: list[Difference]
    head_seq: int
    head_hash: str
    rules_hash: str
    events: list[StoredEvent]


@dataclass(frozen=True, kw_only=True)
class Packet:
    table_name: str
    before: Table
    first_call: Call
    evidence: list[Evidence]
    stop_at_half: Call | None
    corrections: list[Correction]
    results_by_player: dict[int, int]
    neighbours: list[Event]
    proof: Proof


def packet_html(
    journal: Journal, dispute: Dispute, evidence: list[Evidence], table_name: str
) -> bytes:
    before = journal.table_at(dispute.roll.seq - 1)
    packet = Packet(
        table_name=table_name,
        before=before,
        first_call=_call(before, dispute.roll),
        evidence=evidence,
        stop_at_half=_call(before, dispute.stop_at_half) if dispute.stop_at_half else None,
        corrections=[_correction(journal, before, event) for event in dispute.corrections],
        results_by_player=results_by_player([dispute.roll, *dispute.corrections]),
        neighbours=dispute.neighbours,
        proof=_proof(journal, before, dispute),
    )
    return render("packet.html", packet, script="film.js")


def _call(table: Table, event: Event) -> Call:
    roll = event.result if isinstance(event, Rolled | Corrected) else None
    return Call(event, roll, _money(table, event))


def _correction(journal: Journal, table: Table, event: TakingBack) -> Correction:
    undone = [journal.event(command.seq) for command in event.taken_back.undone]
    return Correction(_call(table, event), event.taken_back.reason, undone)


def _money(table: Table, event: Event) -> Money:
    payments = [
        Payment(entry.player, label_in(table.house, entry.what), entry.stake, entry.net)
        for entry in entries(event)
    ]
    # A correction shows only adjustments, and its whole cut would not add up with those.
    cut = event.result.cut if isinstance(event, Rolled | Played) else 0
    steps = work.steps(table.house, table.game, event)
    by_action = {action: [step for step in steps if step.do is action] for action in Action}
    return Money(payments, cut, by_action)


def _proof(journal: Journal, before: Table, dispute: Dispute) -> Proof:
    events: list[Event] = [dispute.roll, *dispute.readings, *dispute.corrections]
    found = []
    stored = []
    for event in sorted(events, key=lambda event: event.seq):
        seq = event.seq
        found += differences(journal, journal.table_at(seq - 1), event)
        stored.append(StoredEvent(seq, journal.hash_at(seq), stored_text(journal, seq)))
    return Proof(found, journal.seq, journal.head, rules_hash(before.house), stored)
