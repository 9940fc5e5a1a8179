"""Decides what is on record again, by today's code and the house rules of its own day."""

import json
from collections.abc import Iterator
from dataclasses import replace

from tablectl.journal.store import CHECKPOINT_EVERY, Journal
from tablectl.language.catalogue import say
from tablectl.records.checking.differences import FieldDifference, compare
from tablectl.records.history.corrections import Correction, new_roll
from tablectl.records.history.replay import stored_text, with_tables
from tablectl.records.history.span import Span
from tablectl.records.ledger import Ledger, TransferReason, players_gains
from tablectl.rules import games
from tablectl.rules.commands import Dice
from tablectl.rules.refusal import Refusal
from tablectl.rules.results import CommandResult, DrawResult
from tablectl.table.commands import Amend, Correct, Undo, Void
from tablectl.table.corrections import amendment, rewinding, slips
from tablectl.table.corrections.late_bets import book_ahead_of_throws
from tablectl.table.events import (
    Acceptance,
    Amended,
    Corrected,
    Drawn,
    Event,
    Played,
    PlayEvent,
    Proposed,
    Rolled,
    SlipUndone,
    SureSighting,
    Voided,
)
from tablectl.table.state import Table
from tablectl.table.supervision.limits import house_for
from tablectl.wire.codec import encode


def audit(journal: Journal, span: Span) -> Iterator[tuple[Event, list[FieldDifference]]]:
    ledger = Ledger(journal)
    for table, event in with_tables(journal, span):
        found = differences(journal, table, event) + _ledger_differences(ledger, event)
        yield event, found + _checkpoint_differences(journal, table)


def differences(journal: Journal, table: Table, event: Event) -> list[FieldDifference]:
    """`table` is as it stood before the event."""
    if not isinstance(event, PlayEvent):
        return []
    try:
        again = _decided_again(journal, table, event)
    except Refusal as refusal:
        return [FieldDifference("the whole event", "accepted", f"refused: {say(refusal.message)}")]
    if again == event:
        return []
    # Only the stored JSON shows which fields the event's own version recorded. A field that it did
    # not yet record is no difference.
    recorded = json.loads(stored_text(journal, event.seq))
    now = encode(again)
    found = []
    for key in recorded:
        if key in now:
            found += compare(key, recorded[key], now[key])
    return found


def _decided_again(journal: Journal, table: Table, event: PlayEvent) -> PlayEvent:
    """The same event, with today's results in place of those that were recorded."""
    match event:
        case Rolled():
            roll = table.game.roll(table.house, event.result.dice)
            if event.answer.accepted is Acceptance.CONFIRMED:
                roll = replace(roll, dice=_proposed_dice(journal, event.answer.answers[0]))
            return replace(event, result=roll)
        case Drawn():
            draw = games.decide(table.house, table.game, event.result.command())
            assert isinstance(draw, DrawResult)
            return replace(event, result=draw)
        case Played():
            return _played_again(journal, table, event)
        case Amended() | SlipUndone():
            return _replayed_again(journal, table, event)
        case Voided(taken_back=old):
            voided = rewinding.void(table, journal, Void(old.reason, cause=old.cause))
            return replace(event, taken_back=voided.taken_back)
        case Corrected(taken_back=old, result=new):
            command = Correct(new.dice, old.reason, thrower=new.thrown_by, cause=old.cause)
            corrected = rewinding.correct(table, journal, command)
            return replace(event, result=corrected.result, taken_back=corrected.taken_back)


def _played_again(journal: Journal, table: Table, event: Played) -> Played:
    command = event.result.command()
    if event.replay and (late := book_ahead_of_throws(table, journal, command)):
        return replace(event, result=late.result, replay=late.replay)
    result = games.decide(house_for(table, command), table.game, command)
    assert isinstance(result, CommandResult)
    return replace(event, result=result)


def _replayed_again(journal: Journal, table: Table, event: Amended | SlipUndone) -> PlayEvent:
    again: Amended | SlipUndone
    if isinstance(event, SlipUndone):
        again = slips.undo(table, journal, Undo(event.undoes))
        event = replace(event, command=again.command)
    else:
        roll = new_roll(event)
        thrower = roll.thrown_by if roll else None
        command = Amend(event.amends, event.dice, no_roll=event.dice is None, thrower=thrower)
        again = amendment.amend(table, journal, command)
        event = replace(
            event, was=again.was, dice_set=again.dice_set, changed_areas=again.changed_areas
        )
    return replace(
        event, adjustments=again.adjustments, differences=again.differences, replay=again.replay
    )


def _proposed_dice(journal: Journal, seq: int) -> Dice:
    """A confirmed roll must have the very dice that its sensor was sure of."""
    proposal = journal.event(seq)
    if isinstance(proposal, Proposed) and isinstance(proposal.sighting, SureSighting):
        return proposal.sighting.dice
    return ()


def _ledger_differences(ledger: Ledger, event: Event) -> list[FieldDifference]:
    """A correction's adjustments must equal what was paid before, less what stands after."""
    if not isinstance(event, Correction | SlipUndone):
        return []
    transfers = ledger.posting(event).transfers
    recorded = players_gains(transfers)
    explained = players_gains(row for row in transfers if row.why is not TransferReason.UNEXPLAINED)
    return [
        FieldDifference(f"player {player}'s gain in the ledger", cents, explained.get(player, 0))
        for player, cents in recorded.items()
        if cents != explained.get(player, 0)
    ]


def _checkpoint_differences(journal: Journal, table: Table) -> list[FieldDifference]:
    """The service starts from a checkpoint, so each must agree with the events before it."""
    if table.seq % CHECKPOINT_EVERY:
        return []
    saved = journal.table_at(table.seq)
    recorded = (saved.play, saved.house)
    now = (table.play, table.house)
    if recorded == now:
        return []
    return compare("checkpoint", encode(recorded), encode(now))
