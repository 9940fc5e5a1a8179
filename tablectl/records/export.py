"""The journal as rows: one for each event, for each sum won or lost, or for each payment."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

from tablectl.journal.store import Journal
from tablectl.records.history.corrections import Correction, new_dice, new_roll, reason_for
from tablectl.records.history.replay import with_tables
from tablectl.records.history.span import Span
from tablectl.records.history.times import moment
from tablectl.records.ledger import Ledger, house_gain
from tablectl.records.output.notices import record_line, table_name
from tablectl.records.output.spreadsheet import Row, dice_cells
from tablectl.records.shifts.late_bets import LateBets
from tablectl.records.shifts.stints import stint_at
from tablectl.rules.commands import Dice, Turn
from tablectl.rules.games import MOST_DICE
from tablectl.rules.results import RollResult
from tablectl.table.events import (
    Adjusted,
    Amended,
    AnsweredThrow,
    CountRecorded,
    DiceChanged,
    DiceEnrolled,
    Event,
    NoRollCalled,
    NoteAdded,
    Played,
    Proposed,
    ReadingNoted,
    Rolled,
    RulesChanged,
    SessionClosed,
    SessionOpened,
    SlipUndone,
    SureSighting,
    TakingBack,
    UnsureSighting,
    dice_of,
    is_late,
    name_of,
)
from tablectl.table.money import Party


class EventRow(NamedTuple):
    """`tablectl journal export` has a row for each event."""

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
    # This is the void, correction or amendment that replaced this row's dice.
    taken_back_by: int | None
    # This is the house's gain from the event, with its cut and commissions.
    house_cents: int
    summary: str
    # This is the roll that the row is about, by the number under which it was first called.
    roll: int | None
    # This is what the dice mean after every amendment. It is empty if they no longer stand.
    outcome_now: str | None
    # It is `yes` for a bet that was let in late.
    late: str | None
    simulated: str | None


class MoneyRow(NamedTuple):
    """With `--money`, it has a row for each sum won or lost."""

    seq: int
    utc: datetime
    type: str
    player: int
    what: str
    stake_cents: int | None
    net_cents: int
    currency: str
    roll: int | None
    # These late bets were let in for this roll or round, whoever made them.
    late_bets: str | None
    simulated: str | None


class LedgerRow(NamedTuple):
    """With `--ledger`, it has a row for each payment."""

    # The money moved at this event.
    seq: int
    utc: datetime
    type: str
    # These two are each a player, the `house`, or the house's `cut` or `commission`.
    payer: str
    payee: str
    cents: int
    currency: str
    what: str
    stake_cents: int | None
    why: str
    # This is the roll or command whose money it is.
    origin: int
    # This roll decided the bet or the round, so a commission for making a bet has none.
    roll: int | None
    simulated: str | None


class WhoAndWhere(NamedTuple):
    """Every kind of row ends with these."""

    table: str | None
    session: int | None
    crew: str | None
    # This player had the dice just before the event.
    shooter: int | None


def event_rows(journal: Journal, span: Span) -> Iterator[Row]:
    # Spreadsheets count on the places of the columns, so any further dice come last.
    further = range(3, MOST_DICE + 1)
    yield (*EventRow._fields, *(f"die_{number}" for number in further), *WhoAndWhere._fields)
    ledger = Ledger(journal)
    for currency, event, who in _with_who_and_where(journal, span):
        further_dice = dice_cells(_dice(event), MOST_DICE)[2:]
        yield (*_event_row(ledger, event, currency), *further_dice, *who)


def money_rows(journal: Journal, span: Span) -> Iterator[Row]:
    yield (*MoneyRow._fields, *WhoAndWhere._fields)
    ledger = Ledger(journal)
    late_bets = LateBets(journal, ledger.corrections)
    for currency, event, who in _with_who_and_where(journal, span):
        entries = ledger.posting(event).entries
        if not entries:
            continue
        roll = ledger.roll_of(event)
        late = late_bets.behind(event, roll)
        for entry in entries:
            row = MoneyRow(
                seq=event.seq,
                utc=_utc(event),
                type=name_of(event),
                player=entry.player,
                what=entry.what,
                stake_cents=entry.stake,
                net_cents=entry.net,
                currency=currency,
                roll=roll,
                late_bets=", ".join(f"event {bet.seq}" for bet in late),
                simulated=_yes_if(event.simulated),
            )
            yield (*row, *who)


def ledger_rows(journal: Journal, span: Span) -> Iterator[Row]:
    yield (*LedgerRow._fields, *WhoAndWhere._fields)
    ledger = Ledger(journal)
    for currency, event, who in _with_who_and_where(journal, span):
        for transfer in ledger.posting(event).transfers:
            payment = transfer.payment
            row = LedgerRow(
                seq=transfer.seq,
                utc=_utc(event),
                type=name_of(event),
                payer=party_name(payment.payer),
                payee=party_name(payment.payee),
                cents=payment.cents,
                currency=currency,
                what=payment.what,
                stake_cents=payment.stake,
                why=transfer.why,
                origin=transfer.origin,
                roll=transfer.roll,
                simulated=_yes_if(event.simulated),
            )
            yield (*row, *who)


def _with_who_and_where(journal: Journal, span: Span) -> Iterator[tuple[str, Event, WhoAndWhere]]:
    """Each event also comes with the currency of its money."""
    name = table_name(journal, span.until)
    for table, event in with_tables(journal, span):
        # A correction's shooter is the one who threw the roll that it is about.
        game = event.taken_back.restored.game if isinstance(event, TakingBack) else table.game
        game = event.replay.restored.game if isinstance(event, Amended) else game
        stint = stint_at(table, event)
        who = WhoAndWhere(name, stint.session, ", ".join(stint.crew) or None, game.shooter)
        yield table.house.currency, event, who


def _event_row(ledger: Ledger, event: Event, currency: str) -> EventRow:
    die_1, die_2 = dice_cells(_dice(event), 2)
    roll = _roll(event)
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
        taken_back_by=ledger.corrections.taken_back_by(event.seq),
        house_cents=house_gain(ledger.posting(event).transfers),
        summary=record_line(event, currency),
        roll=ledger.roll_of(event),
        outcome_now=ledger.corrections.outcome_now(event.seq, roll.outcome) if roll else None,
        late=_yes_if(is_late(event)),
        simulated=_yes_if(event.simulated),
    )


def _yes_if(is_so: bool) -> str | None:
    return "yes" if is_so else None


def party_name(party: Party) -> str:
    return f"player {party}" if isinstance(party, int) else party


def _roll(event: Event) -> RollResult | None:
    if isinstance(event, Correction):
        return new_roll(event)
    return event.result if isinstance(event, Rolled) else None


def _utc(event: Event) -> datetime:
    return moment(event).astimezone(UTC).replace(tzinfo=None, microsecond=0)


def _dice(event: Event) -> Dice:
    if isinstance(event, Proposed | ReadingNoted) and isinstance(event.sighting, SureSighting):
        return event.sighting.dice
    return new_dice(event) if isinstance(event, Correction) else dice_of(event)


def _source(event: Event) -> str | None:
    if isinstance(event, AnsweredThrow):
        return event.answer.source
    if isinstance(event, Proposed | ReadingNoted):
        return event.sighting.source
    return None


def _dice_set(event: Event) -> str | None:
    if isinstance(event, Rolled | Amended | SessionOpened | DiceChanged):
        return event.dice_set
    if isinstance(event, TakingBack):
        return event.taken_back.dice_set
    return None


def _reason(event: Event) -> str | None:
    if isinstance(event, Correction):
        return reason_for(event)
    match event:
        case NoRollCalled() | RulesChanged() | DiceEnrolled() | SessionClosed() | DiceChanged():
            return event.reason
        case Adjusted() | SlipUndone() | CountRecorded():
            return event.reason
        case NoteAdded():
            return event.text
        case Proposed() | ReadingNoted() if isinstance(event.sighting, UnsureSighting):
            return event.sighting.reason
        case Played():
            command = event.result.command()
            return command.reason if isinstance(command, Turn) else None
        case _:
            return None
