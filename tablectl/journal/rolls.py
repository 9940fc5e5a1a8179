"""The session's rolls, newest first, for the boxman."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from tablectl.journal.evidence.holds import Holds
from tablectl.journal.evidence.keeper import EvidenceKeeper
from tablectl.journal.store import Journal
from tablectl.rules.commands import Dice
from tablectl.rules.results import Outcome
from tablectl.rules.wire_hints import Omissible
from tablectl.table.events import (
    Acceptance,
    Adjusted,
    Amended,
    Corrected,
    JournalRestored,
    NoRollCalled,
    NoteAdded,
    ReplayedRoll,
    Rolled,
    Score,
    TakingBack,
    Voided,
    reading_link,
)
from tablectl.table.state import Table

MOST_ROLLS = 30
# This bounds how long one request can hold up the table.
MOST_EVENTS_READ = 300
ListedEvent = Rolled | NoRollCalled | Voided | Corrected | Amended


@dataclass(frozen=True, kw_only=True)
class ListedRoll:
    seq: int
    type: Literal["roll", "no_roll", "void", "correct", "amend", "note", "adjust"]
    # This is the `seq` to ask for with the `picture` command, if a picture is kept.
    picture: int | None
    # Its picture and film are held.
    held: Omissible[bool] = False
    at: Omissible[str | None] = None
    station: Omissible[str | None] = None
    supervisor: Omissible[str | None] = None
    dice: Omissible[Dice | None] = None
    outcome: Omissible[Outcome | None] = None
    thrown_by: Omissible[int | None] = None
    split: Omissible[bool] = False
    source: Omissible[str | None] = None
    accepted: Omissible[Acceptance | None] = None
    score: Omissible[Score | None] = None
    reason: Omissible[str | None] = None
    voids: Omissible[int | None] = None
    voided_dice: Omissible[Dice | None] = None
    amends: Omissible[int | None] = None
    was: Omissible[Dice | None] = None
    # An amendment may change the outcomes of later rolls. These are the new ones, by seq.
    outcomes: Omissible[Mapping[int, Outcome] | None] = None
    # It may also change who threw them, and which of them split a round.
    throwers: Omissible[Mapping[int, int] | None] = None
    splits: Omissible[tuple[int, ...]] = ()
    # These are the roll that it struck out, and the blanks of any round that it called off.
    struck: Omissible[tuple[int, ...]] = ()
    # This is given if a correction or an amendment made the roll another player's.
    was_thrown_by: Omissible[int | None] = None
    # A note or an adjustment may name a roll. A note's text is its `reason`.
    roll: Omissible[int | None] = None
    player: Omissible[int | None] = None
    net: Omissible[int | None] = None


@dataclass(frozen=True)
class RollList:
    rolls: tuple[ListedRoll, ...]
    # This is the `before` that asks for the next ones, if there are any.
    more: int | None


def latest_rolls(
    journal: Journal, table: Table, before: int | None, evidence: EvidenceKeeper | None
) -> RollList:
    """With no session open, the list goes back to the start of the journal."""
    first = table.session.seq if table.session else 1
    seq = table.seq + 1 if before is None else min(before, table.seq + 1)
    stop = max(first, seq - 1 - MOST_EVENTS_READ)
    rolls: list[ListedRoll] = []
    pictures = evidence.pictures if evidence else None
    holds = evidence.holds_after(stop, journal) if evidence else Holds([])
    # These are by the seq of the answer, which a late reading follows.
    readings: dict[int, int] = {}
    while seq - 1 > stop and len(rolls) < MOST_ROLLS:
        seq -= 1
        event = journal.event(seq)
        if link := reading_link(event):
            readings.setdefault(link.answer, link.reading)
        if isinstance(event, JournalRestored):
            seq = max(event.backup_ends, first) + 1
        elif isinstance(event, NoteAdded | Adjusted):
            rolls.append(_listed_remark(event))
        elif isinstance(event, ListedEvent):
            reading = readings.get(seq, seq)
            is_kept = pictures is not None and pictures.path(reading).exists()
            listed = _listed(event, reading if is_kept else None)
            rolls.append(replace(listed, held=is_kept and holds.hold_on(seq) is not None))
    return RollList(tuple(rolls), more=seq if seq - 1 > first else None)


def _heading(event: ListedEvent | NoteAdded | Adjusted, picture: int | None) -> ListedRoll:
    return ListedRoll(
        seq=event.seq,
        type=event.type,
        picture=picture,
        at=event.at,
        station=event.station,
        supervisor=event.supervisor,
    )


def _listed_remark(event: NoteAdded | Adjusted) -> ListedRoll:
    listed = replace(_heading(event, None), roll=event.roll)
    if isinstance(event, NoteAdded):
        return replace(listed, reason=event.text)
    (adjustment,) = event.adjustments
    return replace(listed, reason=event.reason, player=adjustment.player, net=adjustment.net)


def _listed(event: ListedEvent, picture: int | None) -> ListedRoll:
    listed = _heading(event, picture)
    if isinstance(event, Amended):
        rows = event.replay.replayed
        again = {row.seq: row.result for row in rows if isinstance(row, ReplayedRoll)}
        return replace(
            listed,
            reason=event.reason,
            amends=event.amends,
            was=event.was,
            dice=event.dice,
            thrown_by=event.thrown_by,
            was_thrown_by=event.was_thrown_by,
            struck=event.struck,
            outcomes={row.seq: row.now for row in event.differences if row.now},
            throwers={seq: roll.thrown_by for seq, roll in again.items() if roll.thrown_by} or None,
            splits=tuple(seq for seq, roll in again.items() if roll.is_split),
        )
    if isinstance(event, Rolled | Corrected):
        roll = event.result
        listed = replace(listed, dice=roll.dice, outcome=roll.outcome)
        listed = replace(listed, thrown_by=roll.thrown_by, split=roll.is_split)
    if isinstance(event, NoRollCalled):
        listed = replace(listed, reason=event.reason)
    if isinstance(event, TakingBack):
        old = event.taken_back
        listed = replace(listed, was_thrown_by=old.was_thrown_by)
        return replace(listed, reason=old.reason, voids=old.voids, voided_dice=old.voided_dice)
    answer = event.answer
    return replace(listed, source=answer.source, accepted=answer.accepted, score=answer.score)
