"""The journal as rows: one for each event, or one for each sum that was won or lost."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from tablectl.journal.store import Journal
from tablectl.records.replay import with_currencies
from tablectl.records.search import rolls_taken_back
from tablectl.records.span import Span
from tablectl.records.spreadsheet import Row, two_cells
from tablectl.records.times import moment
from tablectl.rules.commands import Dice, Turn
from tablectl.table.events import (
    AnsweredThrow,
    Corrected,
    DiceChanged,
    DiceEnrolled,
    Event,
    NoRollCalled,
    Played,
    Proposed,
    ReadingNoted,
    Rolled,
    RulesChanged,
    SessionClosed,
    SessionOpened,
    SureSighting,
    TakingBack,
    UnsureSighting,
    Voided,
    dice_of,
    name_of,
)
from tablectl.table.money import entries, house_gain
from tablectl.table.showing.words import event_line


class EventRow(NamedTuple):
    """The names of these fields are the headings of the columns."""

    seq: int
    utc: datetime
    type: str
    die_1: int | None
    die_2: int | None
    total: int | None
    outcome: str | None
    source: str | None
    accepted: str | None
    station: str | None
    supervisor: str | None
    dice_set: str | None
    reason: str | None
    taken_back_by: int | None
    house_cents: int
    summary: str


class MoneyRow(NamedTuple):
    """The names of these fields are the headings of the columns."""

    seq: int
    utc: datetime
    type: str
    player: int
    what: str
    stake_cents: int | None
    net_cents: int
    currency: str


def event_rows(journal: Journal, span: Span) -> Iterator[Row]:
    yield EventRow._fields
    taken_back = rolls_taken_back(journal)
    for currency, event in with_currencies(journal, span):
        yield _event_row(event, currency, taken_back.get(event.seq))


def money_rows(journal: Journal, span: Span) -> Iterator[Row]:
    yield MoneyRow._fields
    for currency, event in with_currencies(journal, span):
        for entry in entries(event):
            yield MoneyRow(
                seq=event.seq,
                utc=_utc(event),
                type=name_of(event),
                player=entry.player,
                what=entry.what,
                stake_cents=entry.stake,
                net_cents=entry.net,
                currency=currency,
            )


def _event_row(event: Event, currency: str, taken_back_by: TakingBack | None) -> EventRow:
    die_1, die_2 = two_cells(_dice(event))
    roll = event.result if isinstance(event, Rolled | Corrected) else None
    return EventRow(
        seq=event.seq,
        utc=_utc(event),
        type=name_of(event),
        die_1=die_1,
        die_2=die_2,
        total=roll.total if roll else None,
        outcome=roll.outcome if roll else None,
        source=_source(event),
        accepted=event.answer.accepted if isinstance(event, AnsweredThrow) else None,
        station=event.station,
        supervisor=event.supervisor,
        dice_set=_dice_set(event),
        reason=_reason(event),
        taken_back_by=taken_back_by.seq if taken_back_by else None,
        house_cents=house_gain(event),
        summary=event_line(event, currency),
    )


def _utc(event: Event) -> datetime:
    return moment(event).astimezone(UTC).replace(tzinfo=None, microsecond=0)


def _dice(event: Event) -> Dice:
    if isinstance(event, Proposed | ReadingNoted) and isinstance(event.sighting, SureSighting):
        return event.sighting.dice
    return dice_of(event)


def _source(event: Event) -> str | None:
    if isinstance(event, AnsweredThrow):
        return event.answer.source
    if isinstance(event, Proposed | ReadingNoted):
        return event.sighting.source
    return None


def _dice_set(event: Event) -> str | None:
    if isinstance(event, Rolled | SessionOpened | DiceChanged):
        return event.dice_set
    if isinstance(event, TakingBack):
        return event.taken_back.dice_set
    return None


def _reason(event: Event) -> str | None:
    match event:
        case NoRollCalled() | RulesChanged() | DiceEnrolled() | SessionClosed() | DiceChanged():
            return event.reason
        case Voided() | Corrected():
            return event.taken_back.reason
        case Proposed() | ReadingNoted() if isinstance(event.sighting, UnsureSighting):
            return event.sighting.reason
        case Played():
            command = event.result.command()
            return command.reason if isinstance(command, Turn) else None
        case _:
            return None
